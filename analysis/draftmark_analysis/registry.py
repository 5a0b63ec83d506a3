"""The shared models of one process. Each is loaded when a service first asks for it."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from draftmark_analysis.encoders.editor import Editor, Review
from draftmark_analysis.encoders.reader import Parse, Reader
from draftmark_analysis.model_folder import BUNDLED, ModelFolder
from draftmark_analysis.resources.isa import SemanticSpace
from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_analysis.resources.ngram_counts import NgramCounts
from draftmark_analysis.resources.ngram_rules import NgramRules
from draftmark_analysis.sentence_cache import CacheFactory, SentenceCache, Words
from draftmark_analysis.sentence_facts import SentenceFacts, facts_of
from draftmark_analysis.text.essay import Sentence


class ModelRegistry:
    def __init__(
        self, root: Path | None = None, encoder_cache: CacheFactory = SentenceCache
    ) -> None:
        self._encoder_cache = encoder_cache
        self._root = root or BUNDLED
        self.facts_of_words = SentenceCache("facts", self._facts)

    def folder(self, name: str) -> ModelFolder:
        return ModelFolder(self._root, name)

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon.load(self.folder("lexicon"), self.folder("supplement").json("words.json"))

    @cached_property
    def reader(self) -> Reader:
        return Reader(self.folder("reader"), self.lexicon, self._encoder_cache)

    @cached_property
    def editor(self) -> Editor:
        return Editor(self.folder("editor"), self.lexicon, self._encoder_cache)

    def parses(self, sentences: Sequence[Sentence]) -> list[Parse]:
        return self.reader.parse([sentence.words for sentence in sentences])

    def reviews(self, sentences: Sequence[Sentence]) -> list[Review]:
        return self.editor.review([sentence.words for sentence in sentences])

    def facts(self, sentences: Sequence[Sentence]) -> list[SentenceFacts]:
        return self.facts_of_words([sentence.words for sentence in sentences])

    def _facts(self, run: Sequence[Words]) -> list[SentenceFacts]:
        reviews, parses = self.editor.review(run), self.reader.parse(run)
        return facts_of(run, reviews, parses, self.lexicon, self.ngrams)

    @cached_property
    def ngrams(self) -> NgramCounts:
        folder = self.folder("ngrams")
        return NgramCounts(folder.array("pairs.npy"), folder.array("triples.npy"))

    @cached_property
    def rules(self) -> NgramRules:
        return NgramRules(self.folder("rules").json("rules.json"))

    @cached_property
    def semantic_space(self) -> SemanticSpace:
        folder = self.folder("isa")
        return SemanticSpace(folder.json("words.json"), folder.array("vectors.npy"), self.lexicon)
