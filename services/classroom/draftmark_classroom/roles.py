"""The dependencies that give a route its request context, and say who may use the route."""

from collections.abc import Iterator
from typing import Annotated, Any

from fastapi import Depends, Path, Request
from sqlalchemy.orm import Session

from draftmark_classroom.context import RequestContext, SignInNeededError
from draftmark_classroom.forgery import check_form_is_ours
from draftmark_classroom.forms import not_found, read_form
from draftmark_classroom.sign_in import address_of, authenticate, logged_in_user, start_login
from draftmark_classroom.tables import Role

Id = Annotated[int, Path(ge=1, lt=2**31)]

_GUESSED_FIELDS = frozenset({"password", "key", "again_password"})


class NewPasswordNeededError(Exception):
    pass


async def _form(request: Request) -> dict[str, str]:
    form = await read_form(request) if request.method == "POST" else {}
    if not _GUESSED_FIELDS.isdisjoint(form):
        await request.app.state.throttle.take_turn(address_of(request))
    return form


def _context(
    request: Request, form: Annotated[dict[str, str], Depends(_form)]
) -> Iterator[RequestContext]:
    with Session(request.app.state.engine, expire_on_commit=False) as session:
        request.state.context = context = RequestContext(request, form, session)
        context.signed_in = logged_in_user(context)
        # Gives the connection back while the request waits for its next thread.
        session.commit()
        yield context


# For a form that another site sends, and that proves itself in some other way.
CrossSite = Annotated[RequestContext, Depends(_context)]


def _anyone(context: CrossSite) -> RequestContext:
    if context.request.method == "POST":
        check_form_is_ours(context)
        if "again_password" in context.form:
            _sign_in_again(context)
    return context


def _sign_in_again(context: RequestContext) -> None:
    user = authenticate(context, context.field("again_username"), context.field("again_password"))
    if user is None or str(user.id) != context.field("owner"):
        raise SignInNeededError
    start_login(context, user)
    context.has_proved_password = True


Anyone = Annotated[RequestContext, Depends(_anyone)]


async def _signed_in(context: Anyone) -> RequestContext:
    # On a shared computer, a tab may outlive its owner's sign-in and meet the next person's.
    if context.form.get("owner", str(context.user.id)) != str(context.user.id):
        raise SignInNeededError
    return context


SignedIn = Annotated[RequestContext, Depends(_signed_in)]


def _with_role(*roles: Role) -> Any:
    async def check(context: SignedIn) -> RequestContext:
        if context.user.role not in roles:
            raise not_found()
        if context.user.has_temporary_password:
            raise NewPasswordNeededError
        return context

    return Depends(check)


Learner = Annotated[RequestContext, _with_role("learner")]
Teacher = Annotated[RequestContext, _with_role("teacher")]
Administrator = Annotated[RequestContext, _with_role("administrator")]
LearnerOrTeacher = Annotated[RequestContext, _with_role("learner", "teacher")]
