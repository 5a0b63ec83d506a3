"""Bands and reasons agree with the findings and notes beside them."""

import pytest

from draftmark_contract.api import Feedback, FeedbackRequest
from draftmark_contract.categories import CATEGORIES
from draftmark_contract.levels import band_of
from draftmark_gateway.reconcile import reconcile

SAID = {"message": "", "message_id": ""}


def finding(category, start=0, text="word"):
    fixed = {"suggestions": ["x"], "hint": "", "hint_id": "", "confidence": 0.9, "source": ""}
    place = {"start": start, "end": start + len(text), "text": text, "priority": start}
    return SAID | fixed | place | {"category": category}


def reason(message_id, *starts):
    evidence = [{"start": start, "end": start + 4} for start in starts]
    return SAID | {"kind": message_id.split(".")[0], "message_id": message_id, "evidence": evidence}


def reconciled(scores=(), reasons=(), asked=None, **parts):
    """Each sentence is 100 characters long, and the text has 60 words."""
    sentences = [
        {"start": 100 * at, "end": 100 * at + 99, "score": score, "band": band_of(score)}
        for at, score in enumerate(scores)
    ]
    score = {"value": 40, "cefr": "B1", "cefr_range": ("B1", "B1"), "fce_mark": 20}
    feedback = Feedback(
        **{"status": "complete", "parts": {}, "unavailable": [], "models": {}},
        **{"text": "-", "offsets": "codepoint", "word_count": 60},
        sentences=sentences,
        score=score | {"reasons": list(reasons)},
        **parts,
    )
    reconcile(feedback, FeedbackRequest(text="-", **(asked or {})))
    assert all(one.band == band_of(one.score) for one in feedback.sentences)
    return feedback


def ids(feedback):
    return [one.message_id for one in feedback.score.reasons]


@pytest.mark.parametrize(
    ("categories", "band"),
    [
        ([], "excellent"),
        (["punctuation"], "acceptable"),
        (["a_newer_category"], "acceptable"),
        (["verb_agreement"], "weak"),
        (["verb_agreement", "spelling", "article"], "poor"),
    ],
)
def test_findings_cap_the_band_of_their_sentence_alone(categories, band):
    errors = [finding(name, 100 + 10 * at) for at, name in enumerate(categories)]
    feedback = reconciled([0.9] * 3, errors=errors)
    assert [one.band for one in feedback.sentences] == ["excellent", band, "excellent"]


def test_a_suspect_bars_praise():
    suspects = [{"start": 0, "end": 4, "text": "word", "confidence": 0.7}]
    feedback = reconciled([0.9, 0.9], errors=[], suspects=suspects)
    assert [one.band for one in feedback.sentences] == ["acceptable", "excellent"]


def test_a_sentence_with_a_note_is_not_excellent():
    note = SAID | {"kind": "register", "start": 0, "end": 4, "text": "asap"}
    bands = [one.band for one in reconciled([0.9, 0.9], notes=[note]).sentences]
    assert bands == ["good", "excellent"]


def test_a_low_band_needs_something_marked_unless_it_may_be_hidden():
    assert reconciled([0.1], errors=[]).sentences[0].band == "acceptable"
    assert reconciled([0.1]).sentences[0].band == "poor"
    skipping = {"skip_categories": ["spelling"]}
    assert reconciled([0.1], errors=[], asked=skipping).sentences[0].band == "poor"


def test_no_error_is_blamed_above_no_findings():
    guesses = [reason("work_on.spelling", 0), reason("work_on.variety", 10)]
    assert ids(reconciled(reasons=guesses, errors=[])) == ["work_on.variety"]
    assert ids(reconciled(reasons=guesses)) == ["work_on.spelling", "work_on.variety"]


def test_the_commonest_kinds_of_error_are_named_with_their_places():
    kinds = ["spelling", "article", "article", "pronoun", "spelling", "article"]
    feedback = reconciled(errors=[finding(name, 10 * at) for at, name in enumerate(kinds)])
    articles, spelling = feedback.score.reasons
    assert (articles.message_id, spelling.args) == ("work_on.article", {"words": "word"})
    assert [span.start for span in articles.evidence] == [10, 20, 50]


def test_errors_of_no_one_kind_are_still_mentioned():
    errors = [finding("article"), finding("pronoun", 10)]
    assert ids(reconciled(errors=errors)) == ["work_on.accuracy"]


@pytest.mark.parametrize("category", sorted(set(CATEGORIES) - {"variety"}))
def test_every_category_has_its_advice(category):
    errors = [finding(category), finding(category, 10)]
    assert ids(reconciled(errors=errors)) == [f"work_on.{category}"]


@pytest.mark.parametrize(
    ("strength", "category", "start", "stands"),
    [
        ("spelling", "spelling", 50, False),
        ("spelling", "article", 50, True),
        ("spelling", "article", 2, False),
        ("accuracy", "article", 50, False),
        ("punctuation", "capitalisation", 50, False),
        ("vocabulary", "collocation", 50, False),
    ],
)
def test_praise_that_a_finding_contradicts_is_dropped(strength, category, start, stands):
    praise = [reason(f"strength.{strength}", 0)]
    assert bool(ids(reconciled(reasons=praise, errors=[finding(category, start)]))) == stands


def test_praise_that_a_note_contradicts_is_dropped():
    praise = [reason("strength.syntax", 0), reason("strength.spelling", 10)]
    note = SAID | {"kind": "linker", "start": 50, "end": 54, "text": "word"}
    assert ids(reconciled(reasons=praise, notes=[note])) == ["strength.spelling"]


@pytest.mark.parametrize(("fewest", "told"), [(None, False), (60, False), (80, True)])
def test_only_an_answer_below_the_tasks_range_is_told_to_write_more(fewest, told):
    task = {"points": [], "word_range": {"fewest": fewest, "most": 100, "met": not told}}
    for feedback in (reconciled(task=task), reconciled(asked={"word_range": (fewest, 100)})):
        assert [one.args for one in feedback.score.reasons] == [{"fewest": "80"}] * told
