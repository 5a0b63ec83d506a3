import numpy as np

from draftmark_analysis.registry import ModelRegistry
from draftmark_analysis.text.segmentation import segment
from samples import BEGINNER, LETTER


def test_a_sentence_gets_the_same_review_alone_as_among_others():
    sentences = segment(f"{LETTER}\n{BEGINNER} {'and we go home ' * 50}").sentences
    alone = ModelRegistry()
    for sentence, review in zip(sentences, ModelRegistry().reviews(sentences), strict=True):
        (single,) = alone.reviews([sentence])
        assert len(review.wrong) == len(sentence.tokens) + 1
        assert np.array_equal(single.wrong, review.wrong)
        assert single.options == review.options


def test_a_sentence_gets_the_same_parse_alone_as_among_others():
    sentences = segment(f"{LETTER}\n{BEGINNER} {'and we go home ' * 50}").sentences
    alone = ModelRegistry()
    for sentence, parse in zip(sentences, ModelRegistry().parses(sentences), strict=True):
        (single,) = alone.parses([sentence])
        assert single.nodes == parse.nodes and np.array_equal(single.vector, parse.vector)


def test_the_reader_splits_clitics_and_finds_the_subject():
    (parse,) = ModelRegistry().parses(segment("My sister doesn't like cold soup.").sentences)
    assert [(node.word, node.token) for node in parse.nodes[2:4]] == [("does", 2), ("n't", 2)]
    assert (parse.nodes[1].relation, parse.nodes[parse.nodes[1].head].word) == ("nsubj", "like")
