"""The features from which a small model decides which uncorrected words are probably wrong."""

from collections.abc import Sequence

from draftmark_analysis.encoders.edit_tags import DELETE, SPELL
from draftmark_analysis.encoders.editor import INSERT
from draftmark_error_detector.edits import Edit
from draftmark_error_detector.proposing.corrector import Corrections
from draftmark_error_detector.selecting.feature_scaling import scaled_names

_WORTH_JUDGING = 0.2
_CLASSES = ("NOUN", "VERB", "ADJ", "ADV", "ADP", "DET", "PRON", "AUX", "PROPN", "PUNCT", "CCONJ")
_TAGS = (INSERT, DELETE, SPELL)
_SIDES = ("on the left", "here", "on the right")
SUSPICION_FEATURES = scaled_names(
    [
        *(f"wrong {side}" for side in _SIDES),
        *(f"still wrong {side}" for side in _SIDES),
        "wrong in both passes",
        "more wrong than its neighbours",
        *(f"proposed {side}" for side in _SIDES),
        "corrected on the left",
        "corrected on the right",
        "corrected nearby",
        *(f"tag {tag}" for tag in _TAGS),
        "any tag",
        "wrong in the sentence",
        "at the start",
        "sentence length",
        *(f"class {name}" for name in _CLASSES),
    ]
)


def suspicion_features(
    corrections: Corrections, confidences: Sequence[float], shown: Sequence[Edit]
) -> dict[int, list[float]]:
    """A row for each place that may be wrong and that no shown correction covers."""
    passes = corrections.passes
    count = len(passes.first.words)
    # Each list has a spare place at either end, so that every word has two neighbours.
    before = [0.0, *passes.first.wrong.tolist(), 0.0]
    after = [0.0, *_wrong_after(corrections), 0.0]
    corrected, proposed = [0.0] * (count + 3), [0.0] * (count + 3)
    for edit in shown:
        for at in _places(edit):
            corrected[at] = 1
    for candidate, confidence in zip(passes.candidates, confidences, strict=True):
        for at in _places(candidate.edit):
            proposed[at] = max(proposed[at], confidence)
    usual = sum(before) / len(before)
    rows = {}
    for place in range(count):
        at = place + 1
        if corrected[at] or (before[at] < _WORTH_JUDGING and after[at] < _WORTH_JUDGING):
            continue
        options = [option for option in passes.first.options if option.place == place]
        word_class = corrections.parse.nodes[corrections.parse.node_of(place)].word_class
        rows[place] = [
            *before[at - 1 : at + 2],
            *after[at - 1 : at + 2],
            (before[at] + (after[at] if after[at] >= 0 else before[at])) / 2,
            before[at] - max(before[at - 1], before[at + 1]),
            *proposed[at - 1 : at + 2],
            corrected[at - 1],
            corrected[at + 1],
            sum(corrected[max(0, at - 3) : at + 4]),
            *(sum(o.probability for o in options if o.tag == tag) for tag in _TAGS),
            sum(option.probability for option in options),
            usual,
            place == 0,
            count,
            *(word_class == name for name in _CLASSES),
        ]
    return rows


def _places(edit: Edit) -> range:
    return range(edit.start + 1, max(edit.end, edit.start + 1) + 1)


def _wrong_after(corrections: Corrections) -> list[float]:
    """The second pass's error probability for each original word; -1 where the first changed it."""
    passes = corrections.passes
    after: list[float] = passes.second.wrong.tolist()
    for candidate in passes.candidates:
        if not candidate.steps[-1].second_pass:
            start, end, words = candidate.edit
            after[start : start + len(words)] = [-1.0] * (end - start)
    return after
