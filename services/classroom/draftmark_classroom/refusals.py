"""Turns what a route raises into a page, or into JSON for a page's script."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlencode

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import RedirectResponse
from sqlalchemy.exc import IntegrityError, NoResultFound, OperationalError
from sqlalchemy.orm import Session
from sqlalchemy.orm.exc import ObjectDeletedError, StaleDataError
from starlette.exceptions import HTTPException

from draftmark_classroom.context import RequestContext, SignInNeededError
from draftmark_classroom.forms import not_found
from draftmark_classroom.roles import NewPasswordNeededError
from draftmark_classroom.sign_in import logged_in_user
from draftmark_server.base_app import as_refusal
from draftmark_server.problems import RefusalError
from draftmark_teaching.catalogues import N_, translations

log = logging.getLogger(__name__)

# What a request meets when another deletes the account, class or task under it.
_GONE = (IntegrityError, NoResultFound, ObjectDeletedError, StaleDataError)


def handle_refusals(app: FastAPI) -> None:
    app.exception_handler(SignInNeededError)(_ask_to_sign_in)
    app.exception_handler(NewPasswordNeededError)(_ask_for_a_password)
    app.exception_handler(OperationalError)(_report_outage)
    for kind in (RefusalError, RequestValidationError, HTTPException, *_GONE):
        app.exception_handler(kind)(_explain)


@contextmanager
def _context(request: Request) -> Iterator[RequestContext]:
    """The route's context, if it got one, with a session in place of the one that has closed."""
    with Session(request.app.state.engine, expire_on_commit=False) as session:
        context = getattr(request.state, "context", None) or RequestContext(request, {}, session)
        context.session = session
        context.signed_in = logged_in_user(context)
        yield context


def _ask_to_sign_in(request: Request, _: Exception) -> Response:
    with _context(request) as context:
        if context.accepts("application/json"):
            return context.json({"code": "sign_in_needed"}, 401)
        if request.method == "POST":
            # The form travels on inside the sign-in page, so that nothing typed is lost.
            context.signed_in = None
            return context.page("sign_in_again", 401)
        query = "" if request.url.path == "/" else "?" + urlencode({"next": request.url.path})
        return context.redirect(f"/sign-in{query}")


async def _ask_for_a_password(_request: Request, _: Exception) -> Response:
    return RedirectResponse("/account", 303)


async def _report_outage(request: Request, error: Exception) -> Response:
    log.error("The database cannot be used: %s", type(error.__cause__).__name__)
    if "text/html" in request.headers.get("accept", ""):
        return RedirectResponse("/unavailable", 303)
    return RefusalError(503, "unreachable", "The database cannot be used.").response(request.scope)


def _explain(request: Request, error: Exception) -> Response:
    refusal = as_refusal(error, request)
    if isinstance(error, (RequestValidationError, *_GONE)) or refusal.problem.status in (404, 405):
        refusal = not_found()
    elif refusal.problem.code == "invalid_form":
        refusal = RefusalError(422, "invalid_form", N_("This is too long to save."))
    problem = refusal.problem
    request.scope["refusal"] = problem.code
    with _context(request) as context:
        if context.accepts("application/json"):
            detail = translations(context.language).gettext(problem.detail)
            response = context.json({"code": problem.code, "detail": detail}, problem.status)
        else:
            response = context.page("refusal", problem.status, problem=problem.detail)
    if response.status_code == problem.status:
        response.headers.update(refusal.headers)
    return response
