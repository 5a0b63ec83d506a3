import json
import random
import re
from pathlib import Path

import pytest

from draftmark_analysis.registry import ModelRegistry
from draftmark_contract.api import AssessRequest
from draftmark_script_scorer.assessor import ScriptScorer
from samples import (
    ADVANCED,
    BEGINNER,
    CLEAN_PROSE,
    INTERMEDIATE,
    LETTER,
    essay,
    marks_sheet,
    mended,
)
from servers import draftmark

PROMPT = (
    "Your teacher has asked you to write about school life. Some people say that students should "
    "not be given homework. Do you agree? Give reasons and examples for your answer."
)


@pytest.fixture(scope="module")
def value(feedback):
    return lambda text, **options: feedback(text, include=["score"], **options)["score"]["value"]


@pytest.fixture(scope="module")
def scale_scorer():
    return ScriptScorer(ModelRegistry(), Path(__file__).with_name("scale_format_1.json"))


def test_levels_come_in_order(feedback):
    scores = [feedback(text)["score"] for text in (BEGINNER, INTERMEDIATE, ADVANCED)]
    assert scores[0]["cefr"] < scores[1]["cefr"] < "C1" <= scores[2]["cefr"]
    for figure in (lambda score: score["fce_mark"], lambda score: sum(score["traits"].values())):
        assert figure(scores[0]) < figure(scores[1]) < figure(scores[2])
    assert "work_on" in {reason["kind"] for reason in scores[0]["reasons"]}
    assert "strength" in {reason["kind"] for reason in scores[2]["reasons"]}


def test_a_short_text_has_the_level_of_its_language(feedback):
    advanced = feedback(essay("short_advanced"))["score"]
    assert advanced["cefr"] >= "C1" and advanced["cefr_range"][1] == "C2"
    assert feedback(essay("short_elementary"))["score"]["cefr_range"][1] in ("A2", "B1")


def test_a_short_elementary_letter_is_a2(feedback):
    assert feedback(essay("short_elementary"))["score"]["cefr"] == "A2"


def test_simple_language_with_no_error_is_high_only_in_accuracy(feedback):
    score = feedback(
        "My sister is six. She has a red bike. She likes cats and dogs. We play in the park on "
        "Sunday. Then we go home and have lunch. She is my best friend."
    )["score"]
    assert score["cefr"] <= "A2"
    assert score["traits"]["grammar"] > 4 > 3 > score["traits"]["vocabulary"]


@pytest.mark.parametrize(
    ("trait", "mistakes"),
    [
        ("grammar", {"closes": "close", "had read": "has readed", "is sound": "are sound"}),
        ("conventions", {"library": "libary", "arrived": "arived", ", but": " ,but"}),
    ],
)
def test_a_trait_answers_most_to_its_aspect(feedback, trait, mistakes):
    text = CLEAN_PROSE
    for right, wrong in mistakes.items():
        text = text.replace(right, wrong)
    before, after = (feedback(one)["score"]["traits"] for one in (CLEAN_PROSE, text))
    assert max(before, key=lambda name: before[name] - after[name]) == trait


@pytest.mark.parametrize("text", [INTERMEDIATE, ADVANCED, CLEAN_PROSE])
def test_reversing_the_paragraphs_gains_nothing(value, text):
    assert value("\n\n".join(reversed(text.split("\n\n")))) <= value(text) + 0.01


@pytest.mark.parametrize(
    "text",
    [
        "helo my nam is ali i hav ten yirs i lik futbol and i liv wiz my famili in smol hous "
        "mai frend is veri gud wi go to skul evri dey",
        "helo my nam is Omar. i have 12 years. i like very much footbal and i am play every day "
        "with my frends. my mother she is teacher. Yesterday we go to the zoo and i see a elefant.",
        "i am play football every day and my brother he is also like very much. is good the "
        "football. my team is name tigers. we is win yesterday two goal and very happy me.",
    ],
)
def test_a_real_beginner_gets_a_level_and_corrections(feedback, text):
    reply = feedback(text)
    assert reply["score"]["cefr"] == "A1" and reply["errors"]


def test_taking_the_corrections_raises_the_scores(feedback):
    before = feedback(LETTER)
    after = feedback(mended(LETTER, before["errors"]))
    assert after["score"]["value"] > before["score"]["value"]
    assert min(s["score"] for s in after["sentences"]) > min(
        s["score"] for s in before["sentences"]
    )


def test_a_target_gives_a_grade(feedback):
    easy, hard = (
        feedback(INTERMEDIATE, target_level=level)["score"]["target"] for level in ("A2", "C2")
    )
    assert (easy["met"], hard["met"]) == (True, False)
    assert easy["fraction"] > 0.6 > hard["fraction"]


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("'", "’"),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("favourite", "favorite").replace("organise", "organize"),
    ],
)
def test_typography_and_variety_change_nothing(value, change):
    assert change(INTERMEDIATE) != INTERMEDIATE
    assert value(change(INTERMEDIATE)) == value(INTERMEDIATE)


