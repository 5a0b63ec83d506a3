"""What is worked out for many sentences at once equals what is worked out for each."""

from math import hypot, log

import numpy as np
from pytest import approx

from draftmark_analysis.feature_vector import Vectoriser
from draftmark_analysis.registry import ModelRegistry


def test_a_row_is_the_figures_then_each_familys_tf_idf_at_unit_length():
    vectoriser = Vectoriser(["length"], {"words": {"a": 1.0, "cat": 2.0}, "tags": {"NN": 5.0}})
    sentences = [{"words": ["a", "cat"], "tags": ["NN"]}, {"words": ["a", "dog"], "tags": []}]
    row = vectoriser.row({"length": 7}, np.concatenate(list(map(vectoriser.columns, sentences))))
    size = hypot(1 + log(2), 2)
    assert row == approx([7, (1 + log(2)) / size, 2 / size, 1])


def test_a_row_may_have_no_known_term():
    vectoriser = Vectoriser(["length"], {"words": {"cat": 2.0}})
    assert vectoriser.row({"length": 7}, vectoriser.columns({"words": ["dog"]})) == approx([7, 0])


def test_no_ngram_runs_from_one_stretch_into_the_next():
    found = ModelRegistry().ngrams.familiarity([["one", "of"], ["the", "most", "zzzq"]])
    assert [(familiarity.pair_strengths > 0).tolist() for familiarity in found] == [
        [True],
        [True, False],
    ]
    assert [familiarity.triples_seen.tolist() for familiarity in found] == [[], [False]]
