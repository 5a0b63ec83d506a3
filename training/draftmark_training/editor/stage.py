"""The editor, fitted and written as int8 ONNX."""

from collections.abc import Mapping
from dataclasses import asdict

from torch import Tensor, nn

from draftmark_analysis.encoders.edit_tags import REPLACE, STRUCTURAL_TAGS
from draftmark_analysis.encoders.editor import INPUTS, MIN_PROBABILITY
from draftmark_analysis.registry import ModelRegistry
from draftmark_training.editor.fitting import fit_editor
from draftmark_training.editor.network import EditorNetwork, PhraseHead
from draftmark_training.editor.recipe import OF_DRILLS, RECIPE
from draftmark_training.encoders.int8_graph import FLOAT, GRAPH_SETTINGS, INTEGER, Int8Graph
from draftmark_training.encoders.transformer import base_folder
from draftmark_training.publishing import publish
from draftmark_training.workspace import Workspace

_PHRASES_KEPT = 4


def train(workspace: Workspace) -> None:
    network, labeller, ranges = fit_editor(workspace, ModelRegistry(workspace.models).lexicon)
    files = {
        "editor.onnx": export(network, ranges),
        "labels.json": {"tags": labeller.tags, "phrases": labeller.phrases},
        "tokenizer.json": (base_folder(workspace.editor_base) / "tokenizer.json").read_bytes(),
    }
    bases = [] if workspace.drills_only else [workspace.editor_base, workspace.teacher_base]
    recipe = asdict(RECIPE)
    if workspace.drills_only:
        recipe = {name: recipe[name] for name in OF_DRILLS}
    publish(
        workspace.models,
        "editor",
        files,
        data=["fce-edits", "write-and-improve", "ellipse", "background", "model-written drills"],
        settings=GRAPH_SETTINGS,
        started_from=workspace.starting_weights("editor", *bases),
        hyperparameters=recipe,
    )


def export(network: EditorNetwork, ranges: Mapping[nn.Module, Tensor]) -> bytes:
    graph = Int8Graph(network, ranges)
    op, constant = graph.op, graph.constant
    states = graph.transformer(network.body)[-1]
    words = graph.at_positions(states, "words")
    pairs = op("Concat", graph.at_positions(states, "befores"), words, axis=1)
    verdict = graph.linear(graph.activated(pairs, network.new_mix), network.new_verdict)
    # A softmax works row by row. A sigmoid would round the last few of a run differently.
    either = op(
        "Mul",
        op("Unsqueeze", graph.part(verdict, 0, 2, axis=1), constant([2])),
        constant([0.0, 1.0]),
    )
    flags = op("Gather", op("Softmax", either), constant(1), axis=2)
    wrong, missing = (op("Gather", flags, constant(column), axis=1) for column in (0, 1))
    tags = op("Softmax", graph.part(verdict, 2, None, axis=1))
    outputs = {"wrong": (wrong, FLOAT), "tags": (tags, FLOAT)}

    def add_phrases(name: str, probs: str, source: str, head: PhraseHead) -> None:
        # Only likely places pay for the large head. The likeliest always does: it needs one row.
        floor = op("Min", op("ReduceMax", probs), constant(MIN_PROBABILITY))
        places = op("Squeeze", op("NonZero", op("GreaterOrEqual", probs, floor)), constant([0]))
        rows = op("Gather", source, places)
        if head is network.insertion:
            rows = graph.linear(rows, network.gap)
        scores = graph.linear(graph.norm(graph.activated(rows, head.dense), head.norm), head.choose)
        kept = constant([min(_PHRASES_KEPT, head.choose.out_features)])
        shares, phrases = graph.ops("TopK", 2, op("Softmax", scores), kept)
        joint = op("Mul", shares, op("Unsqueeze", op("Gather", probs, places), constant([1])))
        outputs[f"{name}_places"] = places, INTEGER
        outputs[f"{name}_phrases"] = phrases, INTEGER
        outputs[f"{name}_probabilities"] = joint, FLOAT

    replaced = op("Gather", tags, constant(STRUCTURAL_TAGS.index(REPLACE)), axis=1)
    add_phrases("replacement", replaced, words, network.replacement)
    add_phrases("insertion", missing, pairs, network.insertion)
    outputs["states"] = words, FLOAT
    return graph.serialise(list(INPUTS), outputs)