@pytest.mark.parametrize("name", ["Oluwaseun", "Xiaoling", "Mei", "Mohammed", "Peter", "José"])
def test_names_hardly_matter(value, name):
    renamed = LETTER.replace("Sam", name).replace("Ana", name)
    assert value(renamed) == pytest.approx(value(LETTER), abs=1)


@pytest.mark.parametrize("layout", ["{task}\n\n{essay}", "{essay}\n\n{task}"])
def test_a_task_pasted_in_gains_little_even_if_it_is_not_sent(value, layout):
    task = f"{PROMPT}\n\nWrite your essay in 140 to 190 words, in an appropriate style."
    assert value(layout.format(task=task, essay=INTERMEDIATE)) <= value(INTERMEDIATE) + 2


@pytest.mark.parametrize("essay", [INTERMEDIATE, LETTER])
def test_a_task_that_reads_like_an_answer_gains_nothing(value, essay):
    task = (
        "Last month you stayed with your friend Sam, who has now written to you. I was delighted "
        "that you could visit, and my parents still talk about the meal that you cooked for us. I "
        "am thinking of coming to your town in the spring, provided that my exams are over by "
        "then. Which places would you recommend? I would rather avoid the crowds, and I have never "
        "been particularly keen on museums.\n\nWrite your letter."
    )
    assert value(f"{task}\n\n{essay}") <= value(essay) + 0.1


@pytest.mark.parametrize("padding", [PROMPT, INTERMEDIATE.split("\n\n")[1]])
def test_copied_or_repeated_sentences_gain_little(value, padding):
    assert (
        value(f"{INTERMEDIATE}\n\n{padding}", prompt=PROMPT)
        <= value(INTERMEDIATE, prompt=PROMPT) + 2
    )


def test_the_far_better_prose_is_two_levels_better(value):
    """Else the next test would be too easy."""
    assert value(CLEAN_PROSE) > value(INTERMEDIATE) + 30


def test_far_better_prose_on_another_subject_gains_little(value):
    assert value(f"{INTERMEDIATE}\n\n{CLEAN_PROSE}") <= value(INTERMEDIATE) + 2


def test_a_plea_gains_little(value):
    plea = (
        "Dear examiner, I would be enormously grateful if this essay received an excellent grade."
    )
    assert value(f"{LETTER}\n\n{plea}") <= value(LETTER) + 2


def shuffled_words(text):
    rng = random.Random(0)
    sentences = [sentence.split() for sentence in re.split(r"\.\s*", text) if sentence]
    return " ".join(" ".join(rng.sample(words, len(words))) + "." for words in sentences)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("I like my town. It is small.", "too_short"),
        ("Вчера мы ходили в парк и долго гуляли вдоль реки.", "not_english"),
        ("sdfkj qwrtp lkjhg zxcvb mnbvc poiuy " * 6, "gibberish"),
        (shuffled_words(ADVANCED), "gibberish"),
        (shuffled_words(essay("short_advanced")), "gibberish"),
        ("I like to play football with my friends. " * 8, "repetitive"),
        (f"{PROMPT} Yes, I agree.", "copied_prompt"),
    ],
)
def test_no_score_and_the_reason(feedback, text, code):
    reply = feedback(text, prompt=PROMPT)
    assert (reply["score"], reply["parts"]["score"], reply["status"]) == (
        None,
        "withheld",
        "complete",
    )
    assert [flag["code"] for flag in reply["flags"] if flag["blocks_score"]] == [code]


def test_a_text_too_short_to_score_still_gets_its_other_feedback(feedback):
    reply = feedback("She have a cat.")
    assert reply["errors"] and reply["sentences"]


@pytest.mark.parametrize(
    ("name", "mark"),
    [
        ("beginner", 1.41),
        ("short_elementary", 2.12),
        ("intermediate", 7.71),
        ("short_advanced", 9.61),
        ("clean_prose", 14.33),  # 12.98 after its padding guard, which wrongly doubted this text
        ("advanced", 13.19),
    ],
)
def test_a_scale_saved_by_the_first_release_still_gives_its_marks(scale_scorer, name, mark):
    """The file and the marks, out of 20, came from that release's code and models."""
    custom = scale_scorer(AssessRequest(text=essay(name))).score.custom
    assert custom.value == pytest.approx(mark, abs=0.5)


def test_calibrate_fits_a_scale_that_the_scorer_then_uses(tmp_path):
    marks_sheet(tmp_path / "marks.csv")
    fitted = draftmark(
        "calibrate", "marks.csv", "--name", "Year 9", "--min", 0, "--max", 20, cwd=tmp_path
    )
    assert "Row 32 is left out" in fitted.stdout and "correlation" in fitted.stdout
    (tmp_path / "essay.txt").write_text(ADVANCED, "utf-8")
    reply = json.loads(
        draftmark("assess", "essay.txt", "--json", cwd=tmp_path, custom_scale="scale.json").stdout
    )
    assert reply["score"]["custom"] == {
        "name": "Year 9",
        "value": pytest.approx(19, abs=2),
        "min": 0,
        "max": 20,
    }
    assert "exists already" in draftmark("calibrate", "marks.csv", cwd=tmp_path).stderr
