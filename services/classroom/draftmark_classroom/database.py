"""Opens the database, and brings it up to this release."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

_MIGRATIONS = Path(__file__).parent / "migrations"
# A commit is on the disk before it is acknowledged, and deleted text is overwritten.
_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")
_LOCK_WAIT_SECONDS = 30
_MIGRATION_LOCK = 0x6472_6166


class DatabaseError(Exception):
    """A fault that the operator can mend."""


def connect(address: str) -> Engine:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        url = make_url("unknown://")
    # Without `hide_parameters`, an error would quote the essay.
    if url.get_backend_name() in ("postgres", "postgresql"):
        url = url.set(drivername="postgresql+psycopg")
        return create_engine(url, hide_parameters=True, pool_pre_ping=True)
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise DatabaseError("DRAFTMARK_DATABASE_URL must be sqlite:///FILE or postgresql://…")
    return connect_to_file(Path(str(url.database)))


def connect_to_file(path: Path) -> Engine:
    try:
        # SQLite itself would make it readable by every user of the machine.
        path.touch(0o600)
    except OSError as error:
        raise DatabaseError(f"{path}: {error.strerror}.") from None
    engine = create_engine(
        make_url("sqlite://").set(database=str(path)),
        hide_parameters=True,
        connect_args={"timeout": _LOCK_WAIT_SECONDS},
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: Any) -> None:
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    return engine


@contextmanager
def exclusively(engine: Engine) -> Iterator[Connection]:
    """One transaction, changes of schema included, that no other process runs beside."""
    with engine.begin() as connection:
        if engine.name != "sqlite":
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
            yield connection
            return
        # SQLite alters a table by copying it and dropping the old one, which would cascade to
        # every row that hangs from it. The pool must not get this connection back.
        connection.detach()
        connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        yield connection


def migrate(engine: Engine, version: str = "head") -> None:
    config = Config()
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    with exclusively(engine) as connection:
        version_of(connection)
        config.attributes["connection"] = connection
        command.upgrade(config, version)


def version_of(connection: Connection) -> str | None:
    version = MigrationContext.configure(connection).get_current_revision()
    known = [script.revision for script in ScriptDirectory(str(_MIGRATIONS)).walk_revisions()]
    if version not in (None, *known):
        raise DatabaseError(f"The database has format {version}, which is of a later release.")
    return version


def check_is_current(engine: Engine) -> None:
    with engine.connect() as connection:
        if version_of(connection) != ScriptDirectory(str(_MIGRATIONS)).get_current_head():
            raise DatabaseError(
                "The database is empty or of an earlier release. Check DRAFTMARK_DATABASE_URL, "
                "or run `draftmark classroom migrate`."
            )


def forget_deleted(engine: Engine) -> None:
    """SQLite's write-ahead log still holds what was just deleted."""
    if engine.name == "sqlite":
        with engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
