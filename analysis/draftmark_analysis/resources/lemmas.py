"""A parsed word's dictionary form."""

from draftmark_analysis.encoders.reader import Node
from draftmark_analysis.resources.lexicon import Lexicon, WordClass

CONTENT_CLASSES = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV"})
_INFLECTED: dict[str, WordClass] = {
    "NNS": "noun",
    **dict.fromkeys(("VBD", "VBG", "VBN", "VBZ"), "verb"),
    **dict.fromkeys(("JJR", "JJS"), "adjective"),
}


def lemma_of(node: Node, lexicon: Lexicon) -> str:
    word_class = _INFLECTED.get(node.tag)
    return lexicon.neutral(lexicon.lemma(node.word, word_class) if word_class else node.word)
