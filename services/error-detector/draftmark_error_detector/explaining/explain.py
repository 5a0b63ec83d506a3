"""Try each kind of explanation in turn, the most particular first."""

from collections.abc import Sequence

from draftmark_analysis.encoders.reader import Parse
from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_error_detector.edits import Edit
from draftmark_error_detector.explaining import nouns, verbs, wording, writing
from draftmark_error_detector.explaining.case import Case, Explanation
from draftmark_error_detector.proposing.candidates import Candidate

_EXPLAINERS = (
    writing.capitals,
    writing.sound_alikes,
    writing.spaces,
    writing.apostrophes,
    writing.punctuation,
    writing.not_a_word,
    wording.order,
    wording.repetition,
    nouns.articles,
    verbs.verbs,
    nouns.number,
    nouns.determiners,
    wording.prepositions,
    wording.pronouns_and_links,
    wording.word_form,
)


def explain(
    candidate: Candidate,
    words: Sequence[str],
    others: Sequence[Edit],
    parse: Parse,
    lexicon: Lexicon,
) -> Explanation:
    case = Case(words, candidate.edit, others, parse, lexicon)
    if found := _explained(case):
        return found
    if len(case.old) + len(case.new) > 2 and len(candidate.steps) > 1 and case.old and case.new:
        # Several edits in one. The category is that of the part that the editor is surest of.
        parts = zip(candidate.parts, candidate.steps, strict=False)
        surest = max(parts, key=lambda part: part[1].evidence.strength, default=None)
        alone = _explained(Case(words, surest[0], others, parse, lexicon)) if surest else None
        category = alone.category if alone else "word_choice"
        return case.because(category, "together", phrase=case.phrase(0, 0))
    return wording.anything_else(case)


def _explained(case: Case) -> Explanation | None:
    return next(filter(None, (explainer(case) for explainer in _EXPLAINERS)), None)
