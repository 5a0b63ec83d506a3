"""Errors that any teacher sees at once, yet that are too rare in the corpora to be learnt well."""

import random
from collections.abc import Sequence

from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_analysis.text.segmentation import segment
from draftmark_teaching.lessons import lessons
from draftmark_training.corpora.corrections import CorrectedSentence, corrected_sentences
from draftmark_training.corpora.drills import read_drills
from draftmark_training.corpora.textbook import read_textbook
from draftmark_training.disk_cache import DiskCachedRegistry
from draftmark_training.editor.generators.sampling import generated
from draftmark_training.editor.generators.sources import source_sentences
from draftmark_training.editor.recipe import RECIPE
from draftmark_training.workspace import SEED, Workspace


def written_drills(lexicon: Lexicon) -> list[CorrectedSentence]:
    return _unseen([one for text in read_drills() for one in corrected_sentences(text, lexicon)])


def generated_drills(
    workspace: Workspace, real: list[CorrectedSentence], lexicon: Lexicon
) -> list[CorrectedSentence]:
    rng = random.Random(SEED)
    sentences = source_sentences(workspace, real, rng)
    parses = DiskCachedRegistry(workspace).reader.parse(sentences)
    return _unseen(generated(sentences, parses, lexicon, rng, RECIPE.generated_each))


def _unseen(drills: Sequence[CorrectedSentence]) -> list[CorrectedSentence]:
    """The selectors are fitted on the textbook set, and the lessons are a test."""
    texts = [
        text
        for split in ("train", "dev", "test")
        for one in read_textbook(split)
        for text in (one.text, *one.fixed)
    ]
    texts += (text for lesson in lessons().values() for text in lesson.right_sentences())
    held_out = {words for text in texts for words in segment(text).words}
    return [one for one in drills if held_out.isdisjoint((one.words, one.corrected))]
