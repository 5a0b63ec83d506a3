"""Pages that are shown in a platform's frame before any cookie says that they may be."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from fastapi.responses import HTMLResponse, Response

from draftmark_classroom.context import RequestContext
from draftmark_classroom.lti.addresses import registered_origins
from draftmark_classroom.rendering import page_headers
from draftmark_server.problems import RefusalError

Arguments = ParamSpec("Arguments")
Route = Callable[Concatenate[RequestContext, Arguments], Response]


def framed_page(
    context: RequestContext,
    template: str,
    status: int = 200,
    *,
    framers: Sequence[str] = (),
    posts_to: Sequence[str] = (),
    **values: Any,
) -> Response:
    """It sets no cookie: a request from another site hides those that the browser has."""
    headers = page_headers([*registered_origins(context.session), *framers])
    targets = " ".join(["form-action 'self'", *posts_to])
    policy = headers["Content-Security-Policy"].replace("form-action 'self'", targets)
    html = context.render(f"lti/{template}", **values)
    return HTMLResponse(html, status, headers | {"Content-Security-Policy": policy})


def refusing_in_frame(route: Route[Arguments]) -> Route[Arguments]:
    """The classroom's usual refusal needs a cookie to be read, and may not be framed."""

    @wraps(route)
    def explained(
        context: RequestContext, *arguments: Arguments.args, **named: Arguments.kwargs
    ) -> Response:
        try:
            return route(context, *arguments, **named)
        except RefusalError as refusal:
            context.session.rollback()
            problem = refusal.problem
            context.request.scope["refusal"] = problem.code
            return framed_page(
                context, "refusal", problem.status, problem=problem.detail, code=problem.code
            )

    return explained  # type: ignore[return-value]
