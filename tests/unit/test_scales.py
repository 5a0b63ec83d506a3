import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from draftmark_analysis.text.segmentation import segment
from draftmark_contract.levels import LEVELS, band_of, level_of
from draftmark_script_scorer.custom_scale import CustomScale, fit_scale, named_outputs
from draftmark_script_scorer.originality import originality
from draftmark_script_scorer.scales import score_of, target_of

MARGIN = 9


def test_cut_points():
    assert [level_of(value) for value in (0, 19.99, 20, 35, 50, 65, 80, 100)] == [
        "A1",
        *LEVELS,
        "C2",
    ]
    assert [band_of(score) for score in (0, 0.2, 0.4613, 0.6, 1)] == [
        "poor",
        "weak",
        "acceptable",
        "good",
        "excellent",
    ]


@given(st.floats(-30, 130), st.floats(-20, 60), st.floats(-1, 7))
def test_level_mark_and_traits_tell_one_story(level, mark, trait):
    score = score_of(level, mark, [trait] * 6, MARGIN)
    assert 0 < score.value < score_of(level + 1, mark, [trait] * 6, MARGIN).value < 100
    assert score.cefr_range[0] <= score.cefr <= score.cefr_range[1]
    assert 1 <= score.fce_mark <= 40
    if score.cefr >= "C1":
        assert score.fce_mark >= 24 and score.traits["grammar"] >= 3
    if score.cefr == "A1":
        assert score.fce_mark < 24


@pytest.mark.parametrize(
    ("value", "met", "fraction"),
    [(3, False, 0), (35, False, 0.4), (50, True, 0.6), (57.5, True, 0.8), (90, True, 1)],
)
def test_target(value, met, fraction):
    target = target_of(value, "B2")
    assert (target.met, target.fraction) == (met, approx(fraction))


def test_repeated_and_copied_sentences_are_not_the_learners_work():
    task, written = "Describe a place that you know well.", "My village has one small shop."
    work = originality(segment(f"{task} {written} {written} It sells bread."), segment(task))
    assert [sentence.words[0] for sentence in work.sentences] == ["My", "It"]
    assert (work.copied_share, work.repeated_share) == (approx(7 / 22), approx(6 / 22))


def test_a_fitted_scale_recovers_a_line_and_keeps_to_its_range():
    values = np.linspace(20, 80, 40)
    scale, predicted = fit_scale(
        "ours", [{"value": value} for value in values], values / 4, (0, 20)
    )
    assert predicted == approx(values / 4, abs=0.1)
    assert [scale.mark({"value": value}).value for value in (50, 99)] == [approx(12.5), 20]


def test_a_scale_saved_in_format_1_opens(tmp_path):
    path = tmp_path / "scale.json"
    path.write_text(
        '{"format": 1, "name": "Year 9", "min": 0, "max": 20, "intercept": 1, '
        '"weights": {"value": 0.1, "fce_mark": 1, '
        '"cohesion": 1, "syntax": 1, "vocabulary": 1, "phraseology": 1, "grammar": 1, '
        '"conventions": 1, "error_rate": -10, "log_words": 0}}'
    )
    score = score_of(50, 20, [3] * 6, MARGIN).model_copy(update={"fce_mark": 0})
    outputs = named_outputs(score, error_rate=0.5, words=100)
    assert CustomScale.load(path).mark(outputs).value == approx(1 + 5 + 18 - 5)
