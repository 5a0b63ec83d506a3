import re

import pytest

from draftmark_classroom.changes import changes
from draftmark_classroom.marking import merged
from draftmark_classroom.mistakes import pair_findings
from made_up_tutor import ASSESSORS, TEXT, errors
from schools import TASK, feedback_in, sheet_in, words_in
from servers import eventually


def count_of(category, page):
    found = re.search(rf"{category} (\d+) by", words_in(page))
    return int(found[1]) if found else 0


def test_changes_are_whole_words():
    assert list(changes("She work here.", "She works here too.")) == [
        ("She ", "", ""),
        ("", "work ", "works "),
        ("here ", "", ""),
        ("", "", "too"),
        (".", "", ""),
    ]


@pytest.mark.parametrize("before", ["One. Two.", "One.\nTwo."])
def test_a_paragraph_break_is_a_change(before):
    assert {added for _, _, added in changes(before, "One.\n\nTwo.")} & {"\n", "\n\n"}


@pytest.mark.parametrize(
    ("before", "after", "pairs"),
    [
        ("a beautifull town", "the very beautifull city", [(0, 0)]),
        ("A beautifull day. A beautifull day.", "A beautiful day. A beautifull day.", [(1, 0)]),
        ("I buyed it. We walk a long way home.", "We walk a long way home. I buyed it.", [(0, 0)]),
        ("I buyed it and we left early.", "I bought it and we left early. Tom buyed tea.", []),
    ],
)
def test_a_mistake_is_followed_through_the_diff(before, after, pairs):
    old, new = (errors(text, None)["errors"] for text in (before, after))
    assert list(pair_findings(before, old, after, new)) == pairs


@pytest.mark.parametrize(
    ("stored", "typed", "seen", "result"),
    [
        ("Good.", "Fine.", "Good.", "Fine."),
        ("Good.", "", "Good.", ""),
        ("Good. A", "Good. B", "Good.", "Good. A\n\nB"),
        ("Good. A\n\nB", "Good. B", "Good.", "Good. A\n\nB"),
        ("Good.", "", "", "Good."),
    ],
)
def test_two_windows_comments_are_both_kept(stored, typed, seen, result):
    assert merged(stored, typed, seen) == result


def test_a_mistake_counts_once_and_its_twin_is_dismissed_apart(school):
    learner, teacher = school.learner, school.teacher
    learner.write(school.task, "Sam has a beautifull dog. Sam has a beautifull dog. I buyed it.")
    first, *_ = feedback_in(teacher.get("/revisions/1"))["errors"]
    assert count_of("Spelling", teacher.get(school.class_path)) == 2
    teacher.submit(f"/revisions/1/mistakes/{first['mistake']}", dismissed="true")
    text = "Sam got one beautifull cat. Sam has two beautifull dogs. We buyed them."
    shown = feedback_in(learner.write(school.task, text))["errors"]
    assert [one["start"] for one in shown] == [text.rindex("beautifull"), text.index("buyed")]
    overview = teacher.get(school.class_path)
    assert (count_of("Spelling", overview), count_of("Inflection", overview)) == (1, 1)
    assert "I <del>buyed</del> <ins>bought</ins> it." in overview.text


def test_a_mark_stands_after_a_revision_and_the_learner_is_told_of_each_thing_once(school):
    learner, teacher, task = school.learner, school.teacher, school.task
    school.new_learner("007", name="Émile")
    learner.write(task, TEXT)
    mistake = feedback_in(teacher.get("/revisions/1"))["errors"][0]["mistake"]
    teacher.submit("/revisions/1/review", comment="<b>Good</b>", level="C1")
    teacher.submit("/revisions/1/comments", start=5, end=8, comment="Who is he?")
    teacher.submit(f"/revisions/1/mistakes/{mistake}", dismissed="true")
    assert "New from your teacher" in learner.get("/tasks").text
    page = learner.get(task)
    for news in ("Your teacher’s level: C1", "<b>Good</b>", "Who is he?", "Dear Sam, My brother"):
        assert f"New {news}" in words_in(page)
    score = feedback_in(page)["score"]
    assert score["reasons"] and score["target"] is None
    assert "tag new" not in learner.get(task).text + learner.get("/tasks").text
    teacher.submit("/revisions/1/review", comment="Very good", level="", seen_level="")
    assert re.findall(r'tag new">.*?>.*?>(.*?)<', learner.get(task).text) == ["Very good"]

    learner.write(task, TEXT.replace("bakery", "shop"))
    learner.write(task, "A draft.", "save")
    assert "Your teacher’s level: C1 Revised since" in words_in(learner.get("/tasks"))
    listed = teacher.get(f"{task}/responses")
    assert "Ana ana Marked, revised since C1 by teacher" in words_in(listed)
    assert "Émile 007 Not started" in words_in(listed) and "B2 0 C1 1" in words_in(listed)
    ana, emile = sheet_in(teacher.get(f"{school.class_path}/export"))
    assert (ana["text"], ana["level"], ana["state"]) == (TEXT, "C1", "Revised since")
    assert (emile["username"], emile["state"]) == ("'007", "Not started")
    (response,) = learner.get("/account/export").json()["responses"]
    assert response["revisions"][0]["feedback"]["score"]["value"] == score["value"]

    teacher.submit("/revisions/2/review", done=1)
    assert "Ana ana Marked C1 by teacher" in words_in(teacher.get(f"{task}/responses"))


