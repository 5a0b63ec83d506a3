"""What the order and relevance models need to know of a sentence, wherever it stands."""

import math
import zlib
from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from draftmark_analysis.encoders.reader import Parse
from draftmark_analysis.resources.isa import SemanticSpace, Vectors
from draftmark_analysis.resources.lemmas import CONTENT_CLASSES, lemma_of
from draftmark_analysis.resources.lexicon import Lexicon

# Words that tie a sentence to its neighbours: by person, by pointing back, or by counting off.
_CUES = (
    "i me my", "you your", "we us our", "he him his", "she her", "it its", "they them their",
    "this these", "that those", "the", "a an", "also too another", "but however", "because", "so",
    "first firstly", "second secondly", "third thirdly", "finally lastly last", "then after",
    "conclusion sum conclude", "example instance", "will 'll", "would 'd could", "?", "!", '"',
)  # fmt: skip
_CUE_OF = {word: index for index, words in enumerate(_CUES) for word in words.split()}
_TENSE_TAGS = ("VBD", "VBZ", "VBP", "NNP", "CD")
OPENING_BUCKETS = 128
_STEM_LETTERS = 6
_COMMONEST_COUNT = 30_000


@dataclass(frozen=True)
class Profile:
    vector: NDArray[np.float32]
    stems: dict[str, float]  # each content word's stem, weighted by its rarity
    nouns: frozenset[str]
    definite: frozenset[str]
    indefinite: frozenset[str]
    habits: NDArray[np.float32]  # signs of who wrote it
    tags: Counter[str]
    histories: Vectors
    cues: NDArray[np.float32]
    openings: tuple[int, int]  # the first word and the first two, hashed
    log_length: float


def profile_of(parse: Parse, lexicon: Lexicon, space: SemanticSpace) -> Profile:
    words = [node.word.lower() for node in parse.nodes]
    tags = Counter(node.tag for node in parse.nodes)
    stems, nouns = {}, set()
    for node in parse.nodes:
        if node.word_class in CONTENT_CLASSES:
            lemma = lemma_of(node, lexicon)
            rarity = math.log(_COMMONEST_COUNT / (lexicon.counts.get(lemma, 0) + 100))
            stems[lemma[:_STEM_LETTERS]] = max(rarity, 0.2)
            if node.word_class in ("NOUN", "PROPN"):
                nouns.add(lemma)
    definite, indefinite = (
        frozenset(
            lemma_of(parse.nodes[node.head], lexicon)
            for node, word in zip(parse.nodes, words, strict=True)
            if node.relation == "det" and word in determiners
        )
        for determiners in (("the", "this", "these", "that"), ("a", "an", "some"))
    )
    spelt = [node.word for node in parse.nodes if node.word.isalpha()] or ["-"]
    habits = (
        any(word.islower() and word not in lexicon for word in spelt),
        "i" in spelt,
        spelt[0].islower(),
        all(word.isupper() for word in spelt),
        any("'" in word for word in words),
        words[-1] == ".",
        min(tags[","], 3) / 3,
        min(sum(map(len, spelt)) / len(spelt), 8) / 2,
    )
    cues = np.zeros(len(_CUES) + len(_TENSE_TAGS), dtype=np.float32)
    cues[[_CUE_OF[word] for word in words if word in _CUE_OF]] = 1
    cues[len(_CUES) :] = [tag in tags for tag in _TENSE_TAGS]
    one, two = (zlib.crc32(" ".join(words[:size]).encode()) % OPENING_BUCKETS for size in (1, 2))
    return Profile(
        vector=parse.vector,
        stems=stems,
        nouns=frozenset(nouns),
        definite=definite,
        indefinite=indefinite,
        habits=np.array(habits, dtype=np.float32),
        tags=tags,
        histories=space.of_sentence(parse),
        cues=cues,
        openings=(one, two),
        log_length=math.log(len(words)),
    )
