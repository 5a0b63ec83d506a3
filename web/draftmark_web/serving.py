"""The pages and their assets, under a strict content security policy."""

from functools import cache
from pathlib import Path

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route, Router
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from draftmark_teaching.languages import choose_language
from draftmark_web.strings import catalogue

_HERE = Path(__file__).parent
# Python asks Windows' registry, where other programs may have left any type for these.
_MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}

PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class _Revalidated(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        # Otherwise a browser would mix old modules with new after an upgrade.
        response.headers["Cache-Control"] = "no-cache"
        if media_type := _MEDIA_TYPES.get(Path(path).suffix):
            response.headers["Content-Type"] = media_type
        return response


def _strings(request: Request) -> Response:
    language = choose_language(*request.path_params["tags"][:500].split(","))
    return JSONResponse(catalogue(language), headers={"Cache-Control": "no-cache"})


def assets(folder: Path = _HERE / "assets") -> Router:
    swagger_ui = _Revalidated(packages=[("fastapi_swagger", "resources")])
    return Router(
        [
            Route("/strings/{tags}.json", _strings),
            Mount("/swagger-ui", swagger_ui),
            Mount("", _Revalidated(directory=folder)),
        ]
    )


@cache
def page(name: str) -> bytes:
    return (_HERE / "pages" / f"{name}.html").read_bytes()
