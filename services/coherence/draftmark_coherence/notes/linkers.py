"""Linking words that promise the reader something which the text does not give."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from draftmark_analysis.encoders.reader import Parse
from draftmark_analysis.text.essay import Sentence, Token
from draftmark_coherence.notes.draft import Draft
from draftmark_contract.api import Note

_KINDS = {
    "first": r"firstly|first of all",
    "last": r"lastly|finally(?= ,)",
    "second": r"secondly|second(?: of all|(?= ,))|in the second place",
    "third": r"thirdly|third(?: of all|(?= ,))",
    "one_hand": r"on (?:the )?one hand",
    "contrary": r"on the contrary(?! (?:to|of|with|side)\b)",
    "contrast": r"however(?= ,| (?:i|we|it|the|they|there|he|she|this)\b)|nevertheless|nonetheless"
    r"|on the other hand|(?:in|by) contrast|even so|(?:despite|in spite of) (?:this|that)(?= ,)"
    r"|conversely",
    "result": r"therefore|as a result(?! of)|consequently|for this reason|because of this|thus"
    r"|hence|(?:that|this) is why|that's why|for that reason|accordingly"
    r"|as a consequence(?! of)",
    "addition": r"moreover|furthermore|in addition(?! to)|additionally|what is more|what's more"
    r"|besides(?= ,)|also|similarly|likewise|in the same way|on top of that",
    "example": r"for example|for instance",
    "attitude": r"(?:un)?fortunately|sadly|luckily",
    "conclusion": r"in conclusion|to conclude|to sum up|to summari[sz]e|in summary|all in all",
    "sequence": r"(?:and )?then|after that",
    "at_first": r"at first(?! (?:sight|glance))",
    "at_last": r"at last(?! but)",
}
_LINKER = re.compile("|".join(rf"(?P<{kind}>{words})\b" for kind, words in _KINDS.items()))
_FIRST = re.compile(
    r"\b(?:f[ir]{1,2}st\w*|1st|(?:to|me|will) (?:begin|start)|starters|"
    r"(?<!no )(?<!is )(?<!are )(?<!was )one|foremost|chief\w*|obvious"
    r"|main(?:ly)?|primar\w+|initially|above all|most important\w*|beginning)\b"
)
_SECOND = re.compile(
    r"\b(?:sec[ou]n\w+|2nd|(?:an|the )other|also|next|then|moreover|furthermore|addition|besides"
    r"|apart from|what is more)"
)
_OTHER_SIDE = re.compile(r"\b(?:other|however|but|yet|contra\w+|nevertheless|although|while)\b")
_DENIAL = re.compile(
    r"n't\b|\b(?:not?|never|nothing|nobody|none|neither|nor|cannot|hardly|far from|few|little"
    r"|dont|doesnt|disagree|wrong|myth|think|thought|believe[ds]?|say|says|said|claims?|expected"
    r"|seems?|(?:argu|assum|fear|predict|warn|imagin|suppos|expect|suggest)\w*)\b|\?"
)
_LOOKING_BACK = ("contrast", "contrary", "result", "addition", "example")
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


def linker_notes(draft: Draft) -> Iterator[Note]:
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
        elif kind == "last" and not place and _is_whole(draft) and not _is_past(draft.body[0][1]):
            yield draft.note("linker", tokens, "linker_no_first", ["Firstly"], earlier="Firstly")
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
        elif kind in _LOOKING_BACK and not place and _is_whole(draft):
            yield draft.note("linker", tokens, "linker_at_start")
    for one, other in pairwise(linkers):
        if one.kind == other.kind in ("first", "second") and other.place - one.place <= 2:
            fitting = ["Secondly" if one.kind == "first" else "Thirdly"]
            yield draft.note("linker", other.tokens, "linker_repeated", fitting, count="2")
    yield from _repeated(draft, linkers)


def _comes_early(draft: Draft, place: int, lines: Sequence[str]) -> bool:
    """More follows the conclusion than leads to it, or a new point does."""
    first, this, last = (draft.body[n][0].paragraph for n in (0, place, -1))
    if first < this == last:
        return False
    remaining = lines[place + 1 :]
    # "All in all" may sum up one paragraph, and a real conclusion may list its points again.
    is_half_way = len(remaining) >= max(place, 3) and not lines[place].startswith("all in all")
    return is_half_way or (2 * len(remaining) >= place and any(map(_NEW_POINT.match, remaining)))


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
