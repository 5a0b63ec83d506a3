import random

import pytest

from draftmark_analysis.text.segmentation import segment
from samples import ADVANCED, INTERMEDIATE, LETTER, STORY

STRANGER = "The government should build more railways to reduce pollution in big cities."


@pytest.fixture(scope="module")
def coherence(feedback):
    return lambda text, **options: feedback(text, include=["coherence"], **options)["coherence"]


def test_a_story_beats_its_shuffles(coherence):
    rng, score = random.Random(0), coherence(" ".join(STORY))["score"]
    shuffles = ([STORY[0], *rng.sample(STORY[1:-1], 8), STORY[-1]] for _ in range(10))
    assert sum(coherence(" ".join(order))["score"] < score for order in shuffles) >= 9


def test_the_message_points_at_a_spliced_sentence(coherence):
    text = " ".join([*STORY[:5], STRANGER, *STORY[5:]])
    transitions = coherence(text)["transitions"]
    told = {text[t["start"] : t["end"]] for t in transitions if t["message"]}
    assert len(transitions) == len(STORY)
    assert told and told <= {STRANGER, STORY[5]}


@pytest.mark.parametrize(
    "text", [LETTER, " ".join(STORY), "\n\n".join([*STORY[:5], STRANGER, *STORY[5:]])]
)
def test_greetings_sign_offs_and_new_paragraphs_are_no_fault(coherence, text):
    assert not any(transition["message"] for transition in coherence(text)["transitions"])


def test_a_jumble_is_flagged_and_gets_three_messages_at_most(feedback):
    source = "\n\n".join([INTERMEDIATE, ADVANCED, *STORY])
    sentences = [source[sentence.start : sentence.end] for sentence in segment(source).sentences]
    reply = feedback(
        " ".join(random.Random(0).sample(sentences, len(sentences))), include=["coherence"]
    )
    assert [(flag["code"], flag["blocks_score"]) for flag in reply["flags"]] == [
        ("incoherent", False)
    ]
    assert sum(bool(t["message"]) for t in reply["coherence"]["transitions"]) == 3


def test_relevance(feedback, coherence):
    assert coherence(INTERMEDIATE)["relevance"] is None
    assert (
        coherence(INTERMEDIATE, prompt="Homework")["relevance"]
        > coherence(INTERMEDIATE, prompt="Honesty")["relevance"]
    )
    task = "Write a letter to a hotel. Complain about your room and ask the manager for a refund."
    assert [flag["code"] for flag in feedback(ADVANCED, prompt=task)["flags"]] == ["off_topic"]
    assert feedback(ADVANCED, prompt="Should cars be banned from city centres?")["flags"] == []


def test_measures_come_only_when_asked_for(coherence):
    assert coherence(INTERMEDIATE)["measures"] is None
    measures = coherence(INTERMEDIATE, measures=True)["measures"]
    assert len([name for name in measures if not name.startswith("grid_")]) >= 15
    assert None not in measures.values()


def test_one_sentence_has_no_coherence_to_measure(coherence):
    found = coherence("I like green tea.", measures=True)
    assert (found["score"], found["transitions"]) == (None, [])
    meaningless = (
        "isa_mean",
        "lemma_cosine",
        "ibm_words_forward",
        "grid_minor_O-",
        "pronoun_coreference",
    )
    assert [found["measures"][name] for name in meaningless] == [None] * 5
    assert found["measures"]["pronouns"] == 1


def test_a_short_simple_story_is_not_accused(feedback):
    text = (
        "On Sunday I went to the zoo. My brother came with me. We saw two lions. The monkeys were "
        "funny. I ate a big ice cream. It started to rain. We took the bus home. I was very tired."
    )
    reply = feedback(text, include=["coherence"])
    assert reply["flags"] == []
    assert not any(transition["message"] for transition in reply["coherence"]["transitions"])
