"""What both scorers know of a sentence: its grammar, its unseen trigrams and its likely errors."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from draftmark_analysis.encoders import edit_tags
from draftmark_analysis.encoders.editor import INSERT, Option, Review
from draftmark_analysis.encoders.reader import ROOT, Parse
from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_analysis.resources.ngram_counts import EDGE, Familiarity, NgramCounts, plain_word
from draftmark_analysis.text.tokens import is_address

NAME, MISSPELT = "<name>", "<misspelt>"
ERROR_KINDS = ("spelling", "capital", "mark", "form", "missing", "extra", "order", "replaced")
# An unknown word that opens a sentence is a name, unless the editor doubts it this much.
_SURELY_MISSPELT = 0.7


class LikelyEdit(NamedTuple):
    place: int
    kind: str  # one of ERROR_KINDS
    probability: float


@dataclass(frozen=True)
class SentenceFacts:
    words: tuple[str, ...]
    word_count: int
    parse: Parse
    # Each token with its case and variety taken out, or a stand-in, so that no name moves a score.
    plain: tuple[str, ...]
    wrong: NDArray[np.float32]  # for each token, and for the end of the sentence
    edits: tuple[LikelyEdit, ...]
    expected_errors: dict[str, float]  # by kind
    # For the pairs and triples that have no name in them.
    pair_strengths: NDArray[np.uint32]
    triples_seen: NDArray[np.bool_]
    rules: tuple[str, ...]
    longest_distance: int
    editor_state: NDArray[np.float16]

    def as_line(self) -> "SentenceFacts":
        """For a list item or a line of verse, which needs no opening capital and no full stop."""
        excused = {(0, "capital"), (len(self.words), "mark")}
        wrong, expected = self.wrong.copy(), dict(self.expected_errors)
        for place, kind, probability in self.edits:
            if (place, kind) in excused:
                wrong[place] = max(0, wrong[place] - probability)
                expected[kind] = max(0, expected[kind] - probability)
        edits = tuple(edit for edit in self.edits if edit[:2] not in excused)
        return replace(self, wrong=wrong, edits=edits, expected_errors=expected)


def facts_of(
    sentences: Sequence[tuple[str, ...]],
    reviews: Sequence[Review],
    parses: Sequence[Parse],
    lexicon: Lexicon,
    ngrams: NgramCounts,
) -> list[SentenceFacts]:
    plains = [_plain_words(*pair, lexicon) for pair in zip(reviews, parses, strict=True)]
    familiar = ngrams.familiarity([(EDGE, *plain, EDGE) for plain in plains])
    return list(map(_facts, sentences, reviews, parses, plains, familiar))


def _facts(
    words: tuple[str, ...],
    review: Review,
    parse: Parse,
    plain: tuple[str, ...],
    familiar: Familiarity,
) -> SentenceFacts:
    named = np.array([False, *(word == NAME for word in plain), False])
    edits = tuple(
        LikelyEdit(option.place, _kind(option, review), option.probability)
        for option in review.options
        if not named[option.place + 1] or option.tag == INSERT
    )
    expected = dict.fromkeys(ERROR_KINDS, 0.0)
    for edit in edits:
        expected[edit.kind] += edit.probability
    wrong = review.wrong.copy()
    wrong[named[1:]] = 0
    nameless = ~(named[:-1] | named[1:])
    return SentenceFacts(
        words=words,
        word_count=sum(word[0].isalnum() for word in words),
        parse=parse,
        plain=plain,
        wrong=wrong,
        edits=edits,
        expected_errors=expected,
        pair_strengths=familiar.pair_strengths[nameless],
        triples_seen=familiar.triples_seen[nameless[:-1] & nameless[1:]],
        rules=syntactic_rules(parse),
        editor_state=review.state,
        longest_distance=max(
            (
                abs(n.head - i)
                for i, n in enumerate(parse.nodes)
                if n.head != ROOT and n.relation != "punct"
            ),
            default=0,
        ),
    )


def syntactic_rules(parse: Parse) -> tuple[str, ...]:
    """Each head between its dependants' relations. It stands in for a phrase-structure rule."""
    sides: dict[int, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for index, node in enumerate(parse.nodes):
        if node.head != ROOT and node.relation not in ("punct", "flat"):
            sides[node.head][index > node.head].append(node.relation)
    return tuple(
        " ".join([*before, parse.nodes[head].word_class, *after])
        for head, (before, after) in sides.items()
    )


def _plain_words(review: Review, parse: Parse, lexicon: Lexicon) -> tuple[str, ...]:
    classes = {node.token: node.word_class for node in reversed(parse.nodes)}
    return tuple(
        NAME if _is_name(review, place, classes[place], lexicon) else _plain(word, lexicon)
        for place, word in enumerate(review.words)
    )


def _is_name(review: Review, place: int, word_class: str, lexicon: Lexicon) -> bool:
    word = review.words[place]
    if not word.isalpha() and is_address(word):
        return True
    if not word[0].isupper():
        return False
    if word not in lexicon:
        return place > 0 or word_class == "PROPN" or review.wrong[place] < _SURELY_MISSPELT
    # The tagger is less sure of a rare name than of a common one.
    return word_class == "PROPN" or (
        word_class not in ("ADJ", "PRON", "AUX") and word.lower() in lexicon.names
    )


def _plain(word: str, lexicon: Lexicon) -> str:
    if word.isalpha() and word not in lexicon:
        return MISSPELT
    return plain_word(word, lexicon)


def _kind(option: Option, review: Review) -> str:
    if option.tag in (edit_tags.SPELL, edit_tags.MERGE):
        return "spelling"
    if option.tag in edit_tags.CASE_TAGS:
        return "capital"
    if option.tag in edit_tags.MOVES:
        return "order"
    if not (option.phrase or review.words[option.place])[0].isalnum():
        return "mark"
    kinds = {INSERT: "missing", edit_tags.DELETE: "extra", edit_tags.REPLACE: "replaced"}
    return kinds.get(option.tag, "form")
