"""A registry whose encoders remember every sentence on disk, so that stages share their work."""

import multiprocessing
import pickle
import uuid
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from draftmark_analysis.registry import ModelRegistry
from draftmark_analysis.sentence_cache import Words
from draftmark_analysis.text.essay import Sentence
from draftmark_analysis.text.segmentation import segment
from draftmark_training.workspace import Workspace

_SENTENCES_A_FILE = 10_000


class Memory:
    """Stands in for an encoder's cache. Its files are scratch, beside the checkpoints."""

    def __init__(
        self, compute: Callable[[Sequence[Words]], list[Any]], folder: Path, workers: int
    ) -> None:
        self._compute, self._folder, self._workers = compute, folder, workers
        self._known: dict[Words, Any] = {}
        self._fresh: dict[Words, Any] = {}
        self._read: set[Path] = set()
        folder.mkdir(parents=True, exist_ok=True)
        self._load()

    def __call__(self, sentences: Sequence[Words]) -> list[Any]:
        if new := [words for words in sentences if words not in self._known]:
            found = dict(zip(new, self._compute(new), strict=True))
            self._known |= found
            self._fresh |= found
        return [self._known[words] for words in sentences]

    def learn(self, sentences: Iterable[Words]) -> None:
        """Run the sentences that are new, on every core."""
        self.save()
        new = [words for words in dict.fromkeys(sentences) if words not in self._known]

        def work(share: list[Words]) -> None:
            for start in range(0, len(share), _SENTENCES_A_FILE):
                self(share[start : start + _SENTENCES_A_FILE])
                self.save()

        fork = multiprocessing.get_context("fork")
        shares = (new[worker :: self._workers] for worker in range(self._workers))
        processes = [fork.Process(target=work, args=(share,)) for share in shares if share]
        for process in processes:
            process.start()
        for process in processes:
            process.join()
        self._load()

    def save(self) -> None:
        if self._fresh:
            path = self._folder / f"{uuid.uuid4().hex}.pickle"
            path.with_suffix(".partial").write_bytes(pickle.dumps(self._fresh))
            self._read.add(path.with_suffix(".partial").replace(path))
            self._fresh = {}

    def _load(self) -> None:
        for path in set(self._folder.glob("*.pickle")) - self._read:
            self._known.update(pickle.loads(path.read_bytes()))
            self._read.add(path)


class DiskCachedRegistry(ModelRegistry):
    def __init__(self, workspace: Workspace, *encoders: str) -> None:
        """`encoders` names those to remember: "reader", "editor" or both."""
        super().__init__(workspace.models)
        self._memories = []
        for name in encoders:
            encoder, method = getattr(self, name), {"reader": "parse", "editor": "review"}[name]
            folder = workspace.checkpoints / f"{name}-{self.folder(name).short_checksum}"
            self._memories.append(Memory(getattr(encoder, method), folder, workspace.workers))
            setattr(encoder, method, self._memories[-1])

    def learn(self, texts: Iterable[str]) -> None:
        self.learn_sentences([sentence for text in texts for sentence in segment(text).sentences])

    def learn_sentences(self, sentences: Sequence[Sentence]) -> None:
        for memory in self._memories:
            memory.learn(sentence.words for sentence in sentences)

    def save(self) -> None:
        for memory in self._memories:
            memory.save()
