"""Where a quoted phrase may start and end, so that no message says "can swim very"."""

from collections.abc import Callable

from draftmark_analysis.encoders.reader import Parse

_IN_NOUN_PHRASE = frozenset({"det", "det:predet", "amod", "compound", "nummod", "nmod:poss"})
_LEADS_ON = _IN_NOUN_PHRASE | {"case", "mark", "cc", "advmod", "aux", "aux:pass", "cop"}
_MOST_ADDED = 3


def whole_phrase(
    parse: Parse, wanted: range, fixed: range, is_quotable: Callable[[int], bool]
) -> range:
    """`wanted`, with each end moved to the edge of a phrase. It always holds `fixed`."""

    def leans_on_next(place: int, relations: frozenset[str]) -> bool:
        index = parse.node_of(place)
        node = parse.nodes[index]
        if [one.word.lower() for one in parse.nodes[index : index + 2]] == ["years", "old"]:
            return True
        is_subject = node.relation == "nsubj" and node.tag == "PRP" and "cop" in relations
        return (node.relation in relations or is_subject) and node.head > index

    def opens_a_clause(place: int) -> bool:
        node = parse.nodes[parse.node_of(place)]
        return node.tag[0] == "W" or (node.relation in ("cc", "mark") and node.tag != "TO")

    start, end = wanted.start, wanted.stop
    while (
        wanted.start - _MOST_ADDED < start < fixed.start
        and is_quotable(start - 1)
        and leans_on_next(start - 1, _IN_NOUN_PHRASE)
    ):
        start -= 1
    while (
        fixed.stop < end < wanted.stop + _MOST_ADDED
        and leans_on_next(end - 1, _LEADS_ON)
        and is_quotable(end)
    ):
        end += 1
    end = next(filter(opens_a_clause, range(fixed.stop + 1, end)), end)
    while end > fixed.stop + 1 and leans_on_next(end - 1, _LEADS_ON):
        end -= 1
    return range(start, end)
