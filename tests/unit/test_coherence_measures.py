"""Each of the paper's models on a text small enough to work out on paper."""

from math import log, sqrt

import numpy as np
import pytest
from pytest import approx

from built import LEXICON, parse
from draftmark_analysis.resources.isa import SemanticSpace
from draftmark_analysis.text.segmentation import segment
from draftmark_coherence.measures.connectives import connective_counts
from draftmark_coherence.measures.cosine import mean_cosine
from draftmark_coherence.measures.discourse_new import discourse_new
from draftmark_coherence.measures.entity_grid import entity_grid
from draftmark_coherence.measures.ibm_model import TriggerTable
from draftmark_coherence.measures.pronoun_coreference import pronoun_coreference
from draftmark_coherence.measures.pronoun_count import pronoun_count
from draftmark_coherence.measures.word_length import word_lengths


def test_pronoun_count():
    assert pronoun_count([parse("She/PRP saw/VBD it/PRP"), parse("Dogs/NNS see/VBP us/PRP")]) == {
        "pronouns": 3
    }


def test_connectives_take_the_longest_match():
    classes = {
        "also": "addition",
        "in": "contrast",
        "in short": "conclusion",
        "likewise": "comparison",
    }
    counts = connective_counts([parse("In short also also"), parse("Likewise in")], classes)
    assert list(counts.values()) == [2, 1, 1, 1]


def test_word_length():
    assert list(word_lengths(segment("I like 20 horses.")).values()) == [1, 6, approx(11 / 3)]


def test_isa_takes_the_best_pair_of_words_and_leaves_articles_out():
    vectors = np.array([[1, 0], [3, 4], [0, 1], [1, 1]], dtype=np.int8)
    space = SemanticSpace(["cat", "dog", "knife", "the"], vectors, LEXICON)
    text = [parse("the/DT cat/NN"), parse("the/DT dog/NN"), parse("cat/NN knife/NN")]
    assert space.coherence(text) == {"isa_mean": approx(0.7), "isa_max": approx(0.8)}
    assert space.coherence(text[:1]) == {"isa_mean": None, "isa_max": None}


def test_entity_grid():
    # cat: S O -   dog: O - S   knife: - - X
    grid = entity_grid(
        [
            parse("cats/NNS/2/nsubj see/VBP dogs/NNS/2/obj"),
            parse("I/PRP/2/nsubj like/VBP cat/NN/2/obj"),
            parse("dog/NN/2/nsubj goes/VBZ knife/NN/2/obl"),
        ],
        LEXICON,
    )
    assert {name: value for name, value in grid.items() if value} == {
        "grid_salient_SO": 0.25,
        "grid_salient_O-": 0.5,
        "grid_salient_-S": 0.25,
        "grid_salient_SO-": 0.5,
        "grid_salient_O-S": 0.5,
        "grid_minor_--": 0.5,
        "grid_minor_-X": 0.5,
        "grid_minor_--X": 1.0,
    }
    assert grid["grid_salient_SS"] == 0
    assert grid["grid_salient_SO--"] is None


@pytest.mark.parametrize(("between", "expected"), [(0, 0.25 * 0.25 + 0.75 * 0.8), (2, 0.25)])
def test_a_pronoun_looks_two_sentences_back(between, expected):
    tables = {
        "places": {"none": 1, "1 3": 3},
        "by_word": {"anna": [0.1, 0.8, 0.05, 0.05]},
        "by_tag": {},
    }
    text = [parse("Anna/NNP/2/nsubj came/VBD"), *[parse("Yes")] * between, parse("She/PRP sat/VBD")]
    assert pronoun_coreference(text, tables) == {"pronoun_coreference": approx(log(expected))}


def test_discourse_new():
    weights = {"NN a": log(3), "NN the": -log(4)}
    first, second = parse("a/DT/2/det cat/NN"), parse("the/DT/2/det cat/NN")
    assert discourse_new([first, second], weights, LEXICON)["discourse_new"] == approx(
        log(3 / 4 * 4 / 5) / 2
    )
    assert discourse_new([second, first], weights, LEXICON)["discourse_new"] == approx(
        log(1 / 5 * 1 / 4) / 2
    )


def test_ibm_model_one():
    # "rain" triggers "wet" half of the time; the rest follows the unigram distribution.
    targets, probs = np.array([[0], [2], [0]]), np.array([[0], [0.5], [0]])
    table = TriggerTable(["", "rain", "wet"], targets, probs, np.array([0.5, 0.25, 0.25]))
    assert table.log_likelihood([["rain"], ["wet"]]) == approx(log((0.5 + 0.5 * 0.25 + 0.25) / 2))
    assert table.log_likelihood([["wet"], ["rain"]]) == approx(log(0.25))
    assert table.log_likelihood([["rain"]]) is None


def test_cosine():
    assert mean_cosine([["a", "a", "b"], ["a"], ["c"]]) == approx((2 / sqrt(5) + 0) / 2)
    assert mean_cosine([["a"]]) is None
