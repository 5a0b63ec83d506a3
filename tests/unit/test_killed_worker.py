import asyncio
import os
import time

import anyio
import pytest

from draftmark_gateway.extraction.workers import _in_worker
from draftmark_server.problems import RefusalError


def test_a_worker_that_dies_is_the_servers_fault(caplog):
    async def run():
        await _in_worker(anyio.CapacityLimiter(1), time.monotonic() + 60, os._exit, 9)

    with pytest.raises(RefusalError) as raised:
        asyncio.run(run())
    assert (raised.value.problem.status, raised.value.problem.code) == (503, "server_fault")
    assert "BrokenWorkerProcess" in caplog.text
