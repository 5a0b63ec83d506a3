"""The encoder of points and answers, fitted and written as int8 ONNX."""

import random

from draftmark_coherence.task.matcher import INPUTS
from draftmark_training.corpora.tasks import read_point_groups, read_point_tasks
from draftmark_training.encoders.int8_graph import FLOAT, GRAPH_SETTINGS, Int8Graph
from draftmark_training.encoders.trainer import fit, input_ranges
from draftmark_training.encoders.transformer import base_folder
from draftmark_training.points.essay_points import cued_essays, from_essay
from draftmark_training.points.examples import Example, from_group, from_task
from draftmark_training.points.network import PointsNetwork
from draftmark_training.publishing import publish
from draftmark_training.workspace import SEED, Workspace

# The rate and the batch were chosen on the dev tasks.
_EPOCHS, _PEAK_RATE, _TASKS_A_BATCH = 3, 1.5e-4, 5
_ESSAYS_AN_EPOCH = 180


def train(workspace: Workspace) -> None:
    base = base_folder(workspace.reader_base)
    network, batches = PointsNetwork(base), _batches(workspace, random.Random(SEED))
    fit(
        network,
        network.loss,
        batches,
        rate=lambda done: _PEAK_RATE * (1 - done),
        checkpoint=workspace.checkpoints / "points.pt",
        # So few steps gain nothing from more workers, and one gives the same model every time.
        workers=1,
        device=workspace.device,
    )
    graph = Int8Graph(network, input_ranges(network, network.loss, batches))
    roles = graph.op("Gather", graph.weight(network.roles), "role_ids")
    states = graph.transformer(network.body, roles)[-1]
    publish(
        workspace.models,
        "points",
        {
            "points.onnx": graph.serialise(list(INPUTS), {"states": (states, FLOAT)}),
            "biases.npy": network.new_biases.detach().numpy(),
            "tokenizer.json": (base / "tokenizer.json").read_bytes(),
        },
        data=["model-written tasks", "ellipse", "write-and-improve"],
        settings=GRAPH_SETTINGS,
        started_from=[workspace.reader_base],
        hyperparameters={
            "epochs": _EPOCHS,
            "peak_rate": _PEAK_RATE,
            "tasks_a_batch": _TASKS_A_BATCH,
            "essays_an_epoch": _ESSAYS_AN_EPOCH,
        },
    )


def _batches(workspace: Workspace, rng: random.Random) -> list[list[Example]]:
    tasks, groups = read_point_tasks("train"), read_point_groups()
    essays, examples = cued_essays(workspace), []
    for _ in range(_EPOCHS):
        epoch = [from_task(task, rng) for task in tasks]
        # A group gives one of its two sentences for each point, so it comes twice.
        epoch += (from_group(group, rng) for group in groups * 2)
        some = rng.sample(essays, min(_ESSAYS_AN_EPOCH, len(essays)))
        epoch += (from_essay(essay, rng) for essay in some)
        examples += rng.sample(epoch, len(epoch))
    return [examples[n : n + _TASKS_A_BATCH] for n in range(0, len(examples), _TASKS_A_BATCH)]
