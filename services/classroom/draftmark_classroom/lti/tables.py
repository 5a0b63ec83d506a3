"""What is stored about learning platforms. Times are UTC."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from draftmark_classroom.tables import Response, SchoolClass, Table, Task, User, now, owned_by

_FRESH_IDS = {"sqlite_autoincrement": True}
_NOT_BACKED_UP = {"info": {"backed_up": False}}


class SigningKey(Table):
    __tablename__ = "lti_keys"
    __table_args__ = _FRESH_IDS

    private_pem: Mapped[str]
    public_pem: Mapped[str]
    signs_from: Mapped[datetime]


class RegistrationLink(Table):
    __tablename__ = "lti_registration_links"
    __table_args__ = _FRESH_IDS | _NOT_BACKED_UP

    inviter_id: Mapped[int] = owned_by("users")
    token_hash: Mapped[str] = mapped_column(unique=True)
    expires_at: Mapped[datetime]


class Issuer(Table):
    """Accounts and courses belong to this, because Open edX registers once for each activity."""

    __tablename__ = "lti_issuers"

    url: Mapped[str] = mapped_column(unique=True)
    # Keys from anywhere else could sign in as this issuer's people.
    key_origin: Mapped[str]


class Platform(Table):
    """One registration."""

    __tablename__ = "lti_platforms"
    __table_args__ = (UniqueConstraint("issuer_id", "client_id"), _FRESH_IDS)

    issuer_id: Mapped[int] = owned_by("lti_issuers")
    client_id: Mapped[str]
    name: Mapped[str]
    login_url: Mapped[str]
    token_url: Mapped[str]
    key_set_url: Mapped[str]
    token_audience: Mapped[str]
    deployments: Mapped[list[str]] = mapped_column(JSON)
    other_origins: Mapped[list[str]] = mapped_column(JSON)
    # What signed launches have named, and an administrator has not allowed yet.
    asked_deployments: Mapped[list[str]] = mapped_column(JSON, default=list)
    asked_origins: Mapped[list[str]] = mapped_column(JSON, default=list)
    issuer: Mapped[Issuer] = relationship(lazy="joined")


class LoginAttempt(Table):
    """A launch between its two steps."""

    __tablename__ = "lti_login_attempts"
    __table_args__ = _NOT_BACKED_UP

    platform_id: Mapped[int] = owned_by("lti_platforms")
    state: Mapped[str] = mapped_column(unique=True)
    nonce: Mapped[str]
    browser_hash: Mapped[str]
    hints: Mapped[dict[str, str]] = mapped_column(JSON)
    expires_at: Mapped[datetime] = mapped_column(index=True)
    platform: Mapped[Platform] = relationship(lazy="joined")


class Identity(Table):
    """Somebody who teaches one course and learns in another has an account for each role."""

    __tablename__ = "lti_identities"
    __table_args__ = (UniqueConstraint("issuer_id", "subject", "role"),)

    issuer_id: Mapped[int] = owned_by("lti_issuers")
    user_id: Mapped[int] = owned_by("users")
    subject: Mapped[str]
    role: Mapped[str]
    user: Mapped[User] = relationship(lazy="joined")


class Course(Table):
    __tablename__ = "lti_courses"
    __table_args__ = (UniqueConstraint("issuer_id", "deployment", "context"), _FRESH_IDS)

    issuer_id: Mapped[int] = owned_by("lti_issuers")
    class_id: Mapped[int] = owned_by("classes")
    deployment: Mapped[str]
    context: Mapped[str]
    title: Mapped[str]
    roster_platform_id: Mapped[int | None] = mapped_column(
        ForeignKey("lti_platforms.id", ondelete="SET NULL"), index=True
    )
    roster_url: Mapped[str | None]
    roster_read_at: Mapped[datetime | None]
    roster_error: Mapped[str] = mapped_column(default="")
    school_class: Mapped[SchoolClass] = relationship()
    roster_platform: Mapped[Platform | None] = relationship()


class Enrolment(Table):
    """A place in a class that the platform gave, and so may take away."""

    __tablename__ = "lti_enrolments"
    __table_args__ = (UniqueConstraint("course_id", "identity_id"),)

    course_id: Mapped[int] = owned_by("lti_courses")
    identity_id: Mapped[int] = owned_by("lti_identities")
    launched_at: Mapped[datetime | None]
    identity: Mapped[Identity] = relationship(lazy="joined")


class LinkedTask(Table):
    """The platform knows a task by `token`, which its copies in other courses share."""

    __tablename__ = "lti_tasks"
    __table_args__ = (UniqueConstraint("token", "course_id"), UniqueConstraint("task_id"))

    course_id: Mapped[int] = owned_by("lti_courses")
    task_id: Mapped[int] = owned_by("tasks")
    token: Mapped[str]
    grading: Mapped[str]
    course: Mapped[Course] = relationship()
    task: Mapped[Task] = relationship()


class Activity(Table):
    """A resource link: where a course shows a task, and its column in the gradebook."""

    __tablename__ = "lti_activities"
    __table_args__ = (UniqueConstraint("course_id", "platform_id", "resource_link"), _FRESH_IDS)

    course_id: Mapped[int] = owned_by("lti_courses")
    platform_id: Mapped[int] = owned_by("lti_platforms")
    resource_link: Mapped[str]
    title: Mapped[str] = mapped_column(default="")
    # The token that the platform last sent.
    token: Mapped[str] = mapped_column(default="")
    task_id: Mapped[int | None] = mapped_column(
        ForeignKey("tasks.id", ondelete="SET NULL"), index=True
    )
    # The launch's claim for Assignment and Grade Services.
    gradebook: Mapped[dict[str, Any]] = mapped_column(JSON, default=dict)
    platform: Mapped[Platform] = relationship()
    task: Mapped[Task | None] = relationship()


class Selection(Table):
    """A teacher is choosing a task: for a deep-linking request, or for an activity with none."""

    __tablename__ = "lti_selections"
    __table_args__ = _FRESH_IDS | _NOT_BACKED_UP

    teacher_id: Mapped[int] = owned_by("users")
    course_id: Mapped[int] = owned_by("lti_courses")
    platform_id: Mapped[int] = owned_by("lti_platforms")
    activity_id: Mapped[int | None] = owned_by("lti_activities")
    task_id: Mapped[int | None] = owned_by("tasks")
    deep_linking: Mapped[dict[str, Any]] = mapped_column(JSON)
    expires_at: Mapped[datetime]
    course: Mapped[Course] = relationship()
    platform: Mapped[Platform] = relationship()
    activity: Mapped[Activity | None] = relationship()


class Grade(Table):
    """The newest grade for one response in one activity. It is queued while it has `send_at`."""

    __tablename__ = "lti_grades"
    __table_args__ = (UniqueConstraint("activity_id", "response_id"), _FRESH_IDS)

    activity_id: Mapped[int] = owned_by("lti_activities")
    response_id: Mapped[int] = owned_by("responses")
    # None is "pending".
    fraction: Mapped[float | None]
    submitted_at: Mapped[datetime]
    queued_at: Mapped[datetime] = mapped_column(default=now)
    send_at: Mapped[datetime | None] = mapped_column(index=True)
    # No other process sends it before then.
    claimed_until: Mapped[datetime] = mapped_column(default=now)
    # The platform was down, so this goes before any later grade once it is back.
    is_held: Mapped[bool] = mapped_column(default=False)
    error: Mapped[str] = mapped_column(default="")
    # The timestamp of the last try, and the submission that the platform last accepted.
    stamped_at: Mapped[datetime | None]
    reported_submission: Mapped[datetime | None]
    activity: Mapped[Activity] = relationship()
    response: Mapped[Response] = relationship()
