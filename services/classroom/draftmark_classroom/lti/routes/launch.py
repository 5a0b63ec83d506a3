"""What a platform calls: the login, the launch, and Draftmark's public keys."""

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse, RedirectResponse
from starlette.background import BackgroundTask

from draftmark_classroom.context import RequestContext
from draftmark_classroom.cookies import Cookies
from draftmark_classroom.lti import activities, courses, keys, login, platforms, roster, selections
from draftmark_classroom.lti.addresses import origins_of
from draftmark_classroom.lti.claims import Launch, role_of
from draftmark_classroom.lti.id_tokens import TokenVerifier
from draftmark_classroom.lti.pages import framed_page, refusing_in_frame
from draftmark_classroom.lti.registration import ToolAddresses
from draftmark_classroom.lti.tables import Course, LoginAttempt, Platform
from draftmark_classroom.roles import CrossSite
from draftmark_classroom.sign_in import start_login
from draftmark_classroom.tables import Role, User
from draftmark_server.problems import RefusalError
from draftmark_teaching.catalogues import N_

router = APIRouter(prefix="/lti")


@router.get("/jwks")
def key_set(context: CrossSite) -> Response:
    return JSONResponse(keys.key_set(context.session), headers={"Cache-Control": "no-cache"})


@router.get("/login")
@router.post("/login")
@refusing_in_frame
def begin_login(context: CrossSite) -> Response:
    # Not the context's new form token, which would replace one that this request cannot see.
    context.cookies = Cookies(context.request, context.settings)
    parameters = {**context.request.query_params, **context.form}
    attempt = login.begin(context.session, context.cookies, parameters)
    # An older Safari does not say whether it is in a frame.
    is_window = context.request.headers.get("sec-fetch-dest") == "document"
    if is_window or not context.accepts("text/html"):
        return context.finish(_to_platform(context, attempt))
    context.cookies.embed()
    return context.redirect(f"/lti/login/check?state={attempt.state}")


@router.get("/login/check")
@refusing_in_frame
def check_cookies(context: CrossSite, state: str = "") -> Response:
    """Before the platform is asked, because Moodle answers each login only once."""
    attempt = login.find(context.session, state)
    if login.is_same_browser(attempt, context.cookies):
        return _to_platform(context, attempt)
    posts_to = origins_of(attempt.platform)
    return framed_page(context, "new_window", posts_to=posts_to, path=login.restart_path(attempt))


def _to_platform(context: RequestContext, attempt: LoginAttempt) -> Response:
    url = login.authentication_url(attempt, ToolAddresses.at(context.base_url).launch)
    return RedirectResponse(url, 302, {"Cache-Control": "no-store"})


@router.post("/launch")
@refusing_in_frame
def launch(context: CrossSite) -> Response:
    session, token = context.session, context.field("id_token")
    attempt = login.find(session, context.field("state"))
    if error := context.field("error"):
        reason = f"{error} {context.field('error_description')}".strip()[:300]
        raise RefusalError(401, "lti_login", f"The platform refused the login: {reason}")
    may_hide_cookies = context.accepts("text/html") and "relayed" not in context.form
    if may_hide_cookies and not login.is_same_browser(attempt, context.cookies):
        # Outside a frame the cookies are SameSite=Lax, and come only with a form of our own.
        fields = {"state": attempt.state, "id_token": token, "relayed": "yes"}
        return framed_page(context, "relay", action="/lti/launch", fields=fields, is_return=False)
    login.use_up(session, attempt, context.cookies)
    verifier: TokenVerifier = context.request.app.state.lti_verifier
    claims = verifier.verify(token, attempt.platform, attempt.nonce)
    platforms.admit(session, attempt.platform, claims)
    course, user = courses.enter(session, attempt.platform, claims, _role(claims))
    path = _destination(context, attempt.platform, course, user, claims)
    start_login(context, user)
    response = context.redirect(path)
    if user.role == "teacher" and roster.is_stale(course):
        arguments = context.request.app.state.engine, course.id, context.settings
        if course.roster_read_at is None:
            roster.refresh(*arguments)
        else:
            response.background = BackgroundTask(roster.refresh, *arguments)
    return response


def _role(claims: Launch) -> Role:
    if (role := role_of(claims.roles)) is None:
        sent = ", ".join(one.rpartition("/")[2] for one in claims.roles)[:300] or "none"
        detail = f"Draftmark is for a course's instructors and learners. Your roles are: {sent}."
        raise RefusalError(403, "lti_role", detail)
    if role == "learner" and claims.message_type == "LtiDeepLinkingRequest":
        detail = "Only an instructor can choose a task, and the platform says you are a learner."
        raise RefusalError(403, "lti_role", detail)
    return role


def _destination(
    context: RequestContext, platform: Platform, course: Course, user: User, claims: Launch
) -> str:
    session = context.session
    if claims.message_type == "LtiDeepLinkingRequest":
        return selections.begin(session, user, course, platform, claims.deep_linking)
    assert claims.resource_link
    activity = activities.launched(session, platform, course, claims, claims.resource_link)
    task = activity.task
    if user.role == "teacher":
        if task is None:
            return selections.begin(session, user, course, platform, activity)
        return f"/tasks/{task.id}/responses"
    if task is None or task.state == "draft":
        session.commit()
        raise RefusalError(409, "lti_no_task", N_("Your teacher has not set a task yet."))
    return f"/tasks/{task.id}"
