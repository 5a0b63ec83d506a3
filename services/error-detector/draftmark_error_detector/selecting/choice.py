"""The corrections to show for one sentence: by rule, by the selector, and as a last resort."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from draftmark_analysis.encoders.reader import Parse
from draftmark_analysis.resources.lexicon import Lexicon, in_case_of
from draftmark_error_detector.edits import Edit
from draftmark_error_detector.explaining.case import Case, Explanation, because
from draftmark_error_detector.explaining.explain import explain
from draftmark_error_detector.explaining.word_lists import COLLECTIVE_NOUNS, UNCOUNTABLE
from draftmark_error_detector.grammar.rule_files import topics
from draftmark_error_detector.proposing.candidates import Candidate
from draftmark_error_detector.proposing.corrector import Corrections
from draftmark_error_detector.proposing.sounds import article_before
from draftmark_error_detector.selecting.alternatives import interchangeable
from draftmark_error_detector.selecting.misreadings import is_misreading
from draftmark_error_detector.selecting.rule_features import precision_of
from draftmark_error_detector.selecting.wholeness import broken_by, leaves_a_fragment

# A rule's fix is whole, so the editor's must be this much surer to take its place.
_RULES_LEAD = 0.2
# A confidence is the chance that an annotator makes the very same edit. Above this, every fix of
# a certain topic in the dev essays was right (model-labelled).
_LEAST_IF_CERTAIN = 0.3
# In the dev essays, a respelling past both of these is the word meant less than half the time.
_UNSURE, _STILL_DOUBTED = 0.6, 0.6
# So is one that is this unsure, and gives a word with so few uses in the background.
_VERY_UNSURE, _RARE = 0.5, 100
_DOUBLE = re.compile(r"(.)\1")
_DEMANDS = re.compile(
    r"\b(?:vital|essential|imperative|(?:insist|demand|request|recommend)(?:s|ed)?) that\b"
)


class Confidences(NamedTuple):
    candidates: Sequence[float]
    matches: Sequence[float]


class Choice(NamedTuple):
    edit: Edit
    alternatives: tuple[Edit, ...]
    why: Explanation
    confidence: float
    source: str


def choose(
    corrections: Corrections,
    confidences: Confidences,
    least_confidence: float,
    rule_precision: Mapping[str, float],
    lexicon: Lexicon,
) -> list[Choice]:
    """None of them clash, and together they leave no new fault."""
    passes = corrections.passes
    words = passes.first.words

    # The editor may make a rule's fix and the change that must go with it.
    extended = {
        part
        for one, confidence in zip(passes.candidates, confidences.candidates, strict=True)
        if confidence >= least_confidence
        and len(one.parts) > 1
        and all(m.edit in one.parts for m in corrections.matches if m.edit.clashes(one.edit))
        for part in one.parts
    }
    offered = [
        Choice(edit, alternatives, why, confidence, "grammar")
        for (rule, edit, alternatives, why, _), confidence in zip(
            corrections.matches, confidences.matches, strict=True
        )
        if (
            confidence >= (_LEAST_IF_CERTAIN if topics()[rule].is_certain else least_confidence)
            or _mends_an_invented_form(why)
        )
        and edit not in extended
        and not _is_subjunctive(why, edit, words)
    ]
    ruled = bool(offered)
    guesses = {one.edit for one in passes.candidates if _is_a_guess(one, words, lexicon)}
    for at, (one, confidence) in enumerate(
        zip(passes.candidates, confidences.candidates, strict=True)
    ):
        why = corrections.reasons[at]
        if (ruled and corrections.redundant[at]) or leaves_a_fragment(
            why, one.edit, corrections.parse
        ):
            continue
        is_optional = _agrees_either_way(why, one.edit, corrections.parse) or _is_subjunctive(
            why, one.edit, words
        )
        if confidence >= least_confidence and not is_optional and one.edit not in guesses:
            alternatives = interchangeable(one.edit, one.alternatives)
            offered.append(Choice(one.edit, alternatives, why, confidence, one.source))
    offered.sort(key=lambda choice: -choice.confidence - _RULES_LEAD * (choice.source == "grammar"))

    def misreads(choice: Choice, chosen: Sequence[Choice]) -> bool:
        others = [other.edit for other in chosen if other is not choice]
        case = Case(words, choice.edit, others, corrections.parse, lexicon)
        return is_misreading(choice.why, case)

    while broken := _broken(words, chosen := _without_clashes(offered)) or [
        choice for choice in chosen if misreads(choice, chosen)
    ]:
        offered.remove(min(broken, key=lambda choice: choice.confidence))
    for fallback in passes.fallbacks:
        others = [choice.edit for choice in chosen]
        if fallback.edit not in guesses and not any(map(fallback.edit.clashes, others)):
            evidence = fallback.steps[0].evidence
            if evidence.word_rule and fallback.edit in broken_by(words, [*others, fallback.edit]):
                continue
            confidence = (
                precision_of(rule, rule_precision)
                if (rule := evidence.word_rule)
                else evidence.speller
            )
            why = explain(fallback.edit, words, others, corrections.parse, lexicon)
            choice = Choice(fallback.edit, (), why, confidence, fallback.source)
            if not misreads(choice, chosen):
                chosen.append(choice)
    return chosen + list(_articles_to_match(words, chosen))


def with_apostrophes(
    chosen: Sequence[Choice], apostrophes: Sequence[Edit], confidence: float
) -> list[Choice]:
    """`chosen` was made with the apostrophes already in, so it may include some of them."""
    result = list(chosen)
    for apostrophe in apostrophes:
        edit = apostrophe
        if over := next((choice for choice in result if edit.clashes(choice.edit)), None):
            if over.why.category != "capitalisation" or len(over.edit.words) > 1:
                continue
            result.remove(over)
            edit = over.edit
        why = because("apostrophe", "apostrophe.short_form", fix=edit.words[0])
        result.append(Choice(edit, (), why, confidence, "word_rule"))
    return result


def _is_a_guess(candidate: Candidate, words: Sequence[str], lexicon: Lexicon) -> bool:
    """An unsure respelling that gives a rare word, or that the editor still doubts once made."""
    evidence = candidate.steps[0].evidence
    if len(candidate.steps) > 1 or evidence.source != "speller" or evidence.speller >= _UNSURE:
        return False
    typed, fix = words[candidate.edit.start].lower(), " ".join(candidate.edit.words).lower()
    only_doubles = _DOUBLE.sub(r"\1", typed) == _DOUBLE.sub(r"\1", fix)
    is_rare = lexicon.counts.get(fix, _RARE) < _RARE and not only_doubles
    return candidate.left_inside >= _STILL_DOUBTED or (is_rare and evidence.speller < _VERY_UNSURE)


def _mends_an_invented_form(why: Explanation) -> bool:
    """ "Neatlier" is no word, so it keeps its correction as a misspelling does."""
    return why.message_id == "grammar.invented_comparative" and why.args["word"].endswith("lier")


def _is_subjunctive(why: Explanation, edit: Edit, words: Sequence[str]) -> bool:
    """ "It is vital that he attend" needs no -s."""
    if why.category != "verb_agreement" or not "".join(edit.words).endswith("s"):
        return False
    return bool(_DEMANDS.search(" ".join(words[max(0, edit.start - 6) : edit.start])))


def _agrees_either_way(why: Explanation, edit: Edit, parse: Parse) -> bool:
    """Both "the staff was" and "the staff were" are right."""
    if why.category != "verb_agreement" or edit.start == edit.end:
        return False
    verb = parse.node_of(edit.start)
    is_helper = parse.nodes[verb].relation in ("aux", "aux:pass", "cop")
    return any(
        node.relation.startswith("nsubj") and node.word.lower() in COLLECTIVE_NOUNS
        for node in parse.dependants(parse.nodes[verb].head if is_helper else verb)
    )


def _articles_to_match(words: Sequence[str], chosen: Sequence[Choice]) -> Iterator[Choice]:
    """The sound of a misspelt word is known only once it is mended: "a elefant"."""
    for choice in chosen:
        start, _, new = choice.edit
        if (
            choice.why.category != "spelling"
            or not start
            or words[start - 1].lower() not in ("a", "an")
        ):
            continue
        article = article_before(new[0])
        edit = Edit(start - 1, start, (in_case_of(words[start - 1][0], article or ""),))
        is_free = not any(edit.clashes(other.edit) for other in chosen)
        if (
            article not in (None, words[start - 1].lower())
            and is_free
            and new[0] not in UNCOUNTABLE
        ):
            why = Explanation("article", f"article.{article}", {"next": new[0]}, "a-or-an")
            yield Choice(edit, (), why, choice.confidence, "word_rule")


def _without_clashes(offered: Sequence[Choice]) -> list[Choice]:
    chosen: list[Choice] = []
    for choice in offered:
        if not any(choice.edit.clashes(other.edit) for other in chosen):
            chosen.append(choice)
    return chosen


def _broken(words: Sequence[str], chosen: Sequence[Choice]) -> list[Choice]:
    """A rule's fix is whole, so the blame goes to the edits beside it."""
    edits = broken_by(words, [choice.edit for choice in chosen])
    return [choice for choice in chosen if choice.edit in edits and choice.source != "grammar"]
