"""Rankers over FCE scripts in kernel form, to which any of the paper's models can be added."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.kernel_ridge import KernelRidge
from sklearn.model_selection import KFold

from draftmark_analysis.text.segmentation import segment
from draftmark_coherence.paper_measures import PaperMeasures
from draftmark_evaluation.lowbow import diffusion_kernel, local_histograms
from draftmark_evaluation.random_indexing import random_indexing
from draftmark_evaluation.statistics import Array
from draftmark_script_scorer.features import ESSAY_FIGURES
from draftmark_training.ranking import Design
from draftmark_training.script_scorer.exam import PENALTIES
from draftmark_training.script_scorer.marked_essays import EssayReader
from draftmark_training.script_scorer.stage import LEAST_TERM_USES, SPARSE_SCALE
from draftmark_training.workspace import SEED, Workspace

# The papers' baseline, beside the counts of words, tags and rules. It has no editor, so its counts
# must carry more weight.
_PAPER_FIGURES = (
    "development.length",
    "syntax.longest_distance",
    "syntax.mean_longest_distance",
    "phrasing.unseen_trigrams",
)
_PAPER_SPARSE_SCALE = 10.0
_LOWBOW_SCALE = 30.0
_MEASURES = {
    "POS distribution": "pronouns",
    "Connectives": "connectives_",
    "Word length": "word_length_",
    "ISA": "isa_",
    "Random Indexing": "random_",
    "Entity grid": "grid_",
    "Pronoun model": "pronoun_coreference",
    "Discourse-new": "discourse_new",
    "IBM, words, forward": "ibm_words_forward",
    "IBM, words, backward": "ibm_words_backward",
    "IBM, tags, forward": "ibm_tags_forward",
    "IBM, tags, backward": "ibm_tags_backward",
    "Lemma cosine": "lemma_cosine",
    "POS cosine": "tag_cosine",
}


def kernels(
    workspace: Workspace, scripts: Sequence[Sequence[str]], fitted: int
) -> tuple[dict[str, Array], dict[str, Array]]:
    """The two base rankers and each coherence model, as kernels between scripts.

    A script is the mean of its answers. Only the first `fitted` scripts set scales and vocabulary.
    """
    reader = EssayReader(workspace)
    registry = reader.registry
    texts = [text for script in scripts for text in script]
    owners = np.repeat(np.arange(len(scripts)), list(map(len, scripts)))
    averaging = sparse.csr_matrix(
        (1 / np.bincount(owners)[owners], (owners, np.arange(len(texts))))
    )
    known = int((owners < fitted).sum())
    features = reader.features(texts)
    bases = {}
    ours = [name for name in ESSAY_FIGURES if "isa_" not in name and "word_length" not in name]
    for name, scale, wanted in (
        ("The paper's features", _PAPER_SPARSE_SCALE, _PAPER_FIGURES),
        ("Our ranker", SPARSE_SCALE, ours),
    ):
        narrowed = [one._replace(figures={k: one.figures[k] for k in wanted}) for one in features]
        rows = averaging @ Design(narrowed[:known], LEAST_TERM_USES, scale).rows(narrowed)
        bases[name] = (rows @ rows.T).toarray()

    measurer, rival = PaperMeasures(registry), random_indexing(workspace, registry.lexicon)
    measured, words, tags = [], [], []
    for essay in map(segment, texts):
        parses = registry.parses(essay.sentences)
        measured.append(
            measurer(essay, parses) | {f"random_{k}": v for k, v in rival.coherence(parses).items()}
        )
        words.append([node.word.lower() for parse in parses for node in parse.nodes])
        tags.append([node.tag for parse in parses for node in parse.nodes])
    additions = {}
    for name, prefix in _MEASURES.items():
        rows = averaging @ _standardised(measured, prefix, known)
        additions[name] = rows @ rows.T
    for name, items in (("LOWBOW, words", words), ("LOWBOW, tags", tags)):
        between = diffusion_kernel(local_histograms(items))
        additions[name] = _LOWBOW_SCALE * averaging @ (averaging @ between).T
    return bases, additions


def predicted(kernel: Array, marks: Array, fitted: ArrayLike, wanted: ArrayLike) -> Array:
    """The pairwise ranker of `ranking.py`, in its dual form."""
    inside, outside = np.asarray(fitted, dtype=int), np.asarray(wanted, dtype=int)
    model = KernelRidge(alpha=PENALTIES["mark"], kernel="precomputed")
    free = 900 + kernel
    return np.asarray(
        model.fit(free[np.ix_(inside, inside)], marks[inside]).predict(
            free[np.ix_(outside, inside)]
        )
    )


def cross_validated(kernel: Array, marks: Array, count: int) -> Array:
    found = np.zeros(count)
    for inside, outside in KFold(5, shuffle=True, random_state=SEED).split(found):
        found[outside] = predicted(kernel, marks, inside, outside)
    return found


def _standardised(measured: Sequence[Mapping[str, float | None]], prefix: str, known: int) -> Array:
    """A model's measures, scaled so that its hundreds weigh no more than four of another's."""
    names = [name for name in measured[0] if name.startswith(prefix)]
    values = np.ma.masked_invalid(
        np.array([[one[name] for name in names] for one in measured], dtype=float)
    )
    scaled = (values - values[:known].mean(0)) / (values[:known].std(0) + 1e-9)
    return np.asarray(scaled.filled(0).clip(-5, 5) / max(1, np.sqrt(len(names) / 4)))
