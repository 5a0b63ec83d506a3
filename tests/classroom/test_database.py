import asyncio
import time

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from draftmark_classroom.credentials import hash_password, is_password
from draftmark_classroom.database import connect
from draftmark_classroom.tables import Table
from draftmark_classroom.throttle import Throttle
from draftmark_server.problems import RefusalError
from servers import draftmark


def test_the_migrations_give_the_tables_and_a_later_format_is_left_alone(new_database):
    url = new_database()
    assert (
        "classroom migrate"
        in draftmark("serve", "classroom", database_url=url, migrate=False).stderr
    )
    assert draftmark("classroom", "migrate", database_url=url).returncode == 0
    engine = connect(url)
    with engine.begin() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Table.metadata) == []
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '99'")
    engine.dispose()
    assert "of a later release" in draftmark("serve", "classroom", database_url=url).stderr


def test_passwords_are_argon2_and_an_accent_may_be_typed_either_way():
    stored = hash_password("caf\u00e9 noir")
    assert stored.startswith("$argon2id$") and is_password("cafe\u0301 noir", stored)
    assert not is_password("cafe noir", stored) and not is_password("", None)


def test_failures_expire_while_their_address_is_in_use(monkeypatch):
    clock, throttle = [time.monotonic()], Throttle()
    monkeypatch.setattr(time, "monotonic", lambda: clock[0])
    monkeypatch.setattr(asyncio, "sleep", None)
    # One mistyped password a minute, all day, never makes a school wait.
    for _ in range(480):
        clock[0] += 60
        asyncio.run(throttle.take_turn("school"))
        throttle.attempt("school", {})


def test_an_address_that_fails_often_takes_turns(monkeypatch):
    waits, throttle = [], Throttle()

    async def note(seconds):
        waits.append(seconds)

    async def guess(address, times):
        for _ in range(times):
            await throttle.take_turn(address)
            throttle.attempt(address, {})

    monkeypatch.setattr(asyncio, "sleep", note)
    with pytest.raises(RefusalError):
        asyncio.run(guess("school", 1000))
    asyncio.run(guess("home", 60))
    assert waits == sorted(waits) and 60 <= len(waits) < 70
