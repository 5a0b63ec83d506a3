"""What is stored. Times are UTC. Deleting a learner deletes all that hangs from them."""

from datetime import UTC, date, datetime
from typing import Any, Literal

from sqlalchemy import JSON, ForeignKey, MetaData, UniqueConstraint
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

Role = Literal["learner", "teacher", "administrator"]
NewsKind = Literal["comment", "passage", "level", "dismissal"]

# An id is never used twice, so an old link or form cannot reach somebody else's row.
_FRESH_IDS = {"sqlite_autoincrement": True}
# A sign-in or a link that has ended must not come back to life with a restore.
_NOT_BACKED_UP = {"info": {"backed_up": False}}


def now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)


def owned_by(table: str) -> Mapped[Any]:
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
    """An account that a learning platform made has no username, no password, and maybe no name."""

    __tablename__ = "users"
    __table_args__ = _FRESH_IDS

    role: Mapped[str]
    username: Mapped[str | None] = mapped_column(unique=True)
    name: Mapped[str] = mapped_column(default="")
    password_hash: Mapped[str | None]
    created_at: Mapped[datetime] = mapped_column(default=now)
    has_temporary_password: Mapped[bool] = mapped_column(default=False)
    is_disabled: Mapped[bool] = mapped_column(default=False)
    first_language: Mapped[str | None]

    @property
    def display_name(self) -> str:
        return self.name or f"{self.role.capitalize()} {self.id}"

    @property
    def handle(self) -> str:
        """Tells namesakes apart."""
        return self.username or f"#{self.id}"


class PasswordReset(Table):
    __tablename__ = "password_resets"

    user_id: Mapped[int] = owned_by("users")
    # In words, because the record outlasts that person's account.
    reset_by: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=now)


class Login(Table):
    __tablename__ = "logins"
    __table_args__ = _NOT_BACKED_UP

    user_id: Mapped[int] = owned_by("users")
    token_hash: Mapped[str] = mapped_column(unique=True)
    expires_at: Mapped[datetime]


class Reply(Table):
    """The answer to a form, encrypted for the browser that sent it."""

    __tablename__ = "replies"
    __table_args__ = _NOT_BACKED_UP

    user_id: Mapped[int | None] = owned_by("users")
    name: Mapped[str] = mapped_column(unique=True)
    expires_at: Mapped[datetime]
    content: Mapped[bytes]


class Invitation(Table):
    """One that the server printed has no inviter."""

    __tablename__ = "invitations"
    __table_args__ = _FRESH_IDS | _NOT_BACKED_UP

    token_hash: Mapped[str] = mapped_column(unique=True)
    role: Mapped[str]
    expires_at: Mapped[datetime]
    inviter_id: Mapped[int | None] = owned_by("users")
    invitee: Mapped[str] = mapped_column(default="")


class SchoolClass(Table):
    __tablename__ = "classes"
    __table_args__ = _FRESH_IDS

    name: Mapped[str]
    asks_background: Mapped[bool] = mapped_column(default=False)
    asks_survey: Mapped[bool] = mapped_column(default=False)
    is_archived: Mapped[bool] = mapped_column(default=False)


class Teaching(Table):
    """A teacher of a class. With an `unlock_code`, they see nothing of it yet: see `locks`."""

    __tablename__ = "teachings"
    __table_args__ = (UniqueConstraint("teacher_id", "class_id"),)

    teacher_id: Mapped[int] = owned_by("users")
    class_id: Mapped[int] = owned_by("classes")
    unlock_code: Mapped[str | None]
    locked_at: Mapped[datetime | None]
    school_class: Mapped[SchoolClass] = relationship()
    teacher: Mapped[User] = relationship()


class Membership(Table):
    """A learner in a class. While it is locked, they see nothing of it: see `locks`."""

    __tablename__ = "memberships"
    __table_args__ = (UniqueConstraint("learner_id", "class_id"),)

    learner_id: Mapped[int] = owned_by("users")
    class_id: Mapped[int] = owned_by("classes")
    joined_at: Mapped[datetime] = mapped_column(default=now)
    is_locked: Mapped[bool] = mapped_column(default=False)
    school_class: Mapped[SchoolClass] = relationship()
    learner: Mapped[User] = relationship()


class ClassKey(Table):
    __tablename__ = "class_keys"
    __table_args__ = _FRESH_IDS

    class_id: Mapped[int] = owned_by("classes")
    code: Mapped[str] = mapped_column(unique=True)
    is_open: Mapped[bool] = mapped_column(default=True)
    school_class: Mapped[SchoolClass] = relationship()


class Task(Table):
    __tablename__ = "tasks"
    __table_args__ = _FRESH_IDS

    class_id: Mapped[int] = owned_by("classes")
    title: Mapped[str]
    instructions: Mapped[str]
    fewest_words: Mapped[int]
    most_words: Mapped[int]
    target_level: Mapped[str]
    hints_only: Mapped[bool] = mapped_column(default=False)
    hides_level: Mapped[bool] = mapped_column(default=False)
    points: Mapped[list[str]] = mapped_column(JSON, default=list)
    state: Mapped[str] = mapped_column(default="open")
    due_on: Mapped[date | None]
    # The end of that day where the teacher is.
    due_at: Mapped[datetime | None]
    # Counts the changes that feedback depends on.
    version: Mapped[int] = mapped_column(default=1)
    school_class: Mapped[SchoolClass] = relationship()

    @property
    def takes_writing(self) -> bool:
        return self.state == "open" and not self.school_class.is_archived


