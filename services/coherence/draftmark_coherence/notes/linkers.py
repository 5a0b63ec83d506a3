"""Linking words that promise the reader something which the text does not give."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from draftmark_analysis.encoders.reader import Parse
from draftmark_analysis.sentence_cache import Words
from draftmark_analysis.text.essay import Sentence, Token
from draftmark_coherence.notes.draft import Draft
from draftmark_contract.api import Note

_KINDS = {
    "second": r"secondly|second(?: of all|(?= ,))|in the second place",
    "third": r"thirdly|third(?: of all|(?= ,))",
    "one_hand": r"on (?:the )?one hand",
    "contrary": r"on the contrary(?! (?:to|of|with)\b)",
    "contrast": r"however(?= ,| (?:i|we|it|the|they|there|he|she|this)\b)|nevertheless|nonetheless"
    r"|on the other hand|(?:in|by) contrast|even so|despite this|in spite of this|conversely",
    "result": r"therefore|as a result(?! of)|consequently|for this reason|because of this|thus"
    r"|hence|that is why|as a consequence(?! of)",
    "addition": r"moreover|furthermore|in addition(?! to)|additionally|what is more|what's more"
    r"|besides(?= ,)|also|similarly|likewise",
    "example": r"for example|for instance",
    "conclusion": r"in conclusion|to conclude|to sum up|to summari[sz]e|in summary|all in all",
    "at_first": r"at first(?! (?:sight|glance))",
    "at_last": r"at last(?! but)",
}
_LINKER = re.compile("|".join(rf"(?P<{kind}>{words})\b" for kind, words in _KINDS.items()))
_FIRST = re.compile(
    r"\b(?:f[ir]{2}st\w*|1st|begin|start(?:ers)?|(?<!no )one|foremost|chief\w*|obvious"
    r"|main(?:ly)?|primar\w+|initially|above all|most important\w*|beginning)\b"
)
_SECOND = re.compile(r"\b(?:sec[ou]n\w+|2nd|another|also|next|then|moreover|furthermore|addition)")
_OTHER_SIDE = re.compile(r"\b(?:other|however|but|yet|contra\w+|nevertheless|although|while)\b")
_DENIAL = re.compile(
    r"n't\b|\b(?:not?|never|nothing|nobody|none|neither|nor|cannot|hardly|far from|few|little"
    r"|dont|doesnt|disagree|wrong|myth|think|thought|believe[ds]?|say|says|said|claims?|expected"
    r"|seems?|(?:argu|assum|fear|predict|warn|imagin|suppos|expect|suggest)\w*)\b|\?"
)
_RELATIONS = ("contrast", "result", "addition", "example")
_NEW_POINT = re.compile(r"(?:first(?:ly)?|second(?:ly)?|third(?:ly)?|another|a further|next)\b")
_FEWEST_REPEATS, _WITHIN_SENTENCES = 3, 6


class Linker(NamedTuple):
    kind: str
    tokens: Sequence[Token]
    place: int  # of its sentence in the body


def linker_of(sentence: Sentence, place: int = 0) -> Linker | None:
    """The one that opens the sentence."""
    match = _LINKER.match(_plain(sentence))
    if not match or not match.lastgroup:
        return None
    return Linker(match.lastgroup, sentence.tokens[: len(match[0].split())], place)


def linkers_of(draft: Draft) -> list[Linker]:
    found = (linker_of(sentence, place) for place, (sentence, _) in enumerate(draft.body))
    return [linker for linker in found if linker and linker.tokens[0] not in draft.quoted]


def linker_notes(draft: Draft, sentiment: Callable[[Words], int]) -> Iterator[Note]:
    linkers, lines = linkers_of(draft), [_plain(sentence) for sentence, _ in draft.body]
    firsts = {linker.kind: linker for linker in reversed(linkers)}
    for kind, tokens, place in firsts.values():
        before, after = " ".join(lines[:place]), " ".join(lines[place:])
        later = [linker.kind for linker in linkers if linker.place > place]
        if kind == "second" and not _FIRST.search(before):
            yield draft.note("linker", tokens, "linker_no_first", ["Also"], earlier="Firstly")
        elif kind == "third" and not _SECOND.search(before):
            fitting = ["Secondly"] if _FIRST.search(before) else ["Also"]
            yield draft.note("linker", tokens, "linker_no_first", fitting, earlier="Secondly")
        elif kind == "one_hand" and not _OTHER_SIDE.search(after):
            yield draft.note("linker", tokens, "linker_no_second")
        elif kind == "conclusion" and _comes_early(draft, place, lines):
            yield draft.note("linker", tokens, "linker_early_conclusion")
        elif kind == "contrary" and place and _only_differs(draft, place, lines):
            fitting = ["On the other hand", "In contrast"]
            yield draft.note("linker", tokens, "linker_on_the_contrary", fitting)
        elif kind == "at_first" and "second" in later and not _is_past(draft.body[place][1]):
            yield draft.note("linker", tokens, "linker_time", ["Firstly", "First of all"])
        elif kind == "at_last" and _is_listing(before) and not _is_past(draft.body[place][1]):
            yield draft.note("linker", tokens, "linker_time", ["Finally", "Lastly"])
        # A lone paragraph may be taken from the middle of an essay.
        elif kind in ("contrast", "result", "addition") and not place and _is_whole(draft):
            yield draft.note("linker", tokens, "linker_at_start")
    yield from _wrong_relations(draft, linkers, sentiment)
    yield from _repeated(draft, linkers)


def _wrong_relations(
    draft: Draft, linkers: Sequence[Linker], sentiment: Callable[[Words], int]
) -> Iterator[Note]:
    """ "However" between two good things, or "Moreover" between a good thing and a bad one."""
    for kind, tokens, place in linkers:
        before, sentence = draft.body[place - 1][0], draft.body[place][0]
        if not place or kind not in _RELATIONS or before.paragraph != sentence.paragraph:
            continue
        # The linker itself would colour the sentence's vector.
        rest = sentence.words[len(tokens) :]
        rest = rest[rest[:1] == (",",) :]
        first = sentiment(before.words) if len(rest) > 2 else 0
        agreement = first and first * sentiment(rest)
        # "In contrast" sets two things side by side, and both may be good.
        if kind == "contrast" and agreement > 0 and tokens[-1].text != "contrast":
            yield draft.note(
                "linker", tokens, "linker_not_contrast", ["In addition", "As a result"]
            )
        # A problem may well lead to its cure.
        elif kind != "contrast" and agreement < 0 and (kind != "result" or first > 0):
            yield draft.note("linker", tokens, "linker_contrast", ["However"])


def _comes_early(draft: Draft, place: int, lines: Sequence[str]) -> bool:
    """More follows the conclusion than leads to it, or a new point does."""
    first, this, last = (draft.body[n][0].paragraph for n in (0, place, -1))
    if first < this == last:
        return False
    remaining = lines[place + 1 :]
    return len(remaining) >= max(place, 3) or any(map(_NEW_POINT.match, remaining))


def _repeated(draft: Draft, linkers: Sequence[Linker]) -> Iterator[Note]:
    alike = defaultdict(list)
    for linker in linkers:
        alike[" ".join(token.text.lower() for token in linker.tokens)].append(linker)
    for uses in alike.values():
        for first, last in zip(uses, uses[_FEWEST_REPEATS - 1 :], strict=False):
            if last.place - first.place < _WITHIN_SENTENCES:
                yield draft.note("linker", last.tokens, "linker_repeated", count=str(len(uses)))
                break


def _only_differs(draft: Draft, place: int, lines: Sequence[str]) -> bool:
    """Nothing has just been denied or reported, and the sentence turns to another subject."""
    nodes = draft.body[place][1].nodes
    subject = next((node for node in nodes if node.relation.startswith("nsubj")), None)
    return (
        subject is not None
        and subject.word_class != "PRON"
        and subject.word.lower() not in lines[place - 1].split()
        and not _DENIAL.search(lines[place - 1])
    )


def _is_whole(draft: Draft) -> bool:
    return draft.genre is not None or draft.body[0][0].paragraph < draft.body[-1][0].paragraph


def _is_listing(text: str) -> bool:
    return bool(re.search(r"\b(?:firstly|first of all|secondly)\b", text))


def _is_past(parse: Parse) -> bool:
    return any(node.tag == "VBD" for node in parse.nodes)


def _plain(sentence: Sentence) -> str:
    return " ".join(sentence.words).lower()
