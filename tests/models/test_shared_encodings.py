import json

import pytest

from draftmark_analysis.encoders.editor import Editor
from draftmark_analysis.encoders.reader import Reader
from draftmark_analysis.encoders.sharing import SharingRegistry
from draftmark_analysis.text.segmentation import segment
from draftmark_contract.api import SentenceAssessment
from draftmark_sentence_scorer.assessor import SentenceScorer
from draftmark_server.services import GivenEncodings, ServiceRequest

TEXT = "My sister don't likes her job. She work in a bakery"
WORDS = segment(TEXT).words


@pytest.fixture(scope="module")
def registry():
    return SharingRegistry()


@pytest.fixture(scope="module")
def encodings(registry):
    scorer = registry.sharing(SentenceScorer(registry))
    assert scorer(ServiceRequest(text=TEXT)).encodings is None
    return scorer(ServiceRequest(text=TEXT, wants_encodings=True)).encodings


@pytest.fixture
def runs(monkeypatch, encodings):
    """The encoders that have really run."""
    ran = []
    for kind in (Editor, Reader):

        def run(self, *arguments, original=kind._run):
            ran.append(type(self).__name__)
            return original(self, *arguments)

        monkeypatch.setattr(kind, "_run", run)
    return ran


def read(registry, sender=None, encodings=None):
    found = []

    def assess(_):
        for result in (*registry.editor.review(WORDS), *registry.reader.parse(WORDS)):
            found.append(
                [getattr(one, "tolist", lambda o=one: o)() for one in vars(result).values()]
            )
        return SentenceAssessment(model="", word_count=0, sentences=None)

    given = sender and GivenEncodings(sender=sender, encodings=encodings)
    registry.sharing(assess)(ServiceRequest(text=TEXT, given=given))
    return found


def with_reviews(encodings, change):
    return {
        key: {
            sentence: json.dumps(change(json.loads(text))) if key.startswith("editor") else text
            for sentence, text in packed.items()
        }
        for key, packed in encodings.items()
    }


def test_given_encodings_arrive_unchanged_and_spare_both_encoders(registry, encodings, runs):
    assert read(registry, "gateway", encodings) == read(registry)
    assert runs == []


def test_those_of_another_model_are_not_used(registry, encodings, runs):
    older = {key[:-1] + "x": packed for key, packed in encodings.items()}
    assert read(registry, "older", older) == read(registry)
    assert runs == ["Editor", "Reader"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda fields: fields[:-1],
        lambda fields: [fields[0][1:], *fields[1:]],
        lambda fields: [fields[0], "AAA", *fields[2:]],
        lambda fields: [*fields[:2], [[99, "delete", "", 0.5]], *fields[3:]],
        lambda fields: [*fields[:2], [[0, "delete", "", 0.5]] * 1000, *fields[3:]],
    ],
)
def test_damaged_ones_are_computed_afresh(registry, encodings, runs, damage, request):
    assert read(registry, request.node.name, with_reviews(encodings, damage)) == read(registry)
    assert runs == ["Editor"]


def test_what_one_sender_gives_never_reaches_another(registry, encodings):
    true = read(registry)
    false = with_reviews(encodings, lambda fields: [*fields[:2], [], *fields[3:]])
    assert read(registry, "stranger", false) != true
    assert read(registry, "honest", encodings) == read(registry) == true
