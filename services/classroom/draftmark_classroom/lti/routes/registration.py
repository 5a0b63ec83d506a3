"""The page that a platform opens from a one-time link. The link is its only credential."""

from typing import Any

from fastapi import APIRouter, Response

from draftmark_classroom.context import RequestContext
from draftmark_classroom.forms import FormError
from draftmark_classroom.lti import registration
from draftmark_classroom.lti.addresses import origin_of, origins
from draftmark_classroom.lti.outbound import PlatformError
from draftmark_classroom.lti.pages import framed_page, refusing_in_frame
from draftmark_classroom.lti.registration import ToolAddresses
from draftmark_classroom.roles import CrossSite

router = APIRouter(prefix="/lti")


@router.get("/register/{token}")
@refusing_in_frame
def registration_page(context: CrossSite, token: str) -> Response:
    """Nothing is called until a person has seen which address it will be."""
    registration.find_link(context.session, token)
    # Hosted Canvas has one issuer for all schools, so only this shows the school's address.
    site = origin_of(context.request.headers.get("referer", ""))
    return _page(context, {**context.request.query_params, "other_origins": site})


@router.post("/register/{token}")
@refusing_in_frame
def register(context: CrossSite, token: str) -> Response:
    link, tool = registration.find_link(context.session, token), ToolAddresses.at(context.base_url)
    try:
        platform = registration.register(
            context.session, link, context.form, tool, context.settings
        )
    except (FormError, PlatformError) as error:
        context.session.rollback()
        problem = error if isinstance(error, FormError) else str(error)
        return _page(context, context.form, status=422, problem=problem)
    return framed_page(context, "registered", platform=platform)


def _page(context: RequestContext, form: dict[str, str], **values: Any) -> Response:
    url = form.get("openid_configuration", "")
    framers = origins([url, *form.get("other_origins", "").split()])
    values |= {"form": form, "origin": origin_of(url), "path": context.request.url.path}
    return framed_page(context, "register", framers=framers, **values)