class Response(Table):
    """A learner's answer to a task, as last saved."""

    __tablename__ = "responses"
    __table_args__ = (UniqueConstraint("task_id", "learner_id"), _FRESH_IDS)

    task_id: Mapped[int] = owned_by("tasks")
    learner_id: Mapped[int] = owned_by("users")
    version: Mapped[int]
    revision_count: Mapped[int] = mapped_column(default=0)
    # The number of the last revision that a teacher has marked.
    marked_number: Mapped[int | None]
    saved_at: Mapped[datetime] = mapped_column(default=now)
    text: Mapped[str] = mapped_column(deferred=True)
    task: Mapped[Task] = relationship()
    learner: Mapped[User] = relationship()


class SetAside(Table):
    """A text that lost to another tab's."""

    __tablename__ = "set_aside"
    __table_args__ = _FRESH_IDS

    response_id: Mapped[int] = owned_by("responses")
    created_at: Mapped[datetime] = mapped_column(default=now)
    text: Mapped[str]


class Revision(Table):
    """A text that was sent for feedback. It has none if the gateway did not answer."""

    __tablename__ = "revisions"
    __table_args__ = (UniqueConstraint("response_id", "number"), _FRESH_IDS)

    response_id: Mapped[int] = owned_by("responses")
    number: Mapped[int]
    created_at: Mapped[datetime] = mapped_column(default=now)
    word_count: Mapped[int]
    value: Mapped[float | None]
    level: Mapped[str | None]
    flags: Mapped[str] = mapped_column(default="")
    teacher_level: Mapped[str | None]
    comment: Mapped[str] = mapped_column(default="")
    marked_at: Mapped[datetime | None]
    # The version of the task that the feedback was given for.
    task_version: Mapped[int] = mapped_column(default=1)
    # Set for as long as feedback is owed.
    assess_after: Mapped[datetime | None] = mapped_column(index=True)
    # The mistake that each of the feedback's errors is.
    mistake_ids: Mapped[list[int]] = mapped_column(JSON, default=list, deferred=True)
    # The large columns come last, so that SQLite need not read through them for a list.
    text: Mapped[str] = mapped_column(deferred=True)
    feedback: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True), deferred=True)
    response: Mapped[Response] = relationship()

    @property
    def is_off_topic(self) -> bool:
        return "off_topic" in self.flags.split()


class Comment(Table):
    """A teacher's comment on a passage of a revision. Offsets count code points."""

    __tablename__ = "comments"
    __table_args__ = (UniqueConstraint("revision_id", "start", "end"), _FRESH_IDS)

    revision_id: Mapped[int] = owned_by("revisions")
    start: Mapped[int]
    end: Mapped[int]
    text: Mapped[str]
    revision: Mapped[Revision] = relationship()


class Mistake(Table):
    """A finding, once for a response, however many of its revisions repeat it."""

    __tablename__ = "mistakes"
    __table_args__ = _FRESH_IDS

    response_id: Mapped[int] = owned_by("responses")
    category: Mapped[str]
    dismissed: Mapped[bool] = mapped_column(default=False)
    lesson: Mapped[str | None]
    # The words before it, its words, their correction, and the words after it.
    example: Mapped[list[str]] = mapped_column(JSON)


class News(Table):
    """Something that a teacher did, and the learner has not been shown yet."""

    __tablename__ = "news"

    response_id: Mapped[int] = owned_by("responses")
    kind: Mapped[str]
    # A revision's id, a comment's or a mistake's, by the kind.
    subject_id: Mapped[int]


class Practice(Table):
    """A lesson that a class has been asked to do."""

    __tablename__ = "practices"
    __table_args__ = (UniqueConstraint("class_id", "lesson"), _FRESH_IDS)

    class_id: Mapped[int] = owned_by("classes")
    lesson: Mapped[str]
    school_class: Mapped[SchoolClass] = relationship()


class PracticeResult(Table):
    """A learner's first try at a lesson's exercises."""

    __tablename__ = "practice_results"
    __table_args__ = (UniqueConstraint("practice_id", "learner_id"),)

    practice_id: Mapped[int] = owned_by("practices")
    learner_id: Mapped[int] = owned_by("users")
    correct: Mapped[int]
    total: Mapped[int]
    created_at: Mapped[datetime] = mapped_column(default=now)


class Answers(Table):
    """A learner's answers to one questionnaire. They are empty if it was skipped."""

    __tablename__ = "answers"
    __table_args__ = (UniqueConstraint("learner_id", "questionnaire"),)

    learner_id: Mapped[int] = owned_by("users")
    questionnaire: Mapped[str]
    given: Mapped[dict[str, str]] = mapped_column(JSON)
