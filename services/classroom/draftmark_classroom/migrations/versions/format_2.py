"""Format 2: several teachers and classes, the life of a task, marking, and practice."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import sqlalchemy as sa
from alembic import op
from alembic.operations import BatchOperations

from draftmark_classroom.lti import migration as lti

revision = "2"
down_revision = "1"

_NEIGHBOURHOOD = 40


def upgrade() -> None:
    _accounts()
    _classes()
    _tasks()
    _marking()
    _mistakes()
    lti.upgrade()


def _accounts() -> None:
    with _altered("users") as table:
        table.alter_column("username", existing_type=sa.String(), nullable=True)
        table.alter_column("password_hash", existing_type=sa.String(), nullable=True)
        table.add_column(_flag("has_temporary_password"))
        table.add_column(_flag("is_disabled"))
        table.add_column(sa.Column("first_language", sa.String()))
    with _altered("invitations") as table:
        table.add_column(sa.Column("inviter_id", sa.Integer()))
        table.add_column(_required("invitee", sa.String(), ""))
        table.create_foreign_key(
            "fk_invitations_inviter_id", "users", ["inviter_id"], ["id"], ondelete="CASCADE"
        )
        table.create_index("ix_invitations_inviter_id", ["inviter_id"])
    _create(
        "password_resets",
        {"user_id": "users"},
        _required("reset_by", sa.String()),
        _required("created_at", sa.DateTime()),
    )
    _create(
        "replies",
        {"user_id": "users"},
        _required("name", sa.String()),
        _required("expires_at", sa.DateTime()),
        _required("content", sa.LargeBinary()),
        unique=["name"],
        ownerless=True,
    )


def _classes() -> None:
    _create(
        "teachings",
        {"teacher_id": "users", "class_id": "classes"},
        sa.Column("unlock_code", sa.String()),
        sa.Column("locked_at", sa.DateTime()),
        unique=["teacher_id", "class_id"],
    )
    op.execute("INSERT INTO teachings (teacher_id, class_id) SELECT teacher_id, id FROM classes")
    with _altered("classes") as table:
        table.drop_index("ix_classes_teacher_id")
        table.drop_constraint("fk_classes_teacher_id", type_="foreignkey")
        table.drop_column("teacher_id")
        table.add_column(_flag("is_archived"))
    op.add_column("memberships", sa.Column("joined_at", sa.DateTime()))
    op.execute(
        "UPDATE memberships SET joined_at = (SELECT created_at FROM users WHERE id = learner_id)"
    )
    with _altered("memberships") as table:
        table.alter_column("joined_at", existing_type=sa.DateTime(), nullable=False)
        table.add_column(_flag("is_locked"))
        table.drop_constraint("uq_memberships_learner_id", type_="unique")
        table.create_unique_constraint("uq_memberships_learner_id", ["learner_id", "class_id"])


def _tasks() -> None:
    # A tab now names what it has set aside, so on SQLite these ids must not be used twice.
    with _altered("set_aside"):
        pass
    op.add_column("tasks", _required("points", sa.JSON(), "[]"))
    op.add_column("tasks", _required("state", sa.String(), "open"))
    op.add_column("tasks", sa.Column("due_on", sa.Date()))
    op.add_column("tasks", sa.Column("due_at", sa.DateTime()))
    op.add_column("tasks", _required("version", sa.Integer(), "1"))
    _create(
        "practices",
        {"class_id": "classes"},
        _required("lesson", sa.String()),
        unique=["class_id", "lesson"],
    )
    _create(
        "practice_results",
        {"practice_id": "practices", "learner_id": "users"},
        _required("correct", sa.Integer()),
        _required("total", sa.Integer()),
        _required("created_at", sa.DateTime()),
        unique=["practice_id", "learner_id"],
    )


def _marking() -> None:
    # SQLite reads a row's columns in order, so the small ones go before the text.
    early: dict[str, Any] = (
        {"insert_before": "text"} if op.get_bind().engine.name == "sqlite" else {}
    )
    with _altered("responses") as table:
        table.add_column(sa.Column("marked_number", sa.Integer()), **early)
    with _altered("revisions") as table:
        for column in (
            sa.Column("marked_at", sa.DateTime()),
            _required("task_version", sa.Integer(), "1"),
            sa.Column("assess_after", sa.DateTime()),
            _required("mistake_ids", sa.JSON(), "[]"),
        ):
            table.add_column(column, **early)
        table.create_index("ix_revisions_assess_after", ["assess_after"])
    op.execute(
        "UPDATE revisions SET marked_at = created_at "
        "WHERE teacher_level IS NOT NULL OR comment <> ''"
    )
    op.execute(
        "UPDATE responses SET marked_number = (SELECT max(number) FROM revisions "
        "WHERE response_id = responses.id AND marked_at IS NOT NULL)"
    )
    op.execute("UPDATE revisions SET assess_after = created_at WHERE feedback IS NULL")
    _create(
        "comments",
        {"revision_id": "revisions"},
        _required("start", sa.Integer()),
        _required("end", sa.Integer()),
        _required("text", sa.String()),
        unique=["revision_id", "start", "end"],
    )
    _create(
        "news",
        {"response_id": "responses"},
        _required("kind", sa.String()),
        _required("subject_id", sa.Integer()),
    )


def _mistakes() -> None:
    """Format 1 tied a finding to its mistake by a signature. Now the revision lists the ids."""
    op.add_column("mistakes", sa.Column("lesson", sa.String()))
    op.add_column("mistakes", _required("example", sa.JSON(), '["", "", "", ""]'))
    connection, metadata = op.get_bind(), sa.MetaData()
    revisions, mistakes = (
        sa.Table(name, metadata, autoload_with=connection) for name in ("revisions", "mistakes")
    )
    for revision_id in connection.scalars(sa.select(revisions.c.id)).all():
        row = connection.execute(revisions.select().filter_by(id=revision_id)).one()
        if not (row.feedback and row.feedback["errors"]):
            continue
        known = connection.execute(mistakes.select().filter_by(response_id=row.response_id))
        by_signature, ids = {one.signature: one.id for one in known}, []
        for finding in row.feedback["errors"]:
            signature, example = _described(finding, row.feedback["text"])
            ids.append(by_signature[signature])
            connection.execute(mistakes.update().filter_by(id=ids[-1]), {"example": example})
        connection.execute(revisions.update().filter_by(id=revision_id), {"mistake_ids": ids})
    with _altered("mistakes") as table:
        table.drop_constraint("uq_mistakes_response_id", type_="unique")
        table.drop_column("signature")


def _described(finding: dict[str, Any], text: str) -> tuple[str, list[str]]:
    """Its signature in format 1, and its example."""
    before = text[max(0, finding["start"] - _NEIGHBOURHOOD) : finding["start"]]
    after = text[finding["end"] : finding["end"] + _NEIGHBOURHOOD]
    words = [finding["text"], finding["suggestions"][0]]
    signed = "\0".join([*before.split()[-1:], *words, *after.split()[:1]])
    # The first and last of the words around it may have been cut in two.
    if finding["start"] > _NEIGHBOURHOOD:
        before = "… " + before.partition(" ")[2]
    if finding["end"] + _NEIGHBOURHOOD < len(text):
        after = after.rpartition(" ")[0] + " …"
    return hashlib.sha256(signed.encode()).hexdigest()[:16], [before, *words, after]


def _required(name: str, kind: Any, default: Any = None) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, server_default=default)


def _flag(name: str) -> sa.Column[Any]:
    return _required(name, sa.Boolean(), sa.false())


def _create(
    name: str,
    owners: dict[str, str],
    *columns: sa.Column[Any],
    unique: list[str] | None = None,
    ownerless: bool = False,
) -> None:
    references = [
        sa.Column(
            column,
            sa.Integer(),
            sa.ForeignKey(f"{owner}.id", name=f"fk_{name}_{column}", ondelete="CASCADE"),
            nullable=ownerless,
            index=True,
        )
        for column, owner in owners.items()
    ]
    op.create_table(
        name,
        _required("id", sa.Integer()),
        *references,
        *columns,
        sa.PrimaryKeyConstraint("id", name=f"pk_{name}"),
        *([sa.UniqueConstraint(*unique, name=f"uq_{name}_{unique[0]}")] if unique else []),
        sqlite_autoincrement=True,
    )


@contextmanager
def _altered(name: str) -> Iterator[BatchOperations]:
    """On SQLite this copies the table, which would forget the highest id ever given out."""
    connection = op.get_bind()
    if connection.dialect.name != "sqlite":
        with op.batch_alter_table(name) as table:
            yield table
        return
    sequences = sa.table("sqlite_sequence", sa.column("name"), sa.column("seq"))
    highest = connection.scalar(sa.select(sequences.c.seq).filter_by(name=name))
    options = {"sqlite_autoincrement": True}
    with op.batch_alter_table(name, recreate="always", table_kwargs=options) as table:
        yield table
    if highest is not None:
        connection.execute(sequences.delete().filter_by(name=name))
        connection.execute(sequences.insert().values(name=name, seq=highest))
