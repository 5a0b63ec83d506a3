"""CPU for an essay beside the LanguageTool port's, and how it grows with text and with cores."""

import asyncio
import re
import time
from collections.abc import Sequence
from contextlib import ExitStack
from statistics import mean, median

import psutil

from draftmark_benchmarks.essays import Essays
from draftmark_benchmarks.operators import matrix_seconds
from draftmark_benchmarks.processes import Server, five_processes, server
from draftmark_benchmarks.traffic import ask, throughput
from draftmark_contract.api import MOST_CHARACTERS
from draftmark_evaluation.peers import PORT, port_engine
from draftmark_evaluation.report import print_table
from draftmark_training.corpora.learners import read_learners
from draftmark_training.workspace import Workspace

_ESSAYS, _ESSAYS_A_TURN = 100, 10
_PROFILED_ESSAYS = 20
_REVISION = "One process, a revision of one sentence"


def run(workspace: Workspace) -> None:
    learners = [essay.text for essay in read_learners(workspace.data, "test")]
    texts = learners[:: max(1, len(learners) // _ESSAYS)][:_ESSAYS]
    essays = Essays(workspace)
    with ExitStack() as stack:
        # On a slow processor, the hardest texts take about as long as the default deadline.
        whole = stack.enter_context(server(workspace, deadline_seconds=60))
        _compare(texts, whole, stack.enter_context(five_processes(workspace)), next(essays))
        _matrix_share(workspace, whole, [next(essays) for _ in range(_PROFILED_ESSAYS)])
        _by_size(whole, essays)
        memory = whole.megabytes
        one, two = _by_cores(whole, essays)
    print_table(
        "One process",
        ["Start to ready, s", "Resident MB", "Essays a second, one core", "Two cores", "Ratio"],
        [(f"{whole.start_seconds:.1f}", memory, f"{one:.1f}", f"{two:.1f}", f"{two / one:.2f}")],
    )


def _compare(texts: Sequence[str], whole: Server, five: dict[str, Server], warm_up: str) -> None:
    port_engine().check(warm_up)
    costs = dict.fromkeys([PORT, "One process", _REVISION, "Five processes"], 0.0)
    before = {name: one.cpu_seconds for name, one in five.items()}
    # They take turns, so that a machine whose speed drifts slows them all alike.
    for start in range(0, len(texts), _ESSAYS_A_TURN):
        some, began = texts[start : start + _ESSAYS_A_TURN], time.process_time()
        for text in some:
            port_engine().check(text)
        costs[PORT] += time.process_time() - began
        costs["One process"] += _cost(whole, some)[0]
        costs[_REVISION] += _cost(whole, list(map(_revised, some)))[0]
        _cost(five["gateway"], some)
    each = {f"of which {name}": one.cpu_seconds - before[name] for name, one in five.items()}
    costs |= {"Five processes": sum(each.values()), **each}
    print_table(
        f"CPU for an essay ({len(texts)} of {mean(len(t.split()) for t in texts):.0f} words)",
        ["", "ms", "Times the port", "Essays a second for a core"],
        [
            (
                name,
                f"{1000 * seconds / len(texts):.0f}",
                f"{seconds / costs[PORT]:.2f}",
                f"{len(texts) / seconds:.0f}",
            )
            for name, seconds in costs.items()
        ],
    )


def _matrix_share(workspace: Workspace, whole: Server, texts: Sequence[str]) -> None:
    cpu, matrices = _cost(whole, texts)[0], matrix_seconds(workspace.models, texts)
    each = [round(1000 * seconds / len(texts)) for seconds in (cpu, matrices)]
    print_table(
        f"One process, on {len(texts)} other essays",
        ["CPU, ms", "Matrix multiplication, ms", "Share"],
        [(*each, f"{matrices / cpu:.0%}")],
    )


def _revised(text: str) -> str:
    """With two more words in a sentence near the middle."""
    half = len(text) // 2
    return text[:half] + re.sub(r"[.!?]|$", r" this year\g<0>", text[half:], count=1)


def _cost(running: Server, texts: Sequence[str]) -> tuple[float, list[float]]:
    """The CPU for them all, and the wait for each."""
    before = running.cpu_seconds
    outcomes = [asyncio.run(ask(running.port, text)) for text in texts]
    if not all(outcome.complete for outcome in outcomes):
        raise RuntimeError("A reply was not complete.")
    return running.cpu_seconds - before, [outcome.seconds for outcome in outcomes]


def _by_size(whole: Server, essays: Essays) -> None:
    most = MOST_CHARACTERS
    sized = {
        "200 words": [essays.of_words(200) for _ in range(9)],
        "2,000 words": [essays.of_words(2000) for _ in range(3)],
        "50,000 characters": [essays.of_characters(most)],
        "50,000 of one letter": ["a" * most],
        "50,000 full stops": ["." * most],
        "50,000 emoji": ["🐕🐈" * (most // 2)],
        "50,000 with no space": ["".join(essays.of_characters(2 * most).split())[:most]],
        "50,000 with no full stop": [re.sub(r"[.!?\n]", " ", essays.of_characters(most))],
        "50,000 in one-word sentences": [". ".join(essays.of_characters(most).split())[:most]],
    }
    rows = []
    for name, texts in sized.items():
        cpu, waits = _cost(whole, texts)
        rows.append((name, f"{median(waits):.2f}", f"{cpu / len(texts):.2f}"))
    print_table("One process, by size", ["Essay", "Median wait, s", "CPU, s"], rows)


def _by_cores(whole: Server, essays: Essays) -> tuple[float, float]:
    cores = psutil.Process().cpu_affinity()

    def rate(count: int) -> float:
        whole.confine(cores[:count])
        return asyncio.run(throughput(whole.port, lambda: essays.of_words(200), 20 * count, 6))

    one, two = zip(*((rate(1), rate(2)) for _ in range(2)), strict=True)
    return mean(one), mean(two)
