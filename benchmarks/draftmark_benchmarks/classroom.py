"""The classroom on SQLite, with the assessor in its process, as `make classroom` runs it."""

import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from statistics import median

import httpx
from sqlalchemy import insert, select, update
from sqlalchemy.orm import Session

from draftmark_benchmarks.essays import Essays
from draftmark_benchmarks.launches import time_launches
from draftmark_benchmarks.processes import server
from draftmark_classroom.credentials import hash_password
from draftmark_classroom.database import connect_to_file
from draftmark_classroom.tables import (
    Membership,
    Mistake,
    Response,
    Revision,
    SchoolClass,
    Task,
    Teaching,
    User,
)
from draftmark_classroom.tasks import STARTERS
from draftmark_evaluation.report import print_table
from draftmark_training.workspace import Workspace

_AT_ONCE, _LEARNERS, _TASKS, _REVISIONS = 30, 100, 20, 5
_PASSWORD = "for the benchmark"
_PAGES = {
    "teacher": (
        "/classes",
        "/classes/1",
        "/tasks/2/responses",
        "/classes/1/learners/1",
        "/revisions/500",
        "/classes/1/export",
        "/classes/1/export?format=xlsx",
    ),
    "administrator": ("/administration",),
    "learner0": ("/tasks", "/tasks/2"),
}


def run(workspace: Workspace) -> None:
    essays = Essays(workspace)
    with ExitStack() as stack:
        file = Path(stack.enter_context(tempfile.TemporaryDirectory()), "classroom.db")
        school = stack.enter_context(
            server(workspace, "classroom", "--with-assessor", database_url=f"sqlite:///{file}")
        )
        session = stack.enter_context(Session(connect_to_file(file)))
        _enrol(session)

        def signed_in(username: str) -> httpx.Client:
            options = {"base_url": school.url, "follow_redirects": True, "trust_env": False}
            person = stack.enter_context(httpx.Client(timeout=60, **options))  # type: ignore[arg-type]
            person.get("/sign-in")
            _timed(person, "/sign-in", username=username, password=_PASSWORD)
            return person

        def submit(learner: httpx.Client, text: str) -> float:
            return _timed(learner, "/tasks/1", text=text, version="0", action="check")

        learners = [signed_in(f"learner{number}") for number in range(_AT_ONCE)]
        with ThreadPoolExecutor(_AT_ONCE) as pool:
            waits = list(pool.map(submit, learners, [essays.of_words(200) for _ in learners]))
        replies = session.scalars(select(Revision.feedback)).all()
        complete = sum(bool(reply and reply["status"] == "complete") for reply in replies)
        print_table(
            f"{_AT_ONCE} learners submit 200 words at once",
            ["Complete", "Median wait, s", "Longest, s"],
            [(complete, f"{median(waits):.1f}", f"{max(waits):.1f}")],
        )
        people = {username: signed_in(username) for username in _PAGES}
        waits_by_page: dict[str, list[int]] = defaultdict(list)
        columns, tasks = ["Page"], range(2, _TASKS + 2)
        for more in (tasks[: _TASKS // 10], tasks[_TASKS // 10 :]):
            columns.append(f"{_multiply(session, more):,} revisions")
            for username, paths in _PAGES.items():
                for path in paths:
                    seconds = median(_timed(people[username], path) for _ in range(5))
                    waits_by_page[f"`{path}`"].append(round(1000 * seconds))
        rows = [(page, *both) for page, both in waits_by_page.items()]
        print_table("Pages of one class, median ms", columns, rows)
        time_launches(school.url, session, session.get_one(Task, 1))


def _timed(person: httpx.Client, path: str, **form: str) -> float:
    began = time.perf_counter()
    data = {"form_token": person.cookies["draftmark-form"], **form} if form else None
    person.request("POST" if form else "GET", path, data=data).raise_for_status()
    return time.perf_counter() - began


def _enrol(session: Session) -> None:
    hashed = hash_password(_PASSWORD)
    roles = {f"learner{number}": "learner" for number in range(_LEARNERS)}
    roles |= {role: role for role in ("teacher", "administrator")}
    users = [User(role=role, username=n, name=n, password_hash=hashed) for n, role in roles.items()]
    session.add_all(users)
    session.flush()
    school_class = SchoolClass(name="9B")
    session.add(Teaching(school_class=school_class, teacher=users[-2]))
    session.add_all(Membership(learner=one, school_class=school_class) for one in users[:-2])
    session.add_all(
        Task(school_class=school_class, **STARTERS[n % len(STARTERS)]) for n in range(_TASKS + 1)
    )
    session.commit()


def _multiply(session: Session, tasks: range) -> int:
    """Every learner answers the tasks, with copies of the real revisions. Returns the total."""
    real = (
        session.execute(select(Revision.__table__).where(Revision.id <= _AT_ONCE)).mappings().all()
    )
    mistakes = {m["id"]: dict(m) for m in session.execute(select(Mistake.__table__)).mappings()}
    for task in tasks:
        for learner in range(1, _LEARNERS + 1):
            copied = dict(real[(task + learner) % len(real)])
            response = Response(task_id=task, learner_id=learner, version=1, text=copied["text"])
            session.add(response)
            session.flush()
            moved = {"id": None, "response_id": response.id}
            theirs = [Mistake(**mistakes[id] | moved) for id in copied["mistake_ids"]]
            session.add_all(theirs)
            session.flush()
            copied |= moved | {"mistake_ids": [mistake.id for mistake in theirs]}
            session.execute(
                insert(Revision), [copied | {"number": n + 1} for n in range(_REVISIONS)]
            )
    session.execute(update(Response).where(Response.task_id > 1).values(revision_count=_REVISIONS))
    session.commit()
    return session.query(Revision).count()
