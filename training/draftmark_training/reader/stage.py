"""The reader, fitted and written as int8 ONNX."""

from collections.abc import Mapping

from torch import Tensor, nn

from draftmark_analysis.encoders.reader import INPUTS
from draftmark_training.encoders.int8_graph import FLOAT, GRAPH_SETTINGS, INTEGER, Int8Graph
from draftmark_training.encoders.transformer import base_folder
from draftmark_training.publishing import publish
from draftmark_training.reader.fitting import EPOCHS, PEAK_RATE, fit_reader
from draftmark_training.reader.network import FARTHEST, ReaderNetwork
from draftmark_training.workspace import Workspace


def train(workspace: Workspace) -> None:
    network, labels, ranges = fit_reader(workspace)
    files = {
        "reader.onnx": export(network, ranges),
        "labels.json": labels,
        "tokenizer.json": (base_folder(workspace.reader_base) / "tokenizer.json").read_bytes(),
    }
    publish(
        workspace.models,
        "reader",
        files,
        data=["treebanks", "fce-edits", "write-and-improve"],
        settings=GRAPH_SETTINGS,
        started_from=workspace.starting_weights("reader", workspace.reader_base),
        hyperparameters={"epochs": EPOCHS, "peak_rate": PEAK_RATE},
    )


def export(network: ReaderNetwork, ranges: Mapping[nn.Module, Tensor]) -> bytes:
    """Its labels have a row for each sentence's root too, which means nothing."""
    graph = Int8Graph(network, ranges)
    op, constant = graph.op, graph.constant
    states = graph.transformer(network.body, op("Gather", graph.weight(network.cases), "capitals"))
    both = op("Concat", states[network.syntax_layer], states[-1], axis=2)
    nodes = graph.activated(graph.at_positions(both, "firsts"), network.new_word)
    dependants = graph.activated(nodes, network.new_as_dependant)

    def best(scores: str) -> str:
        return op("ArgMax", scores, axis=1, keepdims=0)

    def heads_of(seeking: str, as_heads: str, by_distance: str) -> str:
        count = op("Gather", op("Shape", seeking), constant(0))
        places = op("Range", constant(0), count, constant(1))
        offsets = op("Sub", places, op("Unsqueeze", places, constant([1])))
        itself = op("Cast", op("Equal", offsets, constant(0)), to=FLOAT)
        # The root has no distance; it takes the slot of distance 0, which no word may use.
        distances = op("Clip", offsets, constant(-FARTHEST), constant(FARTHEST))
        distances = op("Add", op("Mul", distances, op("Sign", places)), constant(FARTHEST))
        nearness = op("GatherElements", by_distance, distances, axis=1)
        arcs = op("Add", op("MatMul", seeking, op("Transpose", as_heads)), nearness)
        return best(op("Sub", arcs, op("Mul", itself, constant(1e4))))

    roles = [
        graph.linear(dependants, network.new_arc),
        graph.activated(nodes, network.new_as_head),
        graph.linear(dependants, network.new_distance),
    ]
    heads = graph.by_sentence(heads_of, roles, "counts", kind=INTEGER)
    with_heads = op("Concat", nodes, op("Gather", nodes, op("Add", heads, "roots")), axis=1)
    pairs = graph.activated(with_heads, network.new_pair)
    vectors = graph.by_sentence(
        lambda sentence: op("ReduceMean", sentence, constant([1])), [states[-1]], "lengths", axis=1
    )
    return graph.serialise(
        list(INPUTS),
        {
            "classes": (best(graph.linear(nodes, network.new_classes)), INTEGER),
            "tags": (best(graph.linear(nodes, network.new_tags)), INTEGER),
            "heads": (heads, INTEGER),
            "relations": (best(graph.linear(pairs, network.new_relations)), INTEGER),
            "vectors": (op("Squeeze", vectors, constant([0])), FLOAT),
        },
    )
