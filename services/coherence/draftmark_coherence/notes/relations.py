"""Linkers that signal the wrong relation between two short, plain statements.

Between longer ones a writer may contrast anything with anything, and a note is usually wrong.
"""

import math
import re
from collections.abc import Iterator, Sequence

import numpy as np

from draftmark_analysis.encoders.reader import Parse
from draftmark_analysis.predictor import Predictor
from draftmark_analysis.registry import ModelRegistry
from draftmark_analysis.resources.lexicon import in_case_of
from draftmark_analysis.sentence_cache import Words
from draftmark_analysis.text.essay import Sentence
from draftmark_coherence.notes.draft import Draft
from draftmark_coherence.notes.expectations import expectation
from draftmark_coherence.notes.linkers import Linker, linker_of, linkers_of
from draftmark_coherence.notes.sentiment import lemmas_of, sentiment_of
from draftmark_contract.api import Note

# With one of these, a statement weighs, advises or singles out, and has no one sentiment.
_QUALIFIED = re.compile(
    r"\b(?:but|(?:al)?though|if|while|whereas|despite|spite|should|must|need\w*|ought|please|let"
    r"|however|unless|even|^some|others|^now|could (?:be|have)|nowadays|used to|because"
    r"|when|important|necessary|than"
    r"|maybe|perhaps|think|thought|seem\w*|sounds?|looked|at first|the best|the most|favou?rite"
    r"|only|would like|suggest\w*|sug+estions?|apolog\w+|improved?|tried|wanted)\b|[?\":]"
)
_SUBORDINATE = frozenset({"advcl", "acl:relcl", "ccomp", "parataxis"})
_SUBJECTS = frozenset({"nsubj", "nsubj:pass", "csubj", "expl"})
_PERSONAL = frozenset({"i", "my", "me", "we", "our"})
_INABILITY = frozenset({"could", "couldn't", "cannot", "can't", "nobody", "Nobody"})
_TASTES = frozenset({"like", "love", "prefer", "enjoy", "hate"})
# A problem may lead to its cure, but hardly to one of these.
_OUTCOMES = frozenset(
    {"love", "enjoy", "win", "pass", "happy", "fun", "wonderful", "great", "excellent", "lovely"}
    | {"popular", "recommend", "success", "healthy", "delighted", "perfect", "brilliant"}
    | {"cheerful", "well", "relaxed", "glad", "fantastic", "beautiful", "comfortable"}
)
_RELATIONS = ("contrast", "contrary", "result", "addition", "example")
_SHORTEST, _LONGEST, _LONGEST_CLAUSE = 3, 15, 9  # tokens
_PROBE_WEIGHT, _DENIAL_LOG_ODDS = 0.25, 1
# The product of two sentiments, and one alone. Both were set on real training essays.
_CLEAR_PAIR, _CLEAR = 0.4, 0.8
_OPPOSITES = {"unfortunately": "Fortunately", "sadly": "Luckily"}
_OPPOSITES |= dict.fromkeys(("fortunately", "luckily"), "Unfortunately")
_CONJUNCTION = re.compile(
    r"\b(?:(?P<so>so(?= (?:i|we|he|she|it|they|the|my)\b))|(?P<but>but)"
    r"|(?P<although>although|even though)|(?P<despite>despite|in spite of)"
    r"|(?<=[;,] )(?:(?P<however>however|nevertheless)|(?P<therefore>therefore|as a result))"
    r"(?= , | (?:i|we|he|she|it|they)\b))\b"
)
# Whether each promises agreement, and the word for the opposite.
_CONJUNCTIONS = {
    "so": (1, "but"),
    "therefore": (1, "however"),
    "but": (-1, "so"),
    "although": (-1, "because"),
    "despite": (-1, "because of"),
    "however": (-1, "moreover"),
}


def vector_names(parse: Parse) -> list[str]:
    return [f"vector_{n}" for n in range(len(parse.vector))]


