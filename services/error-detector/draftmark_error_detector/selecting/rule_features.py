"""The features from which a small model judges a grammar rule's match."""

from collections.abc import Mapping
from typing import NamedTuple

from draftmark_error_detector.edits import Edit
from draftmark_error_detector.proposing.corrector import Corrections
from draftmark_error_detector.selecting.feature_scaling import scaled_names

# The key in `rule_precision` for a rule that has not been measured.
ANY_RULE = "any rule"


class MatchFeatures(NamedTuple):
    rule_precision: float
    same_from_editor: float
    rival: float
    wrong_here: float
    left_here: float
    left_beside: float
    gain: float
    loss: float
    wrong_elsewhere: float
    sentence_length: int
    words_changed: int


MATCH_FEATURES = scaled_names(MatchFeatures._fields)


def precision_of(rule: str, rule_precision: Mapping[str, float]) -> float:
    return rule_precision.get(rule, rule_precision[ANY_RULE])


def match_features(
    corrections: Corrections, rule_precision: Mapping[str, float]
) -> list[MatchFeatures]:
    """A row for each match."""
    before, after = corrections.passes.first.wrong, corrections.after_rules
    candidates = corrections.passes.candidates
    rows, shift = [], 0
    for rule, edit, *_ in corrections.matches:
        landed = Edit(edit.start + shift, edit.end + shift + edit.growth, ())
        shift += edit.growth
        was, left = (
            wrong[max(0, at.start - 2) : at.end + 3]
            for wrong, at in ((before, edit), (after, landed))
        )
        rivals = (c for c in candidates if c.edit != edit and c.edit.clashes(edit))
        rows.append(
            MatchFeatures(
                rule_precision=precision_of(rule, rule_precision),
                same_from_editor=max((c.strength for c in candidates if c.edit == edit), default=0),
                rival=max((rival.strength for rival in rivals), default=0),
                wrong_here=float(before[edit.start : edit.end + 1].max()),
                left_here=float(after[landed.start : max(landed.end, landed.start + 1)].max()),
                left_beside=float(left.max()),
                gain=max(0, float(was.sum() - left.sum())),
                loss=max(0, float(left.sum() - was.sum())),
                wrong_elsewhere=float(after.sum() - left.sum()) / len(after),
                sentence_length=len(before),
                words_changed=edit.end - edit.start,
            )
        )
    return rows
