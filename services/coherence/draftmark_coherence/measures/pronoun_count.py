"""The number of pronouns (Yannakoudakis & Briscoe 2012, section 4.1.1)."""

from collections.abc import Sequence

from draftmark_analysis.encoders.reader import Parse


def pronoun_count(parses: Sequence[Parse]) -> dict[str, float]:
    return {"pronouns": sum(node.word_class == "PRON" for parse in parses for node in parse.nodes)}
