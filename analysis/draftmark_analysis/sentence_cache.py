"""A bounded cache in which callers that want the same sentence at once share one run."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

from draftmark_core.deadline import check_deadline

Result = TypeVar("Result")
Words = tuple[str, ...]


class SentenceCache(Generic[Result]):
    def __init__(self, compute: Callable[[Words], Result], characters: int) -> None:
        """Holds the sentences used last, up to a total of `characters`."""
        self._compute = compute
        self._room = characters
        self._results: OrderedDict[Words, Future[Result]] = OrderedDict()
        self._lock = threading.Lock()

    def __call__(self, words: Words) -> Result:
        check_deadline()
        with self._lock:
            result = self._results.get(words)
            first = result is None
            if result is None:
                result = self._results[words] = Future()
                self._room -= _size(words)
                while self._room < 0 and len(self._results) > 1:
                    self._room += _size(self._results.popitem(last=False)[0])
            self._results.move_to_end(words)
        if first:
            try:
                result.set_result(self._compute(words))
            except BaseException as error:
                result.set_exception(error)
                with self._lock:
                    if self._results.pop(words, None):
                        self._room += _size(words)
        return result.result()

    def clear(self) -> None:
        with self._lock:
            self._room += sum(map(_size, self._results))
            self._results.clear()


def _size(words: Words) -> int:
    # An entry costs about as much as forty characters do, however short its sentence.
    return 40 + len(words) + sum(map(len, words))
