"""The part of database format 2 that is about learning platforms."""

from typing import Any

import sqlalchemy as sa
from alembic import op


def upgrade() -> None:
    _registrations()
    _courses()
    _activities()


def _registrations() -> None:
    _create("lti_keys", *_texts("private_pem", "public_pem"), _time("signs_from"))
    _create(
        "lti_registration_links",
        _reference("inviter_id", "users"),
        *_texts("token_hash"),
        _time("expires_at"),
        unique=["token_hash"],
    )
    _create("lti_issuers", *_texts("url", "key_origin"), unique=["url"])
    _create(
        "lti_platforms",
        _reference("issuer_id", "lti_issuers"),
        *_texts("client_id", "name", "login_url", "token_url", "key_set_url", "token_audience"),
        *map(_json, ("deployments", "other_origins", "asked_deployments", "asked_origins")),
        unique=["issuer_id client_id"],
    )
    _create(
        "lti_login_attempts",
        _reference("platform_id", "lti_platforms"),
        *_texts("state", "nonce", "browser_hash"),
        _json("hints"),
        _time("expires_at", index=True),
        unique=["state"],
    )


def _courses() -> None:
    _create(
        "lti_identities",
        _reference("issuer_id", "lti_issuers"),
        _reference("user_id", "users"),
        *_texts("subject", "role"),
        unique=["issuer_id subject role"],
    )
    _create(
        "lti_courses",
        _reference("issuer_id", "lti_issuers"),
        _reference("class_id", "classes"),
        *_texts("deployment", "context", "title", "roster_error"),
        _reference("roster_platform_id", "lti_platforms", "SET NULL", nullable=True),
        sa.Column("roster_url", sa.String()),
        _time("roster_read_at", nullable=True),
        unique=["issuer_id deployment context"],
    )
    _create(
        "lti_enrolments",
        _reference("course_id", "lti_courses"),
        _reference("identity_id", "lti_identities"),
        _time("launched_at", nullable=True),
        unique=["course_id identity_id"],
    )


def _activities() -> None:
    _create(
        "lti_tasks",
        _reference("course_id", "lti_courses"),
        _reference("task_id", "tasks"),
        *_texts("token", "grading"),
        unique=["token course_id", "task_id"],
    )
    _create(
        "lti_activities",
        _reference("course_id", "lti_courses"),
        _reference("platform_id", "lti_platforms"),
        *_texts("resource_link", "title", "token"),
        _reference("task_id", "tasks", "SET NULL", nullable=True),
        _json("gradebook"),
        unique=["course_id platform_id resource_link"],
    )
    _create(
        "lti_selections",
        _reference("teacher_id", "users"),
        _reference("course_id", "lti_courses"),
        _reference("platform_id", "lti_platforms"),
        _reference("activity_id", "lti_activities", nullable=True),
        _reference("task_id", "tasks", nullable=True),
        _json("deep_linking"),
        _time("expires_at"),
    )
    _create(
        "lti_grades",
        _reference("activity_id", "lti_activities"),
        _reference("response_id", "responses"),
        sa.Column("fraction", sa.Double()),
        *map(_time, ("submitted_at", "queued_at", "claimed_until")),
        _time("send_at", nullable=True, index=True),
        sa.Column("is_held", sa.Boolean(), nullable=False),
        *_texts("error"),
        _time("stamped_at", nullable=True),
        _time("reported_submission", nullable=True),
        unique=["activity_id response_id"],
    )


def _create(name: str, *columns: sa.Column[Any], unique: list[str] | None = None) -> None:
    for column in columns:
        for key in column.foreign_keys:
            key.name = f"fk_{name}_{column.name}"
    groups = [names.split() for names in unique or []]
    op.create_table(
        name,
        sa.Column("id", sa.Integer(), nullable=False),
        *columns,
        sa.PrimaryKeyConstraint("id", name=f"pk_{name}"),
        *(sa.UniqueConstraint(*names, name=f"uq_{name}_{names[0]}") for names in groups),
        sqlite_autoincrement=True,
    )


def _texts(*names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, sa.String(), nullable=False) for name in names]


def _json(name: str) -> sa.Column[Any]:
    return sa.Column(name, sa.JSON(), nullable=False)


def _time(name: str, *, nullable: bool = False, index: bool = False) -> sa.Column[Any]:
    return sa.Column(name, sa.DateTime(), nullable=nullable, index=index)


def _reference(
    name: str, table: str, ondelete: str = "CASCADE", *, nullable: bool = False
) -> sa.Column[Any]:
    key = sa.ForeignKey(f"{table}.id", ondelete=ondelete)
    return sa.Column(name, sa.Integer(), key, nullable=nullable, index=True)
