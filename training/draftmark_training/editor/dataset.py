"""Corrected sentences as batches that an editor network can learn from."""

import random
from collections.abc import Iterable

from draftmark_analysis.encoders.pieces import WINDOW, Pieces
from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_training.corpora.corrections import CorrectedSentence, corrected_sentences
from draftmark_training.corpora.learners import read_learners
from draftmark_training.editor.drills import generated_drills, written_drills
from draftmark_training.editor.edit_labels import Labeller, Labels
from draftmark_training.editor.network import EditorExample, EditorNetwork
from draftmark_training.editor.recipe import RECIPE
from draftmark_training.encoders.trainer import in_batches
from draftmark_training.encoders.transformer import base_folder
from draftmark_training.workspace import Workspace

Batch = list[CorrectedSentence]


class EditDataset:
    """The editor and its teacher share these labels and pieces."""

    def __init__(self, workspace: Workspace, lexicon: Lexicon, earlier: Labels) -> None:
        self.lexicon = lexicon
        self.real = [
            sentence
            for essay in read_learners(workspace.data, "train")
            for sentence in corrected_sentences(essay, lexicon)
            if len(sentence.words) <= WINDOW
        ]
        self.written = written_drills(lexicon)
        self.generated = generated_drills(workspace, self.real, lexicon)
        seen = [*self.real, *self.written * RECIPE.written_epochs, *self.generated]
        self.labeller = Labeller(lexicon, seen, earlier)
        self.pieces = Pieces(base_folder(workspace.editor_base) / "tokenizer.json")

    def network(self, base: str) -> EditorNetwork:
        return EditorNetwork(base_folder(base), len(self.labeller.tags), self.labeller.phrases)

    def batches(self, sentences: Iterable[CorrectedSentence], rng: random.Random) -> list[Batch]:
        fitting = [sentence for sentence in sentences if 0 < len(sentence.words) <= WINDOW]
        return in_batches(fitting, lambda s: len(self.pieces.encode(s.words)[0]), rng)

    def examples(self, batch: Batch) -> list[EditorExample]:
        return list(map(self._example, batch))

    def _example(self, sentence: CorrectedSentence) -> EditorExample:
        labeller = self.labeller
        labels = labeller.label(sentence)
        ids, firsts = self.pieces.encode(sentence.words)
        return EditorExample(
            ids=ids,
            firsts=firsts,
            wrong=labels.wrong,
            tags=[*(labeller.tags.index(tags[0]) for tags in labels.tags), 0],
            other_tags=[*(labeller.tags.index(tags[:2][-1]) for tags in labels.tags), 0],
            replacements=[*map(labeller.phrase_id, labels.replacements), -1],
            insertions=list(map(labeller.phrase_id, labels.insertions)),
        )