def test_the_list_sorts_and_the_latest_level_ignores_a_draft(school):
    teacher, second = school.teacher, school.new_task()
    for username, name in (("z", "Zoe"), ("e", "émile"), ("f", "Fay"), ("l", "Łucja")):
        school.new_learner(username * 2, name=name).write(school.task, TEXT)
    teacher.submit("/revisions/3/review", level="C1")

    def names(order):
        page = teacher.get(f"{school.task}/responses?order={order}")
        return "".join(re.findall(r"<bdi>(.)[^<]*</bdi> <bdi", page.text))

    assert [names(one) for one in ("name", "level", "state")] == ["AéFŁZ", "FéŁZA", "éŁZFA"]
    school.learner.write(school.task, TEXT)
    school.learner.write(second, TEXT)
    teacher.submit("/revisions/6/review", level="B2")
    school.learner.write(school.task, f"{TEXT} ", "save")
    assert "Ana ana 2 B2" in words_in(teacher.get(school.class_path))


def test_what_the_teacher_withholds_never_reaches_the_learner(school):
    task = school.new_task(hints_only="on", hides_level="on")
    school.learner.write(task, TEXT)
    whole = feedback_in(school.teacher.get("/revisions/1"))
    school.teacher.submit("/revisions/1/review", level="C2")
    assert ["beautiful"] in [error["suggestions"] for error in whole["errors"]]
    assert len(feedback_in(school.learner.get(task))["errors"]) == len(whole["errors"])
    secrets = rf"\bbeautiful\b|{whole['score']['value']}|(>|Level |: ?\\?\"?)(A2|C2)"
    for path in (task, "/tasks", "/revisions/1", "/revisions/1/feedback", "/account/export"):
        assert not re.search(secrets, school.learner.get(path).text), path


def test_feedback_follows_the_task_and_the_readers_language(school):
    learner, task = school.learner, school.new_task(points="- say hello\n\nask a question")
    learner.submit("/account/first-language", first_language="es")
    english = feedback_in(learner.write(task, TEXT))
    asked = school.tutor.requests[-1]
    assert (asked["points"], asked["word_range"]) == (["say hello", "ask a question"], [50, 150])
    assert asked["first_language"] == "es"
    spanish = feedback_in(learner.get(task, headers={"Accept-Language": "es-MX,en;q=0.5"}))
    assert spanish["errors"][0]["hint"] != english["errors"][0]["hint"]

    school.tutor.awake.clear()
    school.teacher.submit(f"{task}/edit", **TASK | {"target_level": "A2", "instructions": "New."})
    meanwhile = feedback_in(learner.get(task))
    assert meanwhile["score"]["target"].items() >= {"level": "A2", "met": True}.items()
    assert meanwhile["task"] is None
    school.tutor.awake.set()
    later = eventually(lambda: (now := feedback_in(learner.get(task)))["task"] and now)
    assert school.tutor.requests[-1]["prompt"] == "New."
    assert later["errors"] == english["errors"]


def test_an_essay_off_the_topic_earns_no_mark_by_itself(school, monkeypatch):
    flag = {"code": "off_topic", "message": "", "message_id": "", "blocks_score": False}
    monkeypatch.setitem(ASSESSORS, "coherence", lambda *_: {"coherence": None, "flags": [flag]})
    school.learner.write(school.task, TEXT)
    (row,) = sheet_in(school.teacher.get(f"{school.task}/export"))
    assert (row["level"], row["score"], row["flags"]) == ("", "", "off_topic")
    assert "Level A2" not in school.learner.get("/tasks").text
    assert "Flagged for you" in school.teacher.get(school.class_path).text
    school.teacher.submit("/revisions/1/review", level="A1")
    assert sheet_in(school.teacher.get(f"{school.task}/export"))[0]["level"] == "A1"
