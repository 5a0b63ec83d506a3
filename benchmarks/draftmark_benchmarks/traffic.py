"""Requests over bare sockets, since the sender shares its cores with the server."""

import asyncio
import json
import time
from collections.abc import Callable
from typing import Any, NamedTuple


class Outcome(NamedTuple):
    status: int
    complete: bool
    told_to_retry: bool
    began: float
    ended: float

    @property
    def seconds(self) -> float:
        return self.ended - self.began


async def call(port: int, path: str, body: Any = None, key: str = "") -> Outcome:
    content = b"" if body is None else json.dumps(body).encode()
    head = (
        f"{'POST' if content else 'GET'} {path} HTTP/1.1\r\nHost: bench\r\nConnection: close\r\n"
        f"Authorization: Bearer {key}\r\nContent-Type: application/json\r\n"
        f"Content-Length: {len(content)}\r\n\r\n"
    )
    began = time.perf_counter()
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    try:
        writer.write(head.encode() + content)
        reply = await reader.read()
    finally:
        writer.close()
    marks = b'"status":"complete"' in reply, b"retry-after" in reply
    return Outcome(int(reply[9:12]), *marks, began, time.perf_counter())


async def ask(port: int, text: str, key: str = "") -> Outcome:
    return await call(port, "/v1/feedback", {"text": text}, key)


async def throughput(
    port: int, essay: Callable[[], str], count: int, callers: int, key: str = ""
) -> float:
    """Essays a second, when each caller sends the next as soon as it has a reply."""
    left, began = iter(range(count)), time.perf_counter()

    async def keep_asking() -> None:
        for _ in left:
            if not (outcome := await ask(port, essay(), key)).complete:
                raise RuntimeError(f"A reply was not complete: {outcome.status}")

    await asyncio.gather(*(keep_asking() for _ in range(callers)))
    return count / (time.perf_counter() - began)
