"""A bounded cache in which callers that want the same sentence at once share one run."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextvars import ContextVar
from typing import Generic, Protocol, TypeVar

from prometheus_client import Counter

from draftmark_server.deadline import DeadlinePassedError, check_deadline

Result = TypeVar("Result")
Words = tuple[str, ...]

# Enough words to pay for reading an encoder's weights, yet few enough to stop near a deadline.
_WORDS_A_RUN = 320
# About 600 essays.
_CHARACTERS = 1_000_000

_LOOKUPS = Counter("draftmark_cache_lookups", "Sentences looked up.", ["cache", "result"])

# Results that may rest on what a caller supplied are kept apart from every other caller's.
cache_partition: ContextVar[str | None] = ContextVar("cache partition", default=None)


class CacheFactory(Protocol):
    """Wraps a computation in a cache. Training passes one that keeps its results on disk."""

    def __call__(
        self, name: str, compute: Callable[[Sequence[Words]], Sequence[Result]]
    ) -> Callable[[Sequence[Words]], list[Result]]: ...


class _Entry(Generic[Result]):
    __slots__ = ("pending", "result")
    result: Result

    def __init__(self, run: Future[None]) -> None:
        self.pending: Future[None] | None = run

    def wait(self) -> bool:
        """False if the run was given up because its caller's deadline passed."""
        try:
            if run := self.pending:
                run.result()
        except DeadlinePassedError:
            return False
        return True


class SentenceCache(Generic[Result]):
    def __init__(
        self,
        name: str,
        compute: Callable[[Sequence[Words]], Sequence[Result]],
        characters: int = _CHARACTERS,
    ) -> None:
        """Holds the sentences used last, up to a total of `characters`."""
        self._compute = compute
        self._room = characters
        self._hits, self._misses = (_LOOKUPS.labels(name, result) for result in ("hit", "miss"))
        self._entries: OrderedDict[tuple[str | None, Words], _Entry[Result]] = OrderedDict()
        self._lock = threading.Lock()

    def __call__(self, sentences: Sequence[Words]) -> list[Result]:
        # Nothing is waited for until the end, so callers with one long essay share out its runs.
        entries: list[_Entry[Result]] = []
        for run in _runs(sentences):
            check_deadline()
            claimed: dict[Words, _Entry[Result]] = {}
            done: Future[None] = Future()
            with self._lock:
                entries += [self._entry(words, claimed, done) for words in run]
            self._hits.inc(len(run) - len(claimed))
            if claimed:
                self._misses.inc(len(claimed))
                self._fill(claimed, done)
        dropped = [words for words, one in zip(sentences, entries, strict=True) if not one.wait()]
        redone = iter(self(dropped) if dropped else ())
        return [next(redone) if entry.pending else entry.result for entry in entries]

    def _entry(
        self, words: Words, claimed: dict[Words, _Entry[Result]], done: Future[None]
    ) -> _Entry[Result]:
        key = cache_partition.get(), words
        if entry := self._entries.get(key):
            self._entries.move_to_end(key)
            return entry
        entry = self._entries[key] = claimed.setdefault(words, _Entry(done))
        self._room -= _size(words)
        while self._room < 0 and len(self._entries) > 1:
            (_, oldest), _ = self._entries.popitem(last=False)
            self._room += _size(oldest)
        return entry

    def _fill(self, claimed: dict[Words, _Entry[Result]], done: Future[None]) -> None:
        try:
            for entry, result in zip(claimed.values(), self._compute(list(claimed)), strict=True):
                entry.result, entry.pending = result, None
        except BaseException as error:
            with self._lock:
                for words in claimed:
                    if self._entries.pop((cache_partition.get(), words), None):
                        self._room += _size(words)
            done.set_exception(error)
            raise
        done.set_result(None)


def _runs(sentences: Sequence[Words]) -> Iterator[Sequence[Words]]:
    start = count = 0
    for end, words in enumerate(sentences, 1):
        count += len(words) + 2
        if count >= _WORDS_A_RUN or end == len(sentences):
            yield sentences[start:end]
            start, count = end, 0


def _size(words: Words) -> int:
    # An entry costs about as much as forty characters do, however short its sentence.
    return 40 + len(words) + sum(map(len, words))
