"""The reader on the EWT test set, with the treebank's own words and punctuation counted."""

from draftmark_analysis.registry import ModelRegistry
from draftmark_evaluation.report import print_table
from draftmark_training.corpora.treebanks import read_trees
from draftmark_training.workspace import Workspace


def evaluate(workspace: Workspace) -> None:
    reader = ModelRegistry(workspace.models).reader
    right = dict.fromkeys(
        ("Universal part of speech", "Penn tag", "Unlabelled attachment", "Labelled attachment"), 0
    )
    total = 0
    for tree in read_trees(workspace.data, "ewt", "test"):
        nodes = reader.parse_split([[(word, at) for at, word in enumerate(tree.words)]])[0].nodes
        for node, _, word_class, tag, head, relation in zip(nodes, *tree, strict=True):
            attached = node.head + 1 == head
            hits = node.word_class == word_class, node.tag == tag, attached
            for name, hit in zip(
                right, (*hits, attached and node.relation == relation), strict=True
            ):
                right[name] += hit
            total += 1
    rows = [(name, count / total) for name, count in right.items()]
    print_table(f"The reader on EWT test ({total:,} words)", ["Measure", "Accuracy"], rows)