class RelationNotes:
    def __init__(self, registry: ModelRegistry) -> None:
        self._reader, self._lexicon = registry.reader, registry.lexicon
        names = vector_names(self._reader.parse([("Yes",)])[0])
        self._probe = Predictor(registry.folder("coherence"), "sentiment.onnx", names)

    def __call__(self, draft: Draft) -> Iterator[Note]:
        for linker in linkers_of(draft):
            if linker.kind == "attitude":
                yield from self._wrong_attitude(draft, linker)
            elif linker.place and linker.kind in _RELATIONS:
                yield from self._wrong_relation(draft, linker)
        for sentence, parse in draft.body:
            if len(sentence.words) <= _LONGEST + _SHORTEST:
                yield from self._wrong_conjunction(draft, sentence, parse)

    def _wrong_relation(self, draft: Draft, linker: Linker) -> Iterator[Note]:
        kind, tokens, place = linker
        pair = draft.body[place - 1 : place + 1]
        (before, earlier), (sentence, _) = pair
        if before.paragraph != sentence.paragraph or not all(_is_plain(*one) for one in pair):
            return
        lemmas = [lemmas_of(parse, self._lexicon) for _, parse in pair]
        agreement: float = expectation(*lemmas)
        if not agreement and (first := self._sentiment(_statement(before))):
            if _excuses(linker, first, *lemmas):
                return
            agreement = first * self._sentiment(_statement(sentence))
        # "On the contrary" agrees with a denial.
        if kind == "contrary" and sentiment_of(earlier, self._lexicon).negated:
            return
        if kind in ("contrast", "contrary"):
            if agreement > _CLEAR_PAIR:
                fitting = ["In addition", "As a result"]
                yield draft.note("linker", tokens, "linker_not_contrast", fitting)
        elif agreement < -_CLEAR_PAIR:
            yield draft.note("linker", tokens, "linker_contrast", ["However"])

    def _wrong_attitude(self, draft: Draft, linker: Linker) -> Iterator[Note]:
        """As with "Unfortunately" before good news."""
        opposite = _OPPOSITES[linker.tokens[0].text.lower()]
        sign = -1 if opposite == "Unfortunately" else 1
        sentence, parse = draft.body[linker.place]
        if _is_plain(sentence, parse) and sign * self._sentiment(_statement(sentence)) > _CLEAR:
            yield draft.note("linker", linker.tokens, "linker_attitude", [opposite])

    def _wrong_conjunction(self, draft: Draft, sentence: Sentence, parse: Parse) -> Iterator[Note]:
        """As in "Although it rained, we stayed at home"."""
        words = [node.word.lower() for node in parse.nodes]
        found = [
            (match.lastgroup, match.string.count(" ", 0, match.start()), len(match[0].split()))
            for match in _CONJUNCTION.finditer(" ".join(words))
        ]
        if len(found) != 1:
            return
        [(kind, start, length)], lemmas = found, lemmas_of(parse, self._lexicon)
        end = start + length
        clauses = [slice(start), slice(end, None)]
        if kind in ("although", "despite"):
            comma = words.index(",") if "," in words else 0
            clauses = clauses[::-1] if start else [slice(end, comma), slice(comma + 1, None)]
        tokens = sentence.tokens[parse.nodes[start].token :][:length]
        if tokens[0] in draft.quoted or _QUALIFIED.search(" ".join(words[:start] + words[end:])):
            return
        # The comma may be that of a list.
        if not any(node.relation in _SUBJECTS for node in parse.nodes[clauses[1]]):
            return
        agreement: float = expectation(*(lemmas[clause] for clause in clauses))
        # "But" and "so" are too common, and too loose, to be judged by sentiment.
        if not agreement and kind not in ("but", "so"):
            statements = [tuple(word for word in words[one] if word not in ",;") for one in clauses]
            if all(1 < len(statement) < _LONGEST_CLAUSE for statement in statements):
                first, second = map(self._sentiment, statements)
                agreement = first * second if min(abs(first), abs(second)) > _CLEAR else 0
        promised, fitting = _CONJUNCTIONS[str(kind)]
        if agreement * promised < -_CLEAR_PAIR:
            message = "linker_surprise" if promised > 0 else "linker_no_surprise"
            message = "linker_not_contrast" if kind == "however" else message
            yield draft.note("linker", tokens, message, [in_case_of(tokens[0].text, fitting)])

    def _sentiment(self, words: Words) -> float:
        """From -1, bad, to 1. It is 0 if the words say both."""
        [parse] = self._reader.parse([words])
        good, bad, negated = sentiment_of(parse, self._lexicon)
        probability = np.clip(self._probe.probabilities([parse.vector])[0], 1e-4, 1 - 1e-4)
        log_odds, listed = math.log(probability / (1 - probability)), good - bad
        is_clear_denial = len(words) <= _LONGEST_CLAUSE and (listed or _INABILITY & set(words))
        if (good and bad) or (negated and not is_clear_denial):
            return 0
        # The probe takes nearly any denial for bad, even "it never fails".
        if negated:
            log_odds = 0 if good else log_odds - _DENIAL_LOG_ODDS
        return math.tanh(listed / (good + bad + 0.5) + _PROBE_WEIGHT * log_odds)


def _excuses(linker: Linker, first: float, earlier: Sequence[str], lemmas: Sequence[str]) -> bool:
    """Whether the linker may be right whatever the sentiment of its sentence."""
    if linker.kind == "example":
        # It may tell how things were before, or name the cure of a problem.
        return first < 0 or not _PERSONAL.isdisjoint(lemmas)
    if linker.kind == "result":
        return first < 0 and _OUTCOMES.isdisjoint(lemmas)
    # Two people's tastes may be set side by side.
    is_comparison = linker.tokens[-1].text.lower() in ("contrast", "hand")
    return is_comparison and not _TASTES.isdisjoint([*earlier, *lemmas])


def _statement(sentence: Sentence) -> Words:
    """Without its linker, which would colour its vector."""
    linker = linker_of(sentence)
    words = sentence.words[len(linker.tokens) if linker else 0 :]
    return words[words[:1] == (",",) :]


def _is_plain(sentence: Sentence, parse: Parse) -> bool:
    words, relations = _statement(sentence), {node.relation for node in parse.nodes}
    return (
        _SHORTEST <= len(words) <= _LONGEST
        and _SUBORDINATE.isdisjoint(relations)
        and not relations.isdisjoint(_SUBJECTS)
        and not _QUALIFIED.search(" ".join(words).lower())
    )
