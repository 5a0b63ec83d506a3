"""The threads that assess essays."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Result = TypeVar("Result")


class WorkerPool:
    """All the work on one essay goes to one thread.

    Services in one process need the same sentences. On several threads they would only wait for
    each other, and keep other essays from the cores meanwhile.
    """

    def __init__(self, threads: int) -> None:
        self._essays: dict[ThreadPoolExecutor, list[str]] = {
            ThreadPoolExecutor(1): [] for _ in range(threads)
        }

    def submit(self, essay: str, work: Callable[[], Result]) -> Future[Result]:
        thread, essays = min(
            self._essays.items(), key=lambda item: (essay not in item[1], len(item[1]))
        )
        essays.append(essay)
        job = thread.submit(work)
        job.add_done_callback(lambda _: essays.remove(essay))
        return job
