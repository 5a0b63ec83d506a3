import pytest

from draftmark_analysis.registry import ModelRegistry
from draftmark_coherence.task.instructions import instructions_of
from draftmark_contract.api import MOST_POINTS, Options

LEXICON = ModelRegistry().lexicon
TWO = ["say where you are", "ask about the bus"]


def asked(prompt, **options):
    return instructions_of(Options(prompt=prompt, **options), LEXICON)


@pytest.mark.parametrize(
    "prompt",
    [
        "Write to Sam.\n- say where you are\n- ask about the bus\n\nWrite 25-35 words.",
        "Write to Sam.\r\n\uf0b7\tsay where you are;\r\n\uf0b7\task about the bus.",
        "Write to Sam: • say where you are • ask about the bus",
        "Write to Sam. 1) say where you are 2) ask about the bus (30 words)",
        "Write to Sam. In your email:\nsay where you are\nask about the bus\nWrite your email.",
        "Write to Sam. In it, say where you are and ask about the bus. Use a friendly tone.",
        "Write Sam a note of about 30 words, saying where you are and asking about the bus.",
        "Text Mr. Lee. Don’t forget to say where you are. Then ask about the bus.",
        "You are late for the match, and your friend Sam is waiting. Write to him and say where\n"
        "you are and ask about the bus.",
    ],
)
def test_points_are_found_however_they_are_laid_out(prompt):
    assert asked(prompt).points == TWO


@pytest.mark.parametrize(
    ("prompt", "points"),
    [
        ("Write a post. Say what it is and who made it.", ["Say what it is", "say who made it"]),
        (
            "Review a café. Mention the food, the service and the prices.",
            ["Mention the food", "mention the service", "mention the prices"],
        ),
        (
            "Write a note. Say when and where you fell, and give your name and address.",
            ["Say when and where you fell", "give your name and address"],
        ),
        ("Describe your town. Where is it? Is it old?", ["Where is it?", "Is it old?"]),
        ("Homework", []),
        ("Should cars be banned from city centres?", []),
        ("Write a story. It must begin with these words:\n\nNobody was there.\n\nGood luck.", []),
    ],
)
def test_prose_is_split_into_points_and_a_subject_is_none(prompt, points):
    assert asked(prompt).points == points


@pytest.mark.parametrize(
    ("prompt", "limits"),
    [
        ("Write 120–180 words.", (120, 180)),
        ("Write between 1,000 and 1,500 words.", (1000, 1500)),
        ("Write at least 250 words.", (250, None)),
        ("Write 25 words or more.", (25, None)),
        ("Do not write more than 80 words.", (None, 80)),
        ("Write no fewer than 50 words and no more than 90 words.", (50, 90)),
        ("Word limit: 110", (None, 110)),
        ("Write about a hundred words.", (80, 120)),
        ("Write a 200-word essay.", (160, 240)),
        ("Use these 5 words. You have 40 minutes.", None),
    ],
)
def test_word_range(prompt, limits):
    assert asked(prompt).word_range == limits


@pytest.mark.parametrize(
    ("prompt", "register"),
    [
        ("Write a letter to the manager about your friend's room.", "formal"),
        ("Write an email to your friend about the hotel manager.", "informal"),
        ("Write an email to your school friend.", "informal"),
        ("Write an informal email to your boss.", "informal"),
        ("Write an essay about your best friend.", "formal"),
        ("Write an email to your teacher.", "neutral"),
        ("Write a story about a bank manager.", "neutral"),
        ("My best friend", None),
        ("Answer one of these questions. Write an essay, or write to a friend.", None),
    ],
)
def test_register_follows_the_reader_and_the_kind_of_text(prompt, register):
    assert asked(prompt).register == register


def test_options_take_the_place_of_what_the_prompt_says():
    prompt = "Write 30-40 words. Say who you are and ask a question."
    given = asked(prompt, points=TWO, word_range=(None, 9))
    assert (given.points, given.word_range) == (TWO, (None, 9))
    nothing = asked(prompt, points=[], word_range=(None, None))
    assert (nothing.points, nothing.word_range) == ([], None)


@pytest.mark.parametrize(
    "unit", ["say a{}, ", "- b{}\n", "'a{} ", "as a {}, ", "write to {} ", "{} "]
)
def test_the_longest_prompt_gives_no_more_points_than_a_request_may_have(unit):
    prompt = "".join(unit.format(n) for n in range(4000))[:10_000]
    assert len(asked(prompt).points) <= MOST_POINTS
