"""Every measure by name. They are computed only for a request that asks for them."""

from collections.abc import Sequence

from draftmark_analysis.encoders.reader import Parse
from draftmark_analysis.registry import ModelRegistry
from draftmark_analysis.resources.lemmas import lemma_of
from draftmark_analysis.text.essay import Essay
from draftmark_coherence.measures.connectives import connective_counts
from draftmark_coherence.measures.cosine import mean_cosine
from draftmark_coherence.measures.discourse_new import discourse_new
from draftmark_coherence.measures.entity_grid import entity_grid
from draftmark_coherence.measures.ibm_model import TriggerTable
from draftmark_coherence.measures.pronoun_coreference import pronoun_coreference
from draftmark_coherence.measures.pronoun_count import pronoun_count
from draftmark_coherence.measures.word_length import word_lengths

IBM_MODELS = ("ibm_words_forward", "ibm_words_backward", "ibm_tags_forward", "ibm_tags_backward")


class PaperMeasures:
    def __init__(self, registry: ModelRegistry) -> None:
        folder = registry.folder("measures")
        self._tables = folder.json("tables.json")
        self._ibm = {
            name: TriggerTable(
                self._tables[name],
                *(folder.array(f"{name}_{part}.npy") for part in ("targets", "odds", "unigram")),
            )
            for name in IBM_MODELS
        }
        self._lexicon, self._space = registry.lexicon, registry.semantic_space

    def __call__(self, essay: Essay, parses: Sequence[Parse]) -> dict[str, float | None]:
        lexicon, tables = self._lexicon, self._tables
        words = [
            [lexicon.neutral(word) for word in s.words if word[0].isalpha()]
            for s in essay.sentences
        ]
        words = [sentence for sentence in words if sentence]
        tags = [[node.tag for node in parse.nodes] for parse in parses]
        lemmas = [
            [lemma_of(n, lexicon) for n in parse.nodes if n.word[0].isalnum()] for parse in parses
        ]
        orders = (words, words[::-1], tags, tags[::-1])
        return {
            **pronoun_count(parses),
            **connective_counts(parses, tables["connectives"]),
            **word_lengths(essay),
            **self._space.coherence(parses),
            **pronoun_coreference(parses, tables["pronouns"]),
            **discourse_new(parses, tables["discourse_new"], lexicon),
            **{
                name: self._ibm[name].log_likelihood(order)
                for name, order in zip(IBM_MODELS, orders, strict=True)
            },
            "lemma_cosine": mean_cosine(lemmas),
            "tag_cosine": mean_cosine(tags),
            **entity_grid(parses, lexicon),
        }
