"""From format 1. `format_1/` has a school that version 0.1.0 stored, and its export for Ana."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import MetaData, func, select

from draftmark_classroom.backup import restore
from draftmark_classroom.database import connect, connect_to_file, migrate
from made_up_tutor import tutoring
from schools import School, feedback_in, words_in
from servers import eventually

FORMAT_1 = Path(__file__).parent / "format_1"
# These became a row of `teachings`, and a revision's `mistake_ids`.
MOVED = {("classes", "teacher_id"), ("mistakes", "signature"), ("alembic_version", "version_num")}


def tables_of(engine):
    metadata = MetaData()
    metadata.reflect(engine)
    return metadata.sorted_tables


def contents(engine):
    with engine.connect() as connection:
        return {
            table.name: [dict(row) for row in connection.execute(select(table)).mappings()]
            for table in tables_of(engine)
        }


@pytest.fixture
def released_file(tmp_path):
    with closing(sqlite3.connect(tmp_path / "released.db")) as connection:
        connection.executescript((FORMAT_1 / "school.sql").read_text("utf-8"))
    return tmp_path / "released.db"


@pytest.fixture
def released_url(released_file, new_database):
    if (url := new_database()).startswith("sqlite"):
        return f"sqlite:///{released_file}"
    source, target = connect_to_file(released_file), connect(url)
    migrate(target, "1")
    rows, tables = contents(source), tables_of(target)
    with target.begin() as connection:
        for table in (one for one in tables if one.name != "alembic_version"):
            for row in rows[table.name]:
                connection.execute(table.insert(), {k: v for k, v in row.items() if v is not None})
            sequence = func.pg_get_serial_sequence(table.name, "id")
            connection.execute(select(func.setval(sequence, func.max(table.c.id) + 1)))
    source.dispose()
    target.dispose()
    return url


def test_the_migration_keeps_every_cell(released_url):
    engine = connect(released_url)
    before = contents(engine)
    migrate(engine)
    after = contents(engine)
    engine.dispose()
    assert all(before.values())
    for table, rows in before.items():
        assert len(after[table]) == len(rows), table
        for row in rows:
            kept = {name: cell for name, cell in row.items() if (table, name) not in MOVED}
            assert any(kept.items() <= one.items() for one in after[table]), (table, row["id"])
    teachings = {(one["class_id"], one["teacher_id"]) for one in after["teachings"]}
    assert teachings == {(one["id"], one["teacher_id"]) for one in before["classes"]}


def outline(export):
    def errors(revision):
        return [(one["start"], one["suggestions"]) for one in revision["feedback"]["errors"]]

    return [
        (response["text"], response["set_aside"], one["text"], one["comment"], errors(one))
        for response in export["responses"]
        for one in response["revisions"]
    ]


@pytest.mark.parametrize("way", ["upgraded", "restored"])
def test_the_school_carries_on(way, released_url, released_file, new_database):
    if way == "restored":
        original, released_url = released_file.read_bytes(), new_database()
        restore(released_file, engine := connect(released_url))
        engine.dispose()
        assert released_file.read_bytes() == original
    with tutoring() as tutor, School(database_url=released_url, gateway_url=tutor.url) as school:
        ana, ben, teacher, colleague = people = [school.stranger() for _ in range(4)]
        for person, username in zip(people, ("ana", "ben", "teacher", "colleague"), strict=True):
            person.sign_in(username)
        released = json.loads((FORMAT_1 / "ana.json").read_bytes())
        assert outline(ana.get("/account/export").json()) == outline(released)
        assert "Ana ana Marked, revised since B2" in words_in(teacher.get("/tasks/1/responses"))
        assert "a <del>beautifull</del> <ins>beautiful</ins> day" in teacher.get("/classes/1").text
        assert colleague.get("/revisions/1").status_code == 404
        assert "Well done" in ana.get("/tasks/1").text
        in_spanish = feedback_in(ana.get("/tasks/1", headers={"Accept-Language": "es"}))
        english = released["responses"][0]["revisions"][-1]["feedback"]["errors"]
        assert in_spanish["errors"][0]["hint"] != english[0]["hint"]
        # It was submitted while the gateway was down.
        assert eventually(lambda: feedback_in(ben.get("/tasks/1")))["errors"]

        text = released["responses"][0]["text"]
        shown = [one["text"] for one in feedback_in(ana.write("/tasks/1", text))["errors"]]
        assert "buyed" not in shown and shown.count("beautifull") == 3
        if way == "upgraded":
            # The account with the id 7 had been deleted.
            key = words_in(teacher.get("/classes/1")).split("/join ")[1].split()[0]
            school.new_learner("dee", key=key)
            assert teacher.get("/classes/1/learners/8").status_code == 200
