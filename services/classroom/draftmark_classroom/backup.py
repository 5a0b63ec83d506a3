"""A backup is an SQLite file, whatever the database, so it also moves data between the two."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, Engine, delete, func, select

from draftmark_classroom.database import (
    DatabaseError,
    check_is_current,
    connect_to_file,
    exclusively,
    migrate,
    version_of,
)
from draftmark_classroom.lti import tables as _lti_tables  # noqa: F401 (they are backed up too)
from draftmark_classroom.tables import Invitation, Table, User

_ROWS_AT_ONCE = 200


def back_up(engine: Engine, path: Path) -> None:
    """Safe while the classroom is running."""
    check_is_current(engine)
    if path.exists() or not path.parent.is_dir():
        raise DatabaseError(f"{path} exists already, or its folder does not.")
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        partial = Path(folder, "backup.db")
        target = connect_to_file(partial)
        _copy(engine, target)
        target.dispose()
        partial.rename(path)


def restore(path: Path, engine: Engine) -> None:
    if not path.is_file():
        raise DatabaseError(f"There is no file {path}.")
    with tempfile.TemporaryDirectory() as folder:
        # The backup may be of an earlier release, and must itself stay as it is.
        source = connect_to_file(_snapshot(path, Path(folder, "backup.db")))
        try:
            with source.connect() as connection:
                if not version_of(connection):
                    raise DatabaseError(f"{path} is not a backup of a classroom.")
            migrate(source)
            _copy(source, engine)
        finally:
            source.dispose()


def _snapshot(path: Path, copy: Path) -> Path:
    """Through SQLite, because a live database has its latest writing in a `-wal` file beside it."""
    path = path.resolve()
    # With no log there is nothing to miss, and `immutable` lets the folder be read-only.
    mode = "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1"
    try:
        with (
            closing(sqlite3.connect(f"{path.as_uri()}?{mode}", uri=True)) as source,
            closing(sqlite3.connect(copy)) as target,
        ):
            source.backup(target)
    except sqlite3.Error as error:
        raise DatabaseError(f"{path} is not a backup of a classroom: {error}.") from None
    return copy


def _copy(source: Engine, target: Engine) -> None:
    migrate(target)
    with source.connect() as reading, exclusively(target) as writing:
        if writing.scalar(select(func.count(User.id))):
            raise DatabaseError("The database has users. Restore into an empty one.")
        writing.execute(delete(Invitation))
        _hold_one_moment(reading)
        for table in Table.metadata.sorted_tables:
            if not table.info.get("backed_up", True):
                continue
            rows = reading.execute(select(table).execution_options(yield_per=_ROWS_AT_ONCE))
            for some in rows.mappings().partitions():
                writing.execute(table.insert(), list(map(dict, some)))
            if target.name == "postgresql":
                sequence = func.pg_get_serial_sequence(table.name, "id")
                writing.execute(select(func.setval(sequence, func.max(table.c.id))))


def _hold_one_moment(connection: Connection) -> None:
    sqlite = connection.engine.name == "sqlite"
    connection.exec_driver_sql(
        "BEGIN" if sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
    )
