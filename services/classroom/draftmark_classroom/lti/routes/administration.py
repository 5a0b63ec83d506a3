"""An administrator registers platforms, and rotates Draftmark's keys."""

from typing import Any

from fastapi import APIRouter, Response
from sqlalchemy import delete, select

from draftmark_classroom.context import RequestContext
from draftmark_classroom.forms import FormError, invalid
from draftmark_classroom.lti import keys, platforms, registration
from draftmark_classroom.lti.registration import ToolAddresses
from draftmark_classroom.lti.tables import Platform, RegistrationLink, SigningKey
from draftmark_classroom.roles import Administrator, Id
from draftmark_classroom.tables import now

router = APIRouter(prefix="/lti")

_PLATFORMS = "/lti/platforms"


@router.get("/platforms")
def platforms_page(context: Administrator) -> Response:
    session = context.session
    links = select(RegistrationLink).where(RegistrationLink.expires_at > now())
    return context.page(
        "lti/platforms",
        links=session.scalars(links.order_by(RegistrationLink.id)).all(),
        keys=keys.published(session),
        current_key=keys.current(session),
    )


@router.post("/links")
def make_link(context: Administrator) -> Response:
    link = registration.new_link(context.session, context.user, context.base_url)
    return context.page("lti/link", link=link)


@router.post("/links/{link_id}/revoke")
def revoke_link(context: Administrator, link_id: Id) -> Response:
    context.session.execute(delete(RegistrationLink).filter_by(id=link_id))
    return context.redirect(_PLATFORMS)


@router.get("/platforms/new")
def new_platform_page(context: Administrator) -> Response:
    return _form_page(context, None)


@router.post("/platforms/new")
def add_platform(context: Administrator) -> Response:
    return _save(context, None)


@router.get("/platforms/{platform_id}")
def platform_page(context: Administrator, platform_id: Id) -> Response:
    form = platforms.form_for(context.session.get_one(Platform, platform_id))
    return _form_page(context, platform_id, form=form)


@router.post("/platforms/{platform_id}")
def change_platform(context: Administrator, platform_id: Id) -> Response:
    return _save(context, platform_id)


def _save(context: RequestContext, platform_id: int | None) -> Response:
    platform = context.session.get_one(Platform, platform_id) if platform_id else Platform()
    try:
        platforms.save(context.session, platform, context.form, context.settings)
    except FormError as error:
        context.session.rollback()
        return _form_page(context, platform_id, status=422, problem=error)
    return context.redirect_once(_PLATFORMS)


def _form_page(context: RequestContext, platform_id: int | None, **values: Any) -> Response:
    tool = ToolAddresses.at(context.base_url)
    return context.page("lti/platform", platform_id=platform_id, tool=tool, **values)


@router.post("/platforms/{platform_id}/allow")
def allow(context: Administrator, platform_id: Id) -> Response:
    platform = context.session.get_one(Platform, platform_id)
    try:
        platforms.allow(platform, context.form.get("value", ""), context.settings)
    except FormError as error:
        raise invalid(str(error)) from None
    return context.redirect(_PLATFORMS)


@router.post("/platforms/{platform_id}/remove")
def remove_platform(context: Administrator, platform_id: Id) -> Response:
    if "confirmed" not in context.form:
        raise invalid("Tick the box to remove the platform. Nothing was removed.")
    context.session.execute(delete(Platform).filter_by(id=platform_id))
    return context.redirect(_PLATFORMS)


@router.post("/keys")
def add_key(context: Administrator) -> Response:
    keys.add(context.session)
    return context.redirect_once(_PLATFORMS)


@router.post("/keys/{key_id}/remove")
def remove_key(context: Administrator, key_id: Id) -> Response:
    """If it was the last, another is made when one is next needed."""
    context.session.execute(delete(SigningKey).filter_by(id=key_id))
    return context.redirect(_PLATFORMS)
