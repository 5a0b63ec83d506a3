"""Comma splices: two sentences joined by a comma."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence

from draftmark_training.corpora.corrections import Change, CorrectedSentence
from draftmark_training.editor.generators import tables
from draftmark_training.editor.generators.words import Word, among

_LONGEST = 12


def comma_splices(
    sentences: Sequence[Sequence[str]], parsed: Sequence[Sequence[Word]], rng: random.Random
) -> Iterator[CorrectedSentence]:
    """Pairs share a tense and, to read as if on one topic, a content word."""
    waiting: defaultdict[tuple[bool, str], list[int]] = defaultdict(list)
    used: set[int] = set()
    for number in rng.sample(range(len(parsed)), len(parsed)):
        words = parsed[number]
        if not _is_statement(words):
            continue
        past = any(word.tag == "VBD" for word in words)
        topics = [(past, word.low) for word in words if word.pos in among("NOUN ADJ")]
        earlier = [one for topic in topics for one in waiting[topic] if one not in used]
        if earlier and words[0].low in among(tables.SUBJECTS + " there this my"):
            used.add(partner := rng.choice(earlier))
            first, second = sentences[partner], sentences[number]
            stop = len(first) - 1
            right = (".",) if words[0].text == second[0] else (".", second[0])
            joined = (*first[:-1], ",", words[0].text, *second[1:])
            yield CorrectedSentence(joined, (Change(stop, stop + len(right), right),))
        else:
            for topic in topics:
                waiting[topic].append(number)


def has_correct_comma(words: Sequence[Word]) -> bool:
    """A comma before a subject, after an opening clause or phrase."""
    return any(
        word.before.low == ","
        and word.low in among(tables.SUBJECTS)
        and word.head.relation == "root"
        and not word.head.child("parataxis ccomp")
        for word in words
    )


def _is_statement(words: Sequence[Word]) -> bool:
    root = next((word for word in words if word.relation == "root"), words[0].before)
    return (
        len(words) <= _LONGEST
        and words[-1].low == "."
        and bool(root.subject)
        and root.subject.phrase[0] is words[0]
        and root.lemma not in among(tables.REPORTING)
        and all(word.pos not in among("PUNCT CCONJ") for word in words[:-1])
    )
