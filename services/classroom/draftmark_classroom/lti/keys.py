"""The keys that Draftmark signs with."""

from datetime import timedelta
from typing import Any

from pylti1p3.dynamic_registration import generate_key_pair
from pylti1p3.registration import Registration
from sqlalchemy import select
from sqlalchemy.orm import Session

from draftmark_classroom.lti.tables import SigningKey
from draftmark_classroom.tables import now

_BITS = 2048
# Platforms cache the key set, so a new key is published for a while before it signs.
_NOTICE = timedelta(hours=1)


def published(session: Session) -> list[SigningKey]:
    """Oldest first. The first key is made when it is first needed."""
    keys = list(session.scalars(select(SigningKey).order_by(SigningKey.id)))
    if not keys:
        keys.append(add(session, timedelta()))
        session.commit()
    return keys


def add(session: Session, notice: timedelta = _NOTICE) -> SigningKey:
    private, public = generate_key_pair(_BITS)
    session.add(
        key := SigningKey(private_pem=private, public_pem=public, signs_from=now() + notice)
    )
    return key


def current(session: Session) -> SigningKey:
    keys = published(session)
    return next((key for key in reversed(keys) if key.signs_from <= now()), keys[0])


def key_set(session: Session) -> dict[str, Any]:
    return {"keys": [Registration.get_jwk(key.public_pem) for key in published(session)]}
