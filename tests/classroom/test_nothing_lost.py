import itertools
import json
from concurrent.futures import ThreadPoolExecutor

import httpx

from draftmark_classroom.backup import restore
from draftmark_classroom.database import connect
from draftmark_classroom.drafts import MOST_SET_ASIDE
from made_up_tutor import TEXT
from schools import PASSWORD, School, draft_in, feedback_in, hidden_fields
from servers import draftmark, eventually, free_port


def test_with_the_gateway_down_the_text_is_kept_and_checked_later(school):
    school.restart(gateway_url=f"http://127.0.0.1:{free_port()}")
    text = f"\n</textarea> 🐕 {TEXT}"
    page = school.learner.write(school.task, text.replace("\n", "\r\n"))
    assert "finish checking it" in page.text and draft_in(page) == text
    assert "bakery" not in "".join(school.running.log)
    school.restart()
    assert eventually(lambda: feedback_in(school.learner.get(school.task)))["text"] == text
    assert "Revision 2" not in school.learner.write(school.task, text).text


def test_with_the_login_expired_the_text_waits_for_its_owner(school):
    learner, other = school.learner, school.new_learner("ben")
    fields = hidden_fields(learner.get(school.task)) | {"text": 'One "a"\nTwo', "action": "save"}
    school.restart(login_hours=0.000001)
    learner.sign_in("ana")
    school.restart()
    page = learner.post(school.task, data=fields)
    assert page.status_code == 401
    for username, password, status in (
        ("ana", "wrong", 401),
        ("ben", PASSWORD, 401),
        ("ana", PASSWORD, 200),
    ):
        again = {"again_username": username, "again_password": password}
        page = learner.post(school.task, data=hidden_fields(page) | again)
        assert page.status_code == status
    assert draft_in(page) == fields["text"]
    assert draft_in(other.get(school.task)) == ""


def test_two_tabs_never_overwrite_each_other_silently(school):
    learner, task = school.learner, school.task
    second_tab = hidden_fields(learner.get(task))
    learner.write(task, "From the first tab.", "save")
    clash = learner.submit(task, **second_tab, text="From the second tab.", action="check")
    assert clash.status_code == 409 and "From the first tab." in clash.text
    page = learner.get(task)
    assert draft_in(page) == "From the first tab." and "From the second tab." in page.text
    page = learner.submit(task, **hidden_fields(clash), text=draft_in(clash), action="replace")
    assert draft_in(page) == "From the second tab." and "From the first tab." in page.text


def test_of_saves_that_race_one_wins_and_the_rest_are_kept(school):
    def save(number):
        return school.learner.submit(
            school.task, version=0, text=f"Tab {number}.", action="autosave"
        )

    with ThreadPoolExecutor(8) as pool:
        statuses = [reply.status_code for reply in pool.map(save, range(8))]
    assert sorted(statuses) == [200] + [409] * 7
    page = school.learner.get(school.task)
    assert draft_in(page) == f"Tab {statuses.index(200)}."
    assert all(f"Tab {number}." in page.text for number in range(8))


def test_only_the_latest_drafts_that_were_set_aside_are_kept(school):
    for number in range(MOST_SET_ASIDE + 5):
        school.learner.submit(school.task, version=0, text=f"Tab {number}.", action="autosave")
    (response,) = school.learner.get("/account/export").json()["responses"]
    assert response["set_aside"] == [
        f"Tab {MOST_SET_ASIDE + 4 - n}." for n in range(MOST_SET_ASIDE)
    ]


def test_a_server_killed_during_saves_keeps_all_that_it_acknowledged(school):
    acknowledged = []

    def text_of(number):
        return f"{number} {TEXT * 20}"

    def keep_saving():
        for number in itertools.count():
            fields = {"version": number, "text": text_of(number), "action": "autosave"}
            school.learner.submit(school.task, **fields).raise_for_status()
            acknowledged.append(number)

    with ThreadPoolExecutor() as pool:
        saving = pool.submit(keep_saving)
        eventually(lambda: len(acknowledged) > 20)
        school.running.process.kill()
        assert isinstance(saving.exception(), httpx.TransportError)
    school.restart()
    last = acknowledged[-1]
    assert draft_in(school.learner.get(school.task)) in (text_of(last), text_of(last + 1))


def test_a_text_too_long_to_check_or_to_save_comes_back(school):
    for text, kept in (("word " * 11_000, True), ("other " * 20_000, False)):
        page = school.learner.write(school.task, text)
        assert page.status_code == 422 and draft_in(page) == text
        assert (draft_in(school.learner.get(school.task)) == text) == kept


def test_a_backup_of_a_running_classroom_restores_whole(school, new_database, tmp_path):
    school.learner.write(school.task, TEXT)
    school.teacher.submit("/revisions/1/review", comment="Well done", level="B2")
    file, empty = tmp_path / "backup.db", new_database()
    school.back_up(file)
    assert "exists already" in draftmark("classroom", "backup", file, **school.settings).stderr
    assert "has users" in draftmark("classroom", "restore", file, **school.settings).stderr
    assert draftmark("classroom", "restore", file, database_url=empty).returncode == 0
    with School(**school.settings | {"database_url": empty}) as restored:
        ana = restored.stranger()
        ana.sign_in("ana")
        exports = [json.loads(one.get("/account/export").text) for one in (ana, school.learner)]
        assert exports[0] == exports[1] and "Well done" in str(exports[0])
        assert "Revision 2" in ana.write(school.task, f"{TEXT} More.").text
        assert "9B" in restored.new_learner("ben", key=school.key).get("/").text


def test_restoring_from_a_live_file_takes_what_is_in_its_log(new_database, tmp_path):
    live, empty = tmp_path / "live.db", connect(new_database())
    with School(database_url=f"sqlite:///{live}") as school:
        school.opened().learner.write(school.task, TEXT, "save")
        assert b"bakery" not in live.read_bytes()
        restore(live, empty)
    with empty.connect() as connection:
        assert connection.exec_driver_sql("SELECT text FROM responses").all() == [(TEXT,)]
    empty.dispose()
