"""Random Indexing, the 2012 paper's rival to ISA (section 4.2, note 7), for evaluation alone."""

from draftmark_analysis.resources.isa import SemanticSpace
from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_training.isa.stage import history_vectors, numbered_background, stored_small
from draftmark_training.workspace import Workspace

DIMENSIONS = 2000


def random_indexing(workspace: Workspace, lexicon: Lexicon) -> SemanticSpace:
    words, text = numbered_background(workspace, lexicon)
    vectors, _ = stored_small(history_vectors(text, len(words), DIMENSIONS, decay_rate=None))
    return SemanticSpace(words, vectors, lexicon)
