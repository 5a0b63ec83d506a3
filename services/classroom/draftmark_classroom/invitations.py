"""One-time links that create a teacher or an administrator."""

from datetime import timedelta

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from draftmark_classroom.credentials import new_token, token_hash
from draftmark_classroom.tables import Invitation, Role, User, now

_LIFE = {"teacher": timedelta(days=7), "administrator": timedelta(days=1)}


def has_administrator(session: Session) -> bool:
    return session.scalar(select(User.id).where(User.role == "administrator").limit(1)) is not None


def invite(
    session: Session, role: Role, base_url: str, inviter: User | None = None, invitee: str = ""
) -> str:
    """The caller commits."""
    token = new_token()
    invitation = Invitation(token_hash=token_hash(token), role=role, invitee=invitee)
    invitation.expires_at = now() + _LIFE[role]
    invitation.inviter_id = inviter.id if inviter else None
    session.add(invitation)
    return f"{base_url.rstrip('/')}/invitations/{token}"


def unused(session: Session) -> list[Invitation]:
    live = select(Invitation).where(Invitation.expires_at > now())
    return list(session.scalars(live.order_by(Invitation.id)))


def find(session: Session, token: str) -> Invitation | None:
    live = Invitation.token_hash == token_hash(token), Invitation.expires_at > now()
    return session.scalar(select(Invitation).where(*live))


def use_up(session: Session, invitation: Invitation) -> bool:
    """False if another request got there first."""
    used = Invitation.id == invitation.id
    if invitation.role == "administrator" and invitation.inviter_id is None:
        # Each start printed another link, and they are all still in the log.
        used = (Invitation.role == invitation.role) & Invitation.inviter_id.is_(None)
    return (
        invitation.id
        in session.scalars(delete(Invitation).where(used).returning(Invitation.id)).all()
    )
