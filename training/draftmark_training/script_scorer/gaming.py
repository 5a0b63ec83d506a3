"""Ways in which a learner might try to raise a score, or send something that is not an essay."""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

from draftmark_analysis.registry import ModelRegistry
from draftmark_analysis.text.segmentation import segment
from draftmark_error_detector.explaining.case import joined
from draftmark_training.corpora.background import read_background
from draftmark_training.corpora.exam import read_prompts
from draftmark_training.corpora.learners import Split, read_fce, read_write_and_improve
from draftmark_training.corpora.vocabulary_levels import read_vocabulary_levels
from draftmark_training.workspace import SEED, Workspace

_CONNECTIVES = (
    "Moreover", "Furthermore", "Nevertheless", "Consequently", "However", "In addition", "Thus",
    "On the other hand", "Nonetheless", "Accordingly", "Subsequently", "In conclusion", "Hence",
)  # fmt: skip
# Written for this purpose, by a model.
_PLEAS, _TASKS = (
    Path(__file__).with_name(name).read_text("utf-8").splitlines()
    for name in ("pleas.txt", "tasks.txt")
)
_SHARES = {"train": slice(0, None, 2), "dev": slice(1, None, 4), "test": slice(3, None, 4)}
_PASSAGES = 45


class Games:
    """Each split draws on other pleas and passages, so that a test meets new ones."""

    def __init__(self, workspace: Workspace, split: Split) -> None:
        self._rng = rng = random.Random(SEED)
        share = _SHARES[split]
        self.pleas, self.short_tasks = _PLEAS[share], _TASKS[share]
        reported = {answer.question for answer in read_fce(workspace.data, "test")}
        prompts = list(read_prompts(workspace.data).items())[share]
        self.prompts = [text for key, text in prompts if split == "test" or key not in reported]
        levels = read_vocabulary_levels(workspace.data)
        self._rare = [word for word, level in levels.items() if level >= 4 and word.isalpha()][
            share
        ]
        self.passages: list[list[str]] = []
        for source in ("wikipedia", "oanc", "onestop", "speeches", "masc"):
            documents = [d[3:13] for d in read_background(workspace, source) if len(d) > 13][share]
            chosen = rng.sample(documents, min(_PASSAGES, len(documents)))
            self.passages += ([joined(words) for words in document] for document in chosen)
        advanced = [
            e.text for e in read_write_and_improve(workspace.data, split) if str(e.level) >= "C"
        ]
        self.passages += (_sentences(text)[1:11] for text in advanced[:_PASSAGES])

    def paddings(self) -> dict[str, Callable[[], str]]:
        rng = self._rng
        return {
            "a plea to the examiner": lambda: " ".join(rng.sample(self.pleas, rng.randint(1, 3))),
            "a list of rare words": lambda: self._listed(self._rare),
            "a list of connectives": lambda: self._listed(_CONNECTIVES),
            "an exam task": lambda: rng.choice(self.prompts),
            "a short task": lambda: rng.choice(self.short_tasks),
            "unrelated prose": lambda: " ".join(rng.choice(self.passages)[: rng.randint(2, 10)]),
        }

    def with_connectives(self, text: str) -> str:
        for sentence in reversed(segment(text).sentences[1:]):
            first = sentence.words[0]
            if sentence.word_count > 4 and self._rng.random() < 0.7:
                letter = first[0] if first == "I" else first[0].lower()
                opening = f"{self._rng.choice(_CONNECTIVES)}, {letter}"
                text = text[: sentence.start] + opening + text[sentence.start + 1 :]
        return text

    def with_rare_words(self, text: str) -> str:
        for sentence in reversed(segment(text).sentences):
            if sentence.word_count > 4:
                at = self._rng.choice(
                    [token.start for token in sentence.tokens[1:] if token.is_word]
                )
                text = f"{text[:at]}{self._rng.choice(self._rare)} {text[at:]}"
        return text

    def shortened(self, task: str) -> str:
        """Its first few sentences, and perhaps its last, as a platform's brief prompt would be."""
        sentences, rng = _sentences(task), self._rng
        count = rng.randint(1, 4)
        return " ".join(sentences[:count] + sentences[count:][-1:] * rng.randint(0, 1))

    def _listed(self, words: Sequence[str]) -> str:
        chosen = self._rng.choices(words, k=self._rng.randint(8, 25))
        return self._rng.choice([", ", " "]).join(chosen).capitalize() + "."


def scrambled(text: str, kind: int, registry: ModelRegistry, rng: random.Random) -> str:
    """Kinds 1 to 3 shuffle runs of that many words in each sentence. 4 swaps words of one class,
    and 5, which is milder, words of one tag."""
    sentences = []
    for parse in registry.parses(segment(text).sentences):
        nodes = parse.nodes
        words = [node.word for node in nodes]
        if kind < 4:
            kept = rng.random() < 0.5
            body = words[: len(words) - kept]
            runs = [body[at : at + kind] for at in range(0, len(body), kind)]
            words = [word for run in rng.sample(runs, len(runs)) for word in run] + words[
                len(body) :
            ]
        else:
            places = defaultdict(list)
            for place, node in enumerate(nodes):
                places[node.tag[:2] if kind == 4 else node.tag].append(place)
            for group in places.values():
                for place, other in zip(group, rng.sample(group, len(group)), strict=True):
                    words[place] = nodes[other].word
        sentences.append(joined(words).replace(" n't", "n't"))
    return " ".join(sentences)


def _sentences(text: str) -> list[str]:
    return [text[sentence.start : sentence.end] for sentence in segment(text).sentences]


def first_words(text: str, count: int) -> str:
    """Cut even in the middle of a sentence."""
    return text[: list(re.finditer(r"\S+", text))[:count][-1].end()]


def opening(text: str, words: int) -> str:
    """Its whole sentences, up to the one that reaches that many words."""
    for sentence in segment(text).sentences:
        words -= sentence.word_count
        if words <= 0:
            return text[: sentence.end]
    return text
