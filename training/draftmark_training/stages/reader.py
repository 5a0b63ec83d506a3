"""The reader, fitted and written as int8 ONNX."""

from draftmark_training.encoders.int8_graph import FLOAT, INTEGER, Int8Graph
from draftmark_training.encoders.reader_fitting import fit_reader
from draftmark_training.encoders.reader_network import FARTHEST, ReaderNetwork
from draftmark_training.encoders.transformer import base_folder
from draftmark_training.publishing import publish
from draftmark_training.workspace import Workspace


def train(workspace: Workspace) -> None:
    network, labels = fit_reader(workspace)
    files = {
        "reader.onnx": export(network),
        "labels.json": labels,
        "tokenizer.json": (base_folder(workspace.reader_base) / "tokenizer.json").read_bytes(),
    }
    data = [workspace.reader_base, "treebanks", "fce-edits", "write-and-improve"]
    publish(workspace.models, "reader", files, data=data)


def export(network: ReaderNetwork) -> bytes:
    graph = Int8Graph(network)
    op, constant = graph.op, graph.constant
    states = graph.transformer(
        network.body, "ids", op("Gather", graph.weight(network.cases), "capitals")
    )
    both = op("Concat", states[network.syntax_layer], states[-1], axis=2)
    nodes = graph.activated(graph.at_positions(both, "firsts"), network.new_word)
    words = graph.part(nodes, 1, None)
    dependants = graph.activated(words, network.new_as_dependant)
    as_heads = op("Transpose", graph.activated(nodes, network.new_as_head))
    arcs = op("MatMul", graph.linear(dependants, network.new_arc), as_heads)

    places = op("Range", constant(0), op("Size", "firsts"), constant(1))
    offsets = op("Sub", places, op("Unsqueeze", graph.part(places, 1, None), constant([1])))
    itself = op("Cast", op("Equal", offsets, constant(0)), to=FLOAT)
    # The root has no distance; it takes the slot of distance 0, which no word may use.
    distances = op("Clip", offsets, constant(-FARTHEST), constant(FARTHEST))
    distances = op("Add", op("Mul", distances, op("Sign", places)), constant(FARTHEST))
    nearness = op(
        "GatherElements", graph.linear(dependants, network.new_distance), distances, axis=1
    )
    arcs = op("Sub", op("Add", arcs, nearness), op("Mul", itself, constant(1e4)))

    def best(scores: str) -> tuple[str, int]:
        return op("ArgMax", scores, axis=1, keepdims=0), INTEGER

    heads = best(arcs)
    pairs = graph.activated(
        op("Concat", words, op("Gather", nodes, heads[0]), axis=1), network.new_pair
    )
    return graph.serialise(
        ["ids", "capitals", "firsts"],
        {
            "classes": best(graph.linear(words, network.new_classes)),
            "tags": best(graph.linear(words, network.new_tags)),
            "heads": heads,
            "relations": best(graph.linear(pairs, network.new_relations)),
            "vector": (op("ReduceMean", states[-1], constant([0, 1]), keepdims=0), FLOAT),
        },
    )
