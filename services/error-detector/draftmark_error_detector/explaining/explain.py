"""Try each kind of explanation in turn, the most particular first."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from draftmark_analysis.encoders.reader import Parse
from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_error_detector.edits import Edit
from draftmark_error_detector.explaining import clauses, nouns, verbs, wording, writing
from draftmark_error_detector.explaining.case import Case, Explanation
from draftmark_error_detector.explaining.prepositions import prepositions
from draftmark_error_detector.explaining.pronouns import pronouns, there_is
from draftmark_error_detector.explaining.punctuation import punctuation
from draftmark_error_detector.explaining.questions import questions
from draftmark_error_detector.explaining.verb_patterns import verb_patterns
from draftmark_error_detector.explaining.word_choice import choice

_EXPLAINERS = (
    writing.capitals,
    writing.sound_alikes,
    writing.spaces,
    writing.apostrophes,
    punctuation,
    clauses.invented_comparisons,
    writing.not_a_word,
    questions,
    there_is,
    clauses.negatives,
    clauses.comparisons,
    wording.ago,
    wording.order,
    wording.repetition,
    clauses.forms_of_be,
    nouns.quantifiers,
    nouns.articles,
    verb_patterns,
    verbs.verbs,
    nouns.number,
    nouns.determiners,
    wording.links,
    prepositions,
    pronouns,
    writing.homophones,
    choice,
    wording.word_form,
)


def explain(
    edit: Edit, words: Sequence[str], others: Sequence[Edit], parse: Parse, lexicon: Lexicon
) -> Explanation:
    case = Case(words, edit, others, parse, lexicon)
    found = _explained(case)
    if found or len(parts := list(_parts(case))) < 2:
        return found or wording.anything_else(case)
    # Several changes in one. The first that has a rule speaks for them all.
    reasons = [
        _explained(Case(words, part, [*others, *parts[:at], *parts[at + 1 :]], parse, lexicon))
        for at, part in enumerate(parts)
    ]
    # A verb's ending that follows from an earlier change is not the error.
    causes = (
        why
        for at, why in enumerate(reasons)
        if why and why.lesson and not (at and why.category == "verb_agreement")
    )
    if ruled := next(causes, None):
        return ruled
    if misspelt := next((why for why in reasons if why and why.category == "spelling"), None):
        return misspelt
    category = next((why.category for why in reasons if why), "word_choice")
    return case.because(category, "together", phrase=case.phrase(case.new[:1] == ("-",), 0))


def _explained(case: Case) -> Explanation | None:
    return next(filter(None, (explainer(case) for explainer in _EXPLAINERS)), None)


def _parts(case: Case) -> Iterator[Edit]:
    """The edit, cut at the words that it keeps or only inflects."""
    old, new = (
        [case.lemma(word.removesuffix("n't"))[:3] for word in side] for side in (case.old, case.new)
    )
    for _, start, end, first, last in SequenceMatcher(None, old, new, False).get_opcodes():
        words, at = case.edit.words[first:last], case.start + start
        if end > start and words and words[0][0].isalnum() != case.old[start][0].isalnum():
            yield Edit(at, at, words[:1])
            yield Edit(at, at + end - start, words[1:])
        elif end - start == len(words):
            pairs = enumerate(zip(case.old[start:end], words, strict=True), at)
            yield from (Edit(p, p + 1, (now,)) for p, (was, now) in pairs if was != now.lower())
        else:
            yield Edit(at, at + end - start, words)
