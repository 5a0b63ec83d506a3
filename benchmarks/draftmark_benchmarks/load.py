"""Ten times capacity, and one client that sends far more than its share."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from statistics import median

from draftmark_benchmarks.essays import Essays
from draftmark_benchmarks.processes import five_processes, one_process
from draftmark_benchmarks.traffic import Outcome, ask, call, throughput
from draftmark_contract.api import MOST_BATCH_ESSAYS, MOST_CHARACTERS
from draftmark_evaluation.report import print_table
from draftmark_training.workspace import Workspace

_SECONDS = 20
# So high that the queues are what is measured.
_SETTINGS = {"api_keys": "heavy,light", "key_rate_per_minute": 10**6}

Request = Callable[[], Awaitable[Outcome]]


def run(workspace: Workspace) -> None:
    essays = Essays(workspace)
    for name, start in (("One process", one_process), ("Five processes", five_processes)):
        with start(workspace, **_SETTINGS) as servers:
            asyncio.run(_measure(name, servers["gateway"].port, essays))
            print_table(
                "Afterwards",
                ["Process", "Resident MB"],
                [(k, v.megabytes) for k, v in servers.items()],
            )


async def _at_rate(request: Request, rate: float, seconds: float = _SECONDS) -> list[Outcome]:
    """Sent on time, however slowly they are answered."""
    began, sent = time.perf_counter(), []
    for number in range(round(rate * seconds)):
        await asyncio.sleep(began + number / rate - time.perf_counter())
        sent.append(asyncio.ensure_future(request()))
    return await asyncio.gather(*sent)


def _waits(outcomes: Sequence[Outcome]) -> str:
    seconds = [outcome.seconds for outcome in outcomes]
    return f"{median(seconds):.2f} / {max(seconds):.2f}" if seconds else "none"


async def _measure(name: str, port: int, essays: Essays) -> None:
    def ordinary(key: str) -> Request:
        return lambda: ask(port, next(essays), key)

    def served(outcomes: Sequence[Outcome]) -> str:
        return f"{sum(one.complete for one in outcomes)} of {len(outcomes)}; {_waits(outcomes)}"

    peak = await throughput(port, essays.__next__, 200, 8, "heavy")
    flood, light, probes = await asyncio.gather(
        _at_rate(ordinary("heavy"), 10 * peak),
        _at_rate(ordinary("light"), 0.5),
        _at_rate(lambda: call(port, "/readyz"), 2),
    )
    good = [one for one in flood + light if one.complete]
    refused = [one for one in flood if one.status in (429, 503) and one.told_to_retry]
    goodput = len(good) / (max(one.ended for one in good) - flood[0].began)
    rows = [
        ("Peak, essays a second", f"{peak:.1f}"),
        ("Goodput at ten times that, as a share of the peak", f"{goodput / peak:.2f}"),
        (
            "Neither complete nor told when to retry",
            str(sum(not one.complete for one in flood) - len(refused)),
        ),
        ("A refusal, s", _waits(refused)),
        ("A probe, s", _waits(probes)),
        ("Another client meanwhile, served; s", served(light)),
    ]
    batch = {"essays": [{"id": n, "text": next(essays)} for n in range(MOST_BATCH_ESSAYS // 2)]}
    for label, heavy in (
        ("a batch", lambda: call(port, "/v1/feedback/batch", batch, "heavy")),
        (
            "huge essays",
            lambda: _at_rate(
                lambda: ask(port, essays.of_characters(MOST_CHARACTERS), "heavy"), 4, 6
            ),
        ),
    ):
        _, light = await asyncio.gather(heavy(), _at_rate(ordinary("light"), 1, 6))
        rows.append((f"Another client beside {label}, served; s", served(light)))
    print_table(f"{name} (times are median / longest)", ["", "Figure"], rows)
