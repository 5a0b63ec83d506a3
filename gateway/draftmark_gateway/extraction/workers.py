"""Reads HTML and files in other processes, which can be stopped, so that none holds us up."""

import sys
import time
from collections.abc import Callable
from typing import Any

import anyio
from anyio import to_process

from draftmark_gateway.extraction.extracted import Extracted, UnreadableError
from draftmark_gateway.extraction.files import broken, is_quick_to_read, read_file
from draftmark_gateway.extraction.markup import read_html
from draftmark_server.problems import RefusalError, cannot_read

_MOST_SECONDS = 5
_MOST_MEMORY_BYTES = 400_000_000


class Workers:
    def __init__(self) -> None:
        # Apart, so that what is typed in an editor never waits behind files.
        self._for_html, self._for_files = anyio.CapacityLimiter(2), anyio.CapacityLimiter(2)

    async def html(self, source: str, due: float) -> Extracted:
        return await _in_worker(self._for_html, due, read_html, source)

    async def file(self, name: str, content: bytes, due: float) -> Extracted:
        if is_quick_to_read(name, content):
            try:
                return _explained(read_file, name, content)
            except UnreadableError as error:
                raise RefusalError(*error.args) from None
        return await _in_worker(self._for_files, due, read_file, name, content)


async def _in_worker(
    limiter: anyio.CapacityLimiter, due: float, read: Callable[..., Extracted], *arguments: Any
) -> Extracted:
    try:
        with anyio.fail_after(due - time.monotonic()):
            async with limiter:
                with anyio.move_on_after(_MOST_SECONDS):
                    return await to_process.run_sync(
                        _contained, read, *arguments, cancellable=True, limiter=_unlimited()
                    )
        raise _too_complex()
    except TimeoutError:
        raise RefusalError(503, "deadline", "The deadline passed first.") from None
    except (anyio.BrokenWorkerProcess, OSError) as error:
        raise cannot_read(error) from None
    except MemoryError:
        raise _too_complex() from None
    except UnreadableError as error:
        raise RefusalError(*error.args) from None


def _unlimited() -> anyio.CapacityLimiter:
    # The wait for a turn is over by now. anyio's own limit would add another, to the timed part.
    return anyio.CapacityLimiter(1)


def _too_complex() -> RefusalError:
    detail = "The document is too complex to read. Copy the essay into a new document."
    return RefusalError(422, "document_too_complex", detail)


def _contained(read: Callable[..., Extracted], *arguments: Any) -> Extracted:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY_BYTES, _MOST_MEMORY_BYTES))
    return _explained(read, *arguments)


def _explained(read: Callable[..., Extracted], *arguments: Any) -> Extracted:
    try:
        return read(*arguments)
    except (UnreadableError, MemoryError):
        raise
    except Exception:
        # Each library has its own errors for a damaged file, and they may quote the essay.
        raise broken() from None
