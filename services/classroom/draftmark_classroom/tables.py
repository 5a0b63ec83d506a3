"""What is stored. Times are UTC. Deleting a learner deletes all that hangs from them."""

from datetime import UTC, datetime
from typing import Any, Literal

from sqlalchemy import JSON, ForeignKey, MetaData, UniqueConstraint
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

Role = Literal["learner", "teacher", "administrator"]

# An id is never used twice, so an old link or form cannot reach somebody else's row.
_FRESH_IDS = {"sqlite_autoincrement": True}


def now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)


def _owned_by(table: str) -> Mapped[Any]:
    return mapped_column(ForeignKey(f"{table}.id", ondelete="CASCADE"), index=True)


class Table(DeclarativeBase):
    # A migration on SQLite can alter only a constraint that has a name.
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(column_0_label)s",
            "uq": "uq_%(table_name)s_%(column_0_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-1)


class User(Table):
    __tablename__ = "users"
    __table_args__ = _FRESH_IDS

    role: Mapped[str]
    username: Mapped[str] = mapped_column(unique=True)
    name: Mapped[str]
    password_hash: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=now)


class Login(Table):
    __tablename__ = "logins"

    user_id: Mapped[int] = _owned_by("users")
    token_hash: Mapped[str] = mapped_column(unique=True)
    expires_at: Mapped[datetime]


class Invitation(Table):
    __tablename__ = "invitations"

    token_hash: Mapped[str] = mapped_column(unique=True)
    role: Mapped[str]
    expires_at: Mapped[datetime]


class SchoolClass(Table):
    __tablename__ = "classes"
    __table_args__ = _FRESH_IDS

    teacher_id: Mapped[int] = mapped_column(ForeignKey("users.id"), index=True)
    name: Mapped[str]
    asks_background: Mapped[bool] = mapped_column(default=False)
    asks_survey: Mapped[bool] = mapped_column(default=False)


class Membership(Table):
    """A learner has one class. With two, a teacher's password reset would open another's class."""

    __tablename__ = "memberships"
    __table_args__ = (UniqueConstraint("learner_id"),)

    learner_id: Mapped[int] = _owned_by("users")
    class_id: Mapped[int] = _owned_by("classes")
    school_class: Mapped[SchoolClass] = relationship()
    learner: Mapped[User] = relationship()


class ClassKey(Table):
    __tablename__ = "class_keys"
    __table_args__ = _FRESH_IDS

    class_id: Mapped[int] = _owned_by("classes")
    code: Mapped[str] = mapped_column(unique=True)
    is_open: Mapped[bool] = mapped_column(default=True)
    school_class: Mapped[SchoolClass] = relationship()


class Task(Table):
    __tablename__ = "tasks"
    __table_args__ = _FRESH_IDS

    class_id: Mapped[int] = _owned_by("classes")
    title: Mapped[str]
    instructions: Mapped[str]
    fewest_words: Mapped[int]
    most_words: Mapped[int]
    target_level: Mapped[str]
    hints_only: Mapped[bool] = mapped_column(default=False)
    hides_level: Mapped[bool] = mapped_column(default=False)
    school_class: Mapped[SchoolClass] = relationship()


class Response(Table):
    """A learner's answer to a task, as last saved."""

    __tablename__ = "responses"
    __table_args__ = (UniqueConstraint("task_id", "learner_id"), _FRESH_IDS)

    task_id: Mapped[int] = _owned_by("tasks")
    learner_id: Mapped[int] = _owned_by("users")
    version: Mapped[int]
    revision_count: Mapped[int] = mapped_column(default=0)
    saved_at: Mapped[datetime] = mapped_column(default=now)
    text: Mapped[str] = mapped_column(deferred=True)
    task: Mapped[Task] = relationship()
    learner: Mapped[User] = relationship()


class SetAside(Table):
    """A text that lost to another tab's."""

    __tablename__ = "set_aside"

    response_id: Mapped[int] = _owned_by("responses")
    created_at: Mapped[datetime] = mapped_column(default=now)
    text: Mapped[str]


class Revision(Table):
    """A text that was sent for feedback. It has none if the gateway did not answer."""

    __tablename__ = "revisions"
    __table_args__ = (UniqueConstraint("response_id", "number"), _FRESH_IDS)

    response_id: Mapped[int] = _owned_by("responses")
    number: Mapped[int]
    created_at: Mapped[datetime] = mapped_column(default=now)
    word_count: Mapped[int]
    value: Mapped[float | None]
    level: Mapped[str | None]
    flags: Mapped[str] = mapped_column(default="")
    teacher_level: Mapped[str | None]
    comment: Mapped[str] = mapped_column(default="")
    # The large columns come last, so that SQLite need not read through them for a list.
    text: Mapped[str] = mapped_column(deferred=True)
    feedback: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True), deferred=True)
    response: Mapped[Response] = relationship()


class Mistake(Table):
    """A finding, once for a response, however many of its revisions repeat it."""

    __tablename__ = "mistakes"
    __table_args__ = (UniqueConstraint("response_id", "signature"), _FRESH_IDS)

    response_id: Mapped[int] = _owned_by("responses")
    signature: Mapped[str]
    category: Mapped[str]
    dismissed: Mapped[bool] = mapped_column(default=False)


class Answers(Table):
    """A learner's answers to one questionnaire. They are empty if it was skipped."""

    __tablename__ = "answers"
    __table_args__ = (UniqueConstraint("learner_id", "questionnaire"),)

    learner_id: Mapped[int] = _owned_by("users")
    questionnaire: Mapped[str]
    given: Mapped[dict[str, str]] = mapped_column(JSON)
