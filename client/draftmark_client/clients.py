"""The blocking client and the asynchronous one."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import aclosing, closing
from typing import Any, Literal, Self, Unpack

import httpx

from draftmark_client.protocol import (
    RETRIED_ERRORS,
    Backoff,
    Essay,
    IncompleteBatchError,
    Lines,
    Options,
    RefusedError,
    batch_call,
    connection,
    file_call,
    text_call,
)
from draftmark_contract.api import BatchLine, Feedback

_URL = "http://127.0.0.1:8000"


class Client:
    """On 429, 503 or a lost connection, a call waits and tries again, within the two limits."""

    def __init__(
        self,
        url: str = _URL,
        key: str | None = None,
        *,
        retries: int = 4,
        most_wait: float = 60,
        timeout: float = 90,
        transport: httpx.BaseTransport | None = None,
    ) -> None:
        self._http = httpx.Client(**connection(url, key, timeout), transport=transport)
        self._limits = retries, most_wait

    def feedback(
        self,
        text: str,
        *,
        format: Literal["text", "html"] = "text",
        id: str | int | None = None,
        learner: str | None = None,
        **options: Unpack[Options],
    ) -> Feedback:
        call = text_call({"text": text, "format": format, "id": id, **options}, learner)
        return Feedback.model_validate_json(self._send(call).content)

    def feedback_on_file(
        self, content: bytes, name: str, *, learner: str | None = None, **options: Unpack[Options]
    ) -> Feedback:
        call = file_call(content, name, options, learner)
        return Feedback.model_validate_json(self._send(call).content)

    def batch(self, essays: Iterable[Essay]) -> Iterator[BatchLine]:
        """A line for each essay, as it finishes."""
        lines = Lines()
        with closing(self._send(batch_call(essays), stream=True)) as response:
            for chunk in response.iter_bytes():
                for line in map(BatchLine.model_validate_json, lines.feed(chunk)):
                    if line.done:
                        return
                    yield line
        raise IncompleteBatchError

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _send(self, call: dict[str, Any], stream: bool = False) -> httpx.Response:
        backoff = Backoff(*self._limits)
        while True:
            try:
                response = self._http.send(self._http.build_request(**call), stream=stream)
            except RETRIED_ERRORS:
                if (pause := backoff.pause(None)) is None:
                    raise
            else:
                if response.is_success:
                    return response
                response.read()
                if (pause := backoff.pause(response)) is None:
                    raise RefusedError(response)
            time.sleep(pause)


class AsyncClient:
    """As `Client`."""

    def __init__(
        self,
        url: str = _URL,
        key: str | None = None,
        *,
        retries: int = 4,
        most_wait: float = 60,
        timeout: float = 90,
        transport: httpx.AsyncBaseTransport | None = None,
    ) -> None:
        self._http = httpx.AsyncClient(**connection(url, key, timeout), transport=transport)
        self._limits = retries, most_wait

    async def feedback(
        self,
        text: str,
        *,
        format: Literal["text", "html"] = "text",
        id: str | int | None = None,
        learner: str | None = None,
        **options: Unpack[Options],
    ) -> Feedback:
        call = text_call({"text": text, "format": format, "id": id, **options}, learner)
        return Feedback.model_validate_json((await self._send(call)).content)

    async def feedback_on_file(
        self, content: bytes, name: str, *, learner: str | None = None, **options: Unpack[Options]
    ) -> Feedback:
        call = file_call(content, name, options, learner)
        return Feedback.model_validate_json((await self._send(call)).content)

    async def batch(self, essays: Iterable[Essay]) -> AsyncIterator[BatchLine]:
        lines = Lines()
        async with aclosing(await self._send(batch_call(essays), stream=True)) as response:
            async for chunk in response.aiter_bytes():
                for line in map(BatchLine.model_validate_json, lines.feed(chunk)):
                    if line.done:
                        return
                    yield line
        raise IncompleteBatchError

    async def close(self) -> None:
        await self._http.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def _send(self, call: dict[str, Any], stream: bool = False) -> httpx.Response:
        backoff = Backoff(*self._limits)
        while True:
            try:
                response = await self._http.send(self._http.build_request(**call), stream=stream)
            except RETRIED_ERRORS:
                if (pause := backoff.pause(None)) is None:
                    raise
            else:
                if response.is_success:
                    return response
                await response.aread()
                if (pause := backoff.pause(response)) is None:
                    raise RefusedError(response)
            await asyncio.sleep(pause)
