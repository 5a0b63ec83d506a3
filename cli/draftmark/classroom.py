"""`draftmark serve classroom` and `draftmark classroom`"""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

import httpx
from fastapi import FastAPI
from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session

from draftmark.failure import CommandError
from draftmark.wiring import explained_start, private_gateway
from draftmark_classroom import invitations, locks
from draftmark_classroom.app import create_app
from draftmark_classroom.backup import back_up, restore
from draftmark_classroom.database import DatabaseError, check_is_current, connect, migrate
from draftmark_server.services import PORTS
from draftmark_server.settings import ClassroomSettings


@contextmanager
def _database() -> Iterator[tuple[ClassroomSettings, Engine]]:
    with explained_start():
        settings = ClassroomSettings()
    try:
        yield settings, connect(settings.database_url.get_secret_value())
    except DatabaseError as error:
        raise CommandError(error) from None
    except DBAPIError as error:
        cause = str(error.orig).splitlines()[0]
        raise CommandError(f"The database cannot be used: {cause}") from None


def build_classroom(with_assessor: bool, port: int) -> FastAPI:
    with _database() as (settings, engine):
        if settings.migrate:
            migrate(engine)
        check_is_current(engine)
        transport = httpx.ASGITransport(private_gateway()) if with_assessor else None
        with Session(engine) as session:
            if not invitations.has_administrator(session):
                _invite(session, settings, port)
    return create_app(settings, engine, transport)


def administer(options: Namespace) -> None:
    with _database() as (settings, engine):
        if options.task == "migrate":
            migrate(engine)
            print("The database is up to date.")
        elif options.task == "restore":
            restore(options.file, engine)
            print(f"Restored {options.file}.")
        elif options.task == "backup":
            back_up(engine, options.file)
            print(f"Wrote {options.file}.")
        elif options.task == "unlock":
            check_is_current(engine)
            with Session(engine) as session, session.begin():
                names = locks.unlock_classes_of(session, options.username)
            if not names:
                raise CommandError("No teacher with that username has a locked class.")
            print(f"Unlocked {', '.join(names)}.")
        else:
            check_is_current(engine)
            with Session(engine) as session:
                _invite(session, settings, PORTS["classroom"])
        engine.dispose()


def _invite(session: Session, settings: ClassroomSettings, port: int) -> None:
    base = str(settings.public_url or f"http://127.0.0.1:{port}")
    link = invitations.invite(session, "administrator", base)
    session.commit()
    print(f"To create an administrator, open this link. It works once: {link}", flush=True)
