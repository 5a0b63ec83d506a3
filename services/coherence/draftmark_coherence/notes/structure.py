"""Paragraphs that are missing, too long or out of order, and sentences that run on."""

import re
from collections.abc import Iterator
from itertools import groupby

from draftmark_analysis.text.essay import Sentence
from draftmark_coherence.notes.draft import Draft
from draftmark_contract.api import Note

# In words. A text that is all one block needs breaking up sooner than one paragraph of several.
_LONGEST_BLOCK, _LONGEST_PARAGRAPH, _LONGEST_SENTENCE = 150, 250, 50
_SHORTEST_ESSAY = 120
_FEWEST_SENTENCES_TO_DIVIDE, _FEWEST_CLAUSES = 6, 4
_CLAUSES = frozenset({"root", "conj", "advcl", "ccomp", "parataxis", "acl:relcl"})
CONCLUDES = re.compile(
    r"(?:in conclusion|to conclude|to sum up|to summari[sz]e|in summary|summing up)\b"
)
_SOUNDS_FINAL = re.compile(
    r"\b(?:conclu\w+|sum|summ\w+|overall|all in all|in (?:short|brief|the end|a nutshell|closing)"
    r"|on (?:balance|the whole)|considered|ultimately|therefore|thus|hence|finally|lastly|opinion"
    r"|view|i (?:\w+ )?(?:think|believe|feel|agree|disagree|hope|prefer|recommend|would)|personally"
    r"|(?:that|this)(?: is|'s) why|reasons|should|must|so"
    r"|for me|despite|nevertheless|anyway|clear(?:ly)?|end)\b"
)
_ADDS_A_POINT = re.compile(
    r"(?:first(?:ly)?|second(?:ly)?|third(?:ly)?|another|also|moreover|furthermore|in addition"
    r"|additionally|besides|on the other hand|for (?:example|instance)|what is more|next"
    r"|(?:the|a|my) (?:second|third|next|further)|one (?:more|other|advantage|disadvantage))\b"
)


def paragraphs_of(sentences: list[Sentence]) -> list[list[Sentence]]:
    prose = (sentence for sentence in sentences if sentence.block == "prose")
    return [list(group) for _, group in groupby(prose, lambda sentence: sentence.paragraph)]


def paragraphing_notes(draft: Draft) -> Iterator[Note]:
    paragraphs = paragraphs_of([sentence for sentence, _ in draft.body])
    if not paragraphs:
        return
    longest, total = max(paragraphs, key=_length), sum(map(_length, paragraphs))
    is_block = _length(longest) > 0.9 * total
    one_is_wanted = "paragraph" in draft.task_words
    limit = _LONGEST_BLOCK if is_block and not one_is_wanted else _LONGEST_PARAGRAPH
    if _length(longest) >= limit and len(longest) >= _FEWEST_SENTENCES_TO_DIVIDE:
        count = str(_length(longest))
        yield draft.note("paragraphing", _turn(longest).tokens, "long_paragraph", count=count)
    if len(paragraphs) < 3 or total < _SHORTEST_ESSAY or draft.genre not in ("essay", None):
        return
    last = paragraphs[-1]
    is_argument = draft.genre == "essay" or sum(_adds(one[0]) for one in paragraphs) > 1
    concludes = any(CONCLUDES.match(_plain(s)) for one in paragraphs for s in one)
    sounds_final = any(_SOUNDS_FINAL.search(_plain(sentence)) for sentence in last[-2:])
    if is_argument and _adds(last[0]) and not concludes and not sounds_final:
        yield draft.note("paragraphing", last[-1].tokens, "no_ending")


def long_sentence_notes(draft: Draft) -> Iterator[Note]:
    for sentence, parse in sorted(draft.body, key=lambda pair: -pair[0].word_count):
        if sentence.word_count < _LONGEST_SENTENCE:
            return
        clauses = sum(n.relation in _CLAUSES and n.word_class != "NOUN" for n in parse.nodes)
        # A list is long without being hard, and semicolons already divide a sentence.
        if clauses >= _FEWEST_CLAUSES and ";" not in sentence.words:
            count = str(sentence.word_count)
            yield draft.note("long_sentence", sentence.tokens, "long_sentence", count=count)


def _turn(paragraph: list[Sentence]) -> Sentence:
    """A sentence near the middle, if possible one that opens a new point."""
    middle = len(paragraph) / 2
    turns = [
        (n, sentence)
        for n, sentence in enumerate(paragraph[2:-1], 2)
        if _adds(sentence) and not _plain(sentence).startswith("for")
    ]
    return min(turns or enumerate(paragraph), key=lambda pair: abs(pair[0] - middle))[1]


def _adds(sentence: Sentence) -> bool:
    return bool(_ADDS_A_POINT.match(_plain(sentence)))


def _length(paragraph: list[Sentence]) -> int:
    return sum(sentence.word_count for sentence in paragraph)


def _plain(sentence: Sentence) -> str:
    return " ".join(sentence.words).lower()
