"""Where a quoted phrase may start and end, so that no message says "can swim very"."""

from collections.abc import Callable

from draftmark_analysis.encoders.reader import Node, Parse

_IN_NOUN_PHRASE = frozenset({"det", "det:predet", "amod", "compound", "nummod", "nmod:poss"})
_LEADS_ON = _IN_NOUN_PHRASE | {"case", "mark", "cc", "advmod", "aux", "aux:pass", "cop"}
_TRAILING = frozenset({"nmod", "amod", "obj"})
_OBJECTS = frozenset({"me", "him", "us", "them"})
_MOST_ADDED = 3


def whole_phrase(
    parse: Parse, wanted: range, fixed: range, is_quotable: Callable[[int], bool]
) -> range:
    """`wanted`, with each end moved to the edge of a phrase. It always holds `fixed`."""

    def node_at(place: int) -> Node:
        return parse.nodes[parse.node_of(place)]

    def leans_on_next(place: int, relations: frozenset[str]) -> bool:
        index = parse.node_of(place)
        node = parse.nodes[index]
        if [one.word.lower() for one in parse.nodes[index : index + 2]] == ["years", "old"]:
            return True
        is_subject = node.relation == "nsubj" and node.tag == "PRP" and "cop" in relations
        return (node.relation in relations or is_subject) and node.head > index

    def opens_a_clause(place: int) -> bool:
        node = node_at(place)
        if node.tag == "PRP" and node.relation == "nsubj" and node_at(place - 1).tag[0] == "N":
            return True
        return node.tag[0] == "W" or (node.relation in ("cc", "mark") and node.tag != "TO")

    def ends_an_earlier_phrase(place: int) -> bool:
        """Such as "me" in "asked me where I live", or "street" in "nobody in the street knew"."""
        node = node_at(place)
        if node.word.lower() in _OBJECTS and place == start and end - start > 2:
            return True
        trails = node.relation in _TRAILING and parse.nodes[node.head].token < start
        return trails and any(
            one.token == place + 1
            and (one.word_class in ("VERB", "AUX") or one.relation == "nsubj")
            for one in parse.nodes
        )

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
    if start < fixed.start and fixed.stop < end and node_at(fixed.stop).relation == "cc":
        end = fixed.stop
    while end > fixed.stop + 1 and leans_on_next(end - 1, _LEADS_ON):
        end -= 1
    start = max(filter(ends_an_earlier_phrase, range(start, fixed.start)), default=start - 1) + 1
    return range(start, end)
