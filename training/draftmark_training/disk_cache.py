"""Keeps the encoders' output for every sentence on disk, so that stages share their work."""

import multiprocessing
import pickle
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from draftmark_analysis.registry import ModelRegistry
from draftmark_analysis.sentence_cache import SentenceCache, Words
from draftmark_analysis.text.essay import Sentence
from draftmark_analysis.text.segmentation import segment
from draftmark_training.workspace import Workspace

Compute = Callable[[Sequence[Words]], Sequence[Any]]

_SENTENCES_A_WRITE = 500
_LOCK_SECONDS = 120


class DiskCache:
    """A scratch SQLite file beside the checkpoints. Several processes may fill it at once."""

    def __init__(self, compute: Compute, path: Path) -> None:
        self._compute, self._path = compute, path
        self._loaded: dict[Words, Any] = {}
        path.parent.mkdir(parents=True, exist_ok=True)
        with self._database() as database:
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("CREATE TABLE IF NOT EXISTS results (key TEXT PRIMARY KEY, value)")

    def __call__(self, sentences: Sequence[Words]) -> list[Any]:
        if missing := self._load(sentences):
            self._store(missing)
        return [self._loaded[words] for words in sentences]

    def prefetch(self, sentences: Iterable[Words], workers: int) -> None:
        """Runs the sentences that are new, in `workers` processes."""
        missing = self._load(sentences)
        if workers == 1:
            self._store(missing)
            return
        fork = multiprocessing.get_context("fork")
        shares = (missing[worker::workers] for worker in range(workers))
        processes = [fork.Process(target=self._store, args=(share,)) for share in shares if share]
        for process in processes:
            process.start()
        for process in processes:
            process.join()
        self._load(missing)

    def _load(self, sentences: Iterable[Words]) -> list[Words]:
        """Returns those that the file lacks."""
        wanted = [words for words in dict.fromkeys(sentences) if words not in self._loaded]
        if wanted:
            with self._database() as database:
                for words in wanted:
                    query = "SELECT value FROM results WHERE key = ?"
                    if row := database.execute(query, [repr(words)]).fetchone():
                        self._loaded[words] = pickle.loads(row[0])
        return [words for words in wanted if words not in self._loaded]

    def _store(self, sentences: Sequence[Words]) -> None:
        for start in range(0, len(sentences), _SENTENCES_A_WRITE):
            batch = sentences[start : start + _SENTENCES_A_WRITE]
            results = dict(zip(batch, self._compute(batch), strict=True))
            self._loaded |= results
            rows = [(repr(words), pickle.dumps(result)) for words, result in results.items()]
            with self._database() as database, database:
                database.execute("PRAGMA synchronous = OFF")
                database.executemany("INSERT OR REPLACE INTO results VALUES (?, ?)", rows)

    def _database(self) -> closing[sqlite3.Connection]:
        # A connection must not cross a fork, so none is kept.
        return closing(sqlite3.connect(self._path, _LOCK_SECONDS))


class DiskCachedRegistry(ModelRegistry):
    def __init__(self, workspace: Workspace, *encoders: str) -> None:
        """`encoders` names those to prefetch for: "reader", "editor" or both."""
        super().__init__(workspace.models, encoder_cache=self._disk_cache)
        self._workspace = workspace
        self._caches: dict[str, DiskCache] = {}
        for name in encoders:
            getattr(self, name)

    def _disk_cache(self, name: str, compute: Compute) -> DiskCache:
        path = self._workspace.checkpoints / f"{name}-{self.folder(name).short_checksum}.sqlite"
        # The memory cache is there only to cut the sentences into runs of the usual size.
        self._caches[name] = DiskCache(SentenceCache(name, compute, characters=0), path)
        return self._caches[name]

    def prefetch(self, texts: Iterable[str]) -> None:
        self.prefetch_sentences([one for text in texts for one in segment(text).sentences])

    def prefetch_sentences(self, sentences: Sequence[Sentence]) -> None:
        for cache in self._caches.values():
            cache.prefetch((sentence.words for sentence in sentences), self._workspace.workers)
