"""Refuses a form that did not come from a page of ours, drawn for the browser's present user."""

import hmac

from draftmark_classroom.context import RequestContext
from draftmark_server.problems import RefusalError
from draftmark_teaching.catalogues import N_


def check_form_is_ours(context: RequestContext) -> None:
    site = context.request.headers.get("sec-fetch-site", "none")
    sent, expected = context.field("form_token").encode(), context.form_token.encode()
    if site in ("same-origin", "none") and hmac.compare_digest(sent, expected):
        return
    detail = N_("This form is out of date. Open the page again, and allow cookies.")
    if context.cookies.are_secure and not context.cookies.sent("form"):
        detail += " The address must begin with https://."
    # It may be what the browser's last user typed.
    context.form.clear()
    raise RefusalError(403, "forged_form", detail)
