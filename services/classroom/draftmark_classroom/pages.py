"""Renders the templates. Everything put into one is escaped."""

from collections.abc import Mapping
from typing import Any

from fastapi.responses import HTMLResponse, Response
from jinja2 import Environment, PackageLoader, StrictUndefined

from draftmark_classroom.credentials import SHORTEST_PASSWORD
from draftmark_contract.levels import CUT_POINTS, LEVELS
from draftmark_web.serving import PAGE_HEADERS

_TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.globals |= {
    "LEVELS": LEVELS,
    "CUT_POINTS": CUT_POINTS,
    "SHORTEST_PASSWORD": SHORTEST_PASSWORD,
}
# The order of traits and levels means something.
_TEMPLATES.policies["json.dumps_kwargs"] = {}
_TEMPLATES.filters["words"] = lambda code: code.replace("_", " ").capitalize()


def render(template: str, status: int, context: Mapping[str, Any]) -> HTMLResponse:
    html = _TEMPLATES.get_template(f"{template}.html").render({"problem": None, **context})
    return HTMLResponse(html, status, PAGE_HEADERS)


def download(content: bytes, name: str, media_type: str) -> Response:
    return Response(
        content, 200, {"Content-Disposition": f'attachment; filename="{name}"'}, media_type
    )
