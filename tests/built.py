"""Small objects built by hand, so that logic can be tested with no trained model."""

import numpy as np

from draftmark_analysis.encoders.reader import Node, Parse
from draftmark_analysis.resources.lexicon import Lexicon

_WORDS = (
    "a an the i you she he it they we is are was have has cat cats dog dogs people buy bought "
    "buying buys knife knives child children stop stopped stopping stops possible impossible "
    "information color colour london like likes liked liking exam passed my and see saw sees seen "
    "seeing however home went go goes gone going often"
)
LEXICON = Lexicon(
    counts=dict.fromkeys(_WORDS.split(), 5000),
    names={"i": "I", "london": "London"},
    paradigms={
        "noun": ["cat cats", "dog dogs", "knife knives", "child children"],
        "verb": [
            "buy bought bought buying buys",
            "stop stopped stopped stopping stops",
            "like liked liked liking likes",
            "see saw seen seeing sees",
            "go went gone going goes",
        ],
        "adjective": ["big bigger biggest"],
    },
    respellings={"british": {"color": "colour"}, "american": {"colour": "color"}},
    variants={"colour": "color"},
)

_CLASSES = {"NN": "NOUN", "VB": "VERB", "PR": "PRON", "DT": "DET", "JJ": "ADJ", "RB": "ADV"}


def parse(text):
    """From "word/TAG/head/relation" for each word. Heads count from 1; later parts are optional."""
    nodes = []
    for index, item in enumerate(text.split()):
        word, tag, head, relation = [*item.split("/"), *["X", "0", "dep"][item.count("/") :]]
        nodes.append(Node(word, index, _CLASSES.get(tag[:2], "X"), tag, int(head) - 1, relation))
    return Parse(tuple(nodes), np.zeros(1, dtype=np.float32))
