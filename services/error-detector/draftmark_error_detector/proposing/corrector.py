"""A sentence's candidate corrections, with what the selector needs to judge each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, islice, repeat

import numpy as np
from numpy.typing import NDArray

from draftmark_analysis.encoders.editor import Review
from draftmark_analysis.encoders.reader import Parse
from draftmark_analysis.predictor import Predictor
from draftmark_analysis.registry import ModelRegistry
from draftmark_analysis.resources.ngram_counts import Familiarity
from draftmark_analysis.sentence_cache import Words
from draftmark_error_detector.edits import Edit
from draftmark_error_detector.explaining.case import Case, Explanation, because
from draftmark_error_detector.explaining.explain import explain
from draftmark_error_detector.explaining.verbs import complement
from draftmark_error_detector.explaining.writing import sound_alikes
from draftmark_error_detector.grammar.checker import GrammarRules, RuleMatch
from draftmark_error_detector.proposing.candidates import (
    Candidate,
    FirstPass,
    Passes,
    first_pass,
    second_pass,
)
from draftmark_error_detector.proposing.dictionary_check import checked
from draftmark_error_detector.proposing.homophones import Homophones
from draftmark_error_detector.proposing.proposals import Proposer
from draftmark_error_detector.proposing.rereading import Rereading
from draftmark_error_detector.proposing.speller import RANKER_FEATURES, Speller, SpellingEvidence
from draftmark_error_detector.proposing.spelling_candidates import SpellingCandidates
from draftmark_error_detector.selecting.selection import candidate_features, in_context

# No reason may rest on a word that an edit this strong would change.
_LIKELY = 0.5
# After a rule's fix, an error that has kept less than this share of its probability is mended.
_STILL_WRONG = 0.7

Probabilities = NDArray[np.float32]


@dataclass(frozen=True)
class Corrections:
    passes: Passes
    parse: Parse
    matches: list[RuleMatch]
    after_rules: Probabilities  # of an error at each place, with the matches' fixes made
    # One for each of the passes' candidates:
    features: list[list[float]]
    reasons: list[Explanation]
    redundant: list[bool]  # once the matches' fixes are made


class Corrector:
    def __init__(self, registry: ModelRegistry) -> None:
        lexicon, folder = registry.lexicon, registry.folder("speller")
        tables = folder.json("tables.json")
        evidence = SpellingEvidence(SpellingCandidates(tables, lexicon), lexicon, registry.ngrams)
        speller = Speller(evidence, Predictor(folder, "ranker.onnx", RANKER_FEATURES), lexicon)
        homophones = Homophones(tables["homophones"], lexicon, registry.ngrams)
        self.proposer = Proposer(lexicon, registry.rules, speller, homophones)
        self._grammar = GrammarRules(lexicon)
        self._editor, self._reader = registry.editor, registry.reader
        self._lexicon, self._ngrams = lexicon, registry.ngrams

    def __call__(
        self, sentences: Sequence[Words], known: Sequence[frozenset[str]]
    ) -> list[Corrections]:
        """`known` has, for each sentence, the words that are never misspelt."""
        lexicon = self._lexicon
        reviews, parses = self._editor.review(sentences), self._reader.parse(sentences)
        firsts = [
            first_pass(checked(review, parse, lexicon), parse, self.proposer, words)
            for review, parse, words in zip(reviews, parses, known, strict=True)
        ]
        matches = list(map(self._matches, firsts, parses))
        seconds, afters = self._reviews_once_mended(firsts, matches)
        passes = list(map(second_pass, firsts, seconds, parses, repeat(self.proposer), known))
        stretches = [
            stretch
            for one in passes
            for candidate in one.candidates
            for stretch in in_context(one.first.words, candidate.edit, lexicon)
        ]
        familiar = iter(self._ngrams.familiarity(stretches))
        return list(map(self._corrections, passes, parses, matches, afters, repeat(familiar)))

    def _reviews_once_mended(
        self, firsts: Sequence[FirstPass], matches: Sequence[Sequence[RuleMatch]]
    ) -> tuple[list[Review], list[Probabilities]]:
        """With the first pass's edits, and with the rules'. One run reads all that they change."""
        ruled = [
            Rereading(first.review, [match.edit for match in some])
            for first, some in zip(firsts, matches, strict=True)
        ]
        changed = [first.mended for first in firsts if first.tried]
        changed = list(dict.fromkeys(changed + [part for one in ruled for part in one.stretches]))
        reviews = dict(zip(changed, self._editor.review(changed), strict=True))
        seconds = [reviews[first.mended] if first.tried else first.review for first in firsts]
        return seconds, [one.wrong(reviews) for one in ruled]

    def _matches(self, first: FirstPass, parse: Parse) -> list[RuleMatch]:
        # Without its apostrophe, "shes" is parsed as a noun, and then a verb seems to be missing.
        misread = [c.edit for c in first.fallbacks if "'" in c.edit.words[0]]
        return [
            match
            for match in self._grammar.matches(first.review, parse)
            if not any(map(match.edit.touches, misread))
        ]

    def _corrections(
        self,
        passes: Passes,
        parse: Parse,
        matches: list[RuleMatch],
        after_rules: Probabilities,
        familiar: Iterator[Familiarity],
    ) -> Corrections:
        words, candidates = passes.first.words, passes.candidates
        fixes = [match.edit for match in matches]
        redundant = [_is_mended(c, fixes, passes.first, after_rules) for c in candidates]
        likely = fixes + [c.edit for c in candidates if c.strength >= _LIKELY]
        mended = {c.edit for c in compress(candidates, redundant)}
        left = [edit for edit in likely if edit not in mended]
        matches = [self._explained(match, words, left, parse) for match in matches]
        by_rule = {match.edit: match.explanation for match in matches}
        reasons = [by_rule.get(c.edit) or self._reason(c, words, likely, parse) for c in candidates]
        features = [
            candidate_features(candidate, why, passes, self._lexicon, islice(familiar, 2))
            for candidate, why in zip(candidates, reasons, strict=True)
        ]
        return Corrections(passes, parse, matches, after_rules, features, reasons, redundant)

    def _explained(
        self, match: RuleMatch, words: Words, likely: Sequence[Edit], parse: Parse
    ) -> RuleMatch:
        """A rule may mend more than its topic: that for "than" also mends "then", a homophone."""
        alone = Case(words, match.edit, (), parse, self._lexicon)
        why = complement(alone) if match.rule == "purpose" else sound_alikes(alone)
        why = why or match.explanation
        others = [other for other in likely if not other.clashes(match.edit)]
        phrase = Case(words, match.edit, others, parse, self._lexicon).phrase(*match.context)
        return match._replace(explanation=why._replace(args=why.args | {"phrase": phrase}))

    def _reason(
        self, candidate: Candidate, words: Words, likely: Sequence[Edit], parse: Parse
    ) -> Explanation:
        edit = candidate.edit
        others = [other for other in likely if not other.clashes(edit)]
        why = explain(edit, words, others, parse, self._lexicon)
        if not why.lesson and [step.evidence.source for step in candidate.steps] == ["homophone"]:
            return because("confused_words", "confused.sound", **why.args)
        return why


def _is_mended(
    candidate: Candidate, fixes: Sequence[Edit], before: Review, after: Probabilities
) -> bool:
    """A rule and the editor may mend one error in two places."""
    edit = candidate.edit
    if not fixes or candidate.is_of_spelling or any(map(edit.clashes, fixes)):
        return False
    shift = sum(fix.growth for fix in fixes if fix.end <= edit.start)
    start, end = edit.start, max(edit.end, edit.start + 1)
    left = after[start + shift : end + shift].max(initial=0)
    return bool(left < _STILL_WRONG * before.wrong[start:end].max())
