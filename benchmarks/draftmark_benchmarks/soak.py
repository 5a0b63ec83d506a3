"""Memory over many different essays. They are short, so that the run takes minutes."""

import asyncio

from draftmark_benchmarks.essays import Essays
from draftmark_benchmarks.processes import server
from draftmark_benchmarks.traffic import throughput
from draftmark_evaluation.report import print_table
from draftmark_training.workspace import Workspace

_ESSAYS, _READINGS, _WORDS = 20_000, 10, 26


def run(workspace: Workspace) -> None:
    texts = Essays(workspace).short_ones(_WORDS)
    with server(workspace) as whole:
        rows = [(0, whole.megabytes)]
        for _ in range(_READINGS):
            asyncio.run(throughput(whole.port, texts.__next__, _ESSAYS // _READINGS, 6))
            rows.append((rows[-1][0] + _ESSAYS // _READINGS, whole.megabytes))
    print_table("One process", ["Essays", "Resident MB"], rows)
