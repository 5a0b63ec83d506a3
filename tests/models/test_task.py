import pytest

from samples import essay

PROMPT = (
    "Write an email to your friend Pia about a picnic. Say where it will be, suggest a time and "
    "ask her to bring something. Write 25-45 words."
)
PARTS = [
    "We are going to sit by the lake in Mill Park.",
    "Is Sunday at noon good for you?",
    "Could you take some lemonade and a blanket with you?",
]
NEAR_MISS = (
    "A picnic is a meal that friends eat outside. In the past, rich people had a lot of time, and "
    "servants would bring something like forty dishes. The word comes from French."
)


def email(parts):
    return f"Hi Pia,\n\n{' '.join(parts)}\n\nLove,\nEli"


@pytest.fixture(scope="module")
def reply(feedback):
    return lambda text, **options: feedback(text, include=["coherence"], **options)


def test_each_point_is_covered_by_its_sentence(reply):
    text = email(PARTS)
    task = reply(text, prompt=PROMPT)["task"]
    assert [point["status"] for point in task["points"]] == ["covered"] * 3
    evidence = [[text[s["start"] : s["end"]] for s in p["evidence"]] for p in task["points"]]
    assert evidence == [[part] for part in PARTS]
    assert task["word_range"] == {"fewest": 25, "most": 45, "met": True}
    assert task["register"] == "informal"


@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_point_that_is_left_out_is_not_covered(reply, place):
    points = reply(email(PARTS[:place] + PARTS[place + 1 :]), prompt=PROMPT)["task"]["points"]
    assert [point["status"] == "covered" for point in points] == [n != place for n in range(3)]


def test_one_sentence_may_cover_every_point(reply):
    text = "we meet in the park near the lake and we start at two o'clock and please bring a cake"
    assert {point["status"] for point in reply(text, prompt=PROMPT)["task"]["points"]} == {
        "covered"
    }


def test_a_real_answer_beats_a_near_miss(reply):
    real, near = (reply(text, prompt=PROMPT) for text in (email(PARTS), NEAR_MISS))
    assert real["coherence"]["relevance"] > near["coherence"]["relevance"]
    assert real["flags"] == []


@pytest.mark.parametrize(
    ("point", "text"),
    [
        ("Say where your sister works", "Dear Sam, my sister work in a bakery near the station."),
        ("Say where your father works", "My father works in a hospital."),
        ("Say what your brother studies", "My brother studies law."),
    ],
)
def test_an_answer_in_the_points_own_words_covers_it(reply, point, text):
    points = reply(f"{text} Please visit us soon.", points=[point, "invite your friend"])
    assert points["task"]["points"][0]["status"] == "covered"


@pytest.mark.xfail(strict=True, reason="Nothing in the account says that it explains the noise.")
def test_a_beginners_account_explains_what_happened(reply):
    task = reply(
        "hello mister im sory for noise yesterday. my brother have birthday and we listen music "
        "very loud. many people is come to my house and dance. i can wash you car in sunday if you "
        "want",
        prompt="Write to your neighbour. Apologise for the noise last night, explain what happened "
        "and offer to do something in return.",
    )["task"]
    assert task["points"][1]["status"] != "missing"


def test_an_essay_makes_the_points_that_any_essay_task_has(reply):
    points = ["give your opinion", "give reasons for it", "end with a conclusion"]
    found = reply(essay("advanced"), points=points)["task"]["points"]
    assert [point["status"] for point in found] == ["covered"] * 3


def test_a_task_needs_a_prompt_or_points_or_a_word_range(reply):
    text = email(PARTS)
    assert reply(text)["task"] is reply(text, prompt=" ")["task"] is None
    assert reply(text, word_range=[100, None])["task"] == {
        "points": [],
        "word_range": {"fewest": 100, "most": None, "met": False},
        "register": None,
    }
    given = reply(text, points=["say where we meet", "?"])
    assert [point["text"] for point in given["task"]["points"]] == ["say where we meet", "?"]
    assert given["coherence"]["relevance"] is None


@pytest.mark.parametrize("point", ["describe your grandfather", "give the price of the tickets"])
def test_a_missing_point_has_no_evidence(reply, point):
    [found] = reply(email(PARTS), points=[point])["task"]["points"]
    assert found == {"text": point, "status": "missing", "evidence": []}
