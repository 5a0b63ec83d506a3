"""The tables behind the 2012 paper's coherence measures."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from draftmark_analysis.encoders.reader import Node, Parse
from draftmark_coherence.measures import pronoun_coreference as pronouns
from draftmark_coherence.measures.discourse_new import noun_phrases
from draftmark_coherence.paper_measures import IBM_MODELS
from draftmark_training.corpora.background import Document, read_background
from draftmark_training.corpora.treebanks import read_rows, treebank_files
from draftmark_training.disk_cache import DiskCachedRegistry
from draftmark_training.measures.ibm_model import fit_ibm_model
from draftmark_training.publishing import publish
from draftmark_training.workspace import SEED, Workspace

_SOURCES = ("wikipedia", "oanc", "masc", "onestop", "speeches", "stories")
_DOCUMENTS_A_SOURCE, _PARSED_A_SOURCE = 2_000, 150
_SENTENCES, _PARSED_SENTENCES = 100, 25
_PRONOUN_ROUNDS = 6
_LEAST_ANTECEDENT_USES = 0.7
# DiMLex follows the Penn Discourse Treebank, whose senses have no class for likeness.
_CLASS_OF_SENSE = {
    "Expansion.Conjunction": "addition",
    "Expansion.List": "addition",
    "Comparison": "contrast",
    "Contingency.Cause.Result": "conclusion",
    "Expansion.Restatement.Generalization": "conclusion",
}
_OWN_CLASSES = {
    **dict.fromkeys(
        ("likewise", "similarly", "equally", "in the same way", "just as"), "comparison"
    ),
    **dict.fromkeys(("in conclusion", "to conclude", "to sum up", "all in all"), "conclusion"),
}


def train(workspace: Workspace) -> None:
    registry = DiskCachedRegistry(workspace, "reader")
    rng = random.Random(SEED)
    documents: list[Document] = []
    parsed: list[list[Parse]] = []
    for source in _SOURCES:
        chosen = [d[:_SENTENCES] for d in read_background(workspace, source) if len(d) > 1]
        chosen = rng.sample(chosen, min(len(chosen), _DOCUMENTS_A_SOURCE))
        documents += chosen
        parsed += (
            registry.reader.parse(list(map(tuple, document[:_PARSED_SENTENCES])))
            for document in chosen[:_PARSED_A_SOURCE]
        )
    neutral = registry.lexicon.neutral
    words = [
        [[neutral(w) for w in s if w[0].isalpha()] for s in document] for document in documents
    ]
    tags = [[[node.tag for node in parse.nodes] for parse in document] for document in parsed]

    weights, accuracy = _discourse_new(workspace.data)
    tables: dict[str, Any] = {
        "connectives": _connectives(workspace.data),
        "pronouns": fit_pronouns(parsed),
        "discourse_new": weights,
    }
    files: dict[str, Any] = {"tables.json": tables}
    for name in IBM_MODELS:
        step = 1 if name.endswith("forward") else -1
        texts = words if "words" in name else tags
        tables[name], *arrays = fit_ibm_model(
            [pair for text in texts for pair in pairwise(text[::step])]
        )
        files |= {
            f"{name}_{part}.npy": a
            for part, a in zip(("targets", "odds", "unigram"), arrays, strict=True)
        }
    publish(
        workspace.models,
        "measures",
        files,
        data=["background", "treebanks", "lexicons"],
        figures={"discourse_new_accuracy_on_gum_dev": round(accuracy, 3)},
    )


def _connectives(data: Path) -> dict[str, str]:
    classes = {}
    for entry in ElementTree.parse(data / "lexicons" / "en-dimlex" / "en_dimlex.xml").iter("entry"):
        senses = list(entry.iter("pdtb2_relation"))
        if senses:
            commonest = max(senses, key=lambda sense: int(sense.get("pdtb_freq") or 0)).get(
                "sense", ""
            )
            for sense, name in _CLASS_OF_SENSE.items():
                if commonest.startswith(sense):
                    classes[entry.attrib["word"].lower()] = name
    return classes | _OWN_CLASSES


def fit_pronouns(documents: Sequence[Sequence[Parse]]) -> pronouns.PronounTables:
    """Expectation maximisation, from equal probabilities: no antecedent is ever labelled."""
    found = [pronoun for document in documents for pronoun in pronouns.pronouns_of(document)]
    offered = Counter(antecedent.place for _, antecedents in found for antecedent in antecedents)
    tables = pronouns.PronounTables(places={}, by_word={}, by_tag={})
    for _ in range(_PRONOUN_ROUNDS):
        picked: dict[str, float] = defaultdict(float)
        counts: dict[tuple[str, str], np.ndarray] = defaultdict(
            lambda: np.zeros(len(pronouns.KINDS))
        )
        tag_of = {}
        for kind, antecedents in found:
            probs = pronouns.antecedent_probabilities(kind, antecedents, tables)
            for (place, word, tag), share in zip(
                antecedents, np.divide(probs, sum(probs)), strict=True
            ):
                picked[place] += share
                counts["word", word][kind] += share
                counts["tag", tag][kind] += share
                tag_of[word] = tag
        by_tag = {
            key: (count + 1) / (count + 1).sum()
            for (of, key), count in counts.items()
            if of == "tag"
        }
        by_word = {
            key: (count + by_tag[tag_of[key]]) / (count.sum() + 1)
            for (of, key), count in counts.items()
            if of == "word" and count.sum() >= _LEAST_ANTECEDENT_USES
        }
        tables = pronouns.PronounTables(
            places={place: picked[place] / count for place, count in offered.items()},
            by_word={key: count.round(5).tolist() for key, count in by_word.items()},
            by_tag={key: count.round(5).tolist() for key, count in by_tag.items()},
        )
    return tables


def _discourse_new(data: Path) -> tuple[dict[str, float], float]:
    (features, labels), (dev_features, dev_labels) = (
        zip(*_mentions(data, split), strict=True) for split in ("train", "dev")
    )
    vectoriser = DictVectorizer()
    model = LogisticRegression(fit_intercept=False, max_iter=500)
    model.fit(vectoriser.fit_transform(features), labels)
    weights = dict(zip(vectoriser.feature_names_, model.coef_[0].round(3).tolist(), strict=True))
    return weights, model.score(vectoriser.transform(dev_features), dev_labels)


def _mentions(data: Path, split: str) -> Iterator[tuple[dict[str, int], bool]]:
    """GUM's noun phrases, and whether its annotators marked each as anything but given."""
    for path in treebank_files(data, "gum", split):
        for rows in read_rows(path):
            nodes = [Node(r[1], i, r[3], r[4], int(r[6]) - 1, r[7]) for i, r in enumerate(rows)]
            is_new: dict[int, bool] = {}
            opened: list[tuple[int, bool]] = []
            for index, row in enumerate(rows):
                brackets = "".join(re.findall(r"(?:^|\|)Entity=([^|]*)", row[9]))
                for mention in re.findall(r"\([^()]*|\)", brackets):
                    if mention != ")":
                        opened.append((index, "-giv" not in mention))
                    elif opened:
                        start, new = opened.pop()
                        heads = (
                            i
                            for i in range(start, index + 1)
                            if not start <= nodes[i].head <= index
                        )
                        is_new.setdefault(next(heads), new)
            for head, features in noun_phrases(nodes):
                if head in is_new:
                    yield dict.fromkeys(features, 1), is_new[head]
