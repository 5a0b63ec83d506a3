"""Post/Redirect/Get for every form.

A page that directly answers a POST leaves the form, with its password or essay, in the browser's
history. So the page is stored, and the browser is sent to fetch it. It is encrypted with the
browser's form token, which changes at sign-out and whenever another person signs in.

The same form sent twice gets the same name, so a double click is done once.
"""

import base64
import hmac
import json
import zlib
from collections.abc import Mapping
from datetime import timedelta
from typing import NamedTuple

from cryptography.fernet import Fernet, InvalidToken
from sqlalchemy import delete, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from draftmark_classroom.credentials import new_token
from draftmark_classroom.tables import Reply, now

_LIFE = timedelta(minutes=15)
_MOST_FOR_STRANGERS = 200


class Answer(NamedTuple):
    status: int
    # A page's HTML, or where a redirect leads.
    content: str


def name_for(form_token: str, path: str, form: Mapping[str, str]) -> str:
    """Each form on a page has a `submission`, which is new each time that the page is drawn."""
    identity = json.dumps([path, form]) if "submission" in form else new_token()
    return hmac.digest(form_token.encode(), identity.encode(), "sha256").hex()[:32]


def store(
    session: Session, name: str, form_token: str, user_id: int | None, answer: Answer
) -> bool:
    """Commits it with the request's work. If the name is taken, that work is undone instead."""
    newest = select(Reply.id).filter_by(user_id=None).order_by(Reply.id.desc())
    surplus = Reply.id.in_(newest.offset(_MOST_FOR_STRANGERS))
    session.execute(delete(Reply).where(surplus | (Reply.expires_at <= now())))
    content = _cipher(form_token).encrypt(zlib.compress(json.dumps(answer).encode()))
    session.add(Reply(user_id=user_id, name=name, expires_at=now() + _LIFE, content=content))
    try:
        session.commit()
    except IntegrityError:
        session.rollback()
        return False
    return True


def fetch(session: Session, name: str, form_token: str, user_id: int | None) -> Answer | None:
    reply = session.scalar(select(Reply).where(Reply.name == name, Reply.expires_at > now()))
    if reply is None or reply.user_id not in (None, user_id):
        return None
    try:
        return Answer(*json.loads(zlib.decompress(_cipher(form_token).decrypt(reply.content))))
    except InvalidToken:
        return None


def _cipher(form_token: str) -> Fernet:
    return Fernet(base64.urlsafe_b64encode(hmac.digest(form_token.encode(), b"reply", "sha256")))
