"""The trainers' own logic, on inputs small enough to check by hand."""

import os
from itertools import combinations
from math import acos, exp, sqrt

import numpy as np
import onnx
import pytest
import torch
from pytest import approx
from scipy import sparse
from sklearn.linear_model import Ridge

from built import LEXICON
from draftmark_analysis.encoders.pieces import Pieces
from draftmark_evaluation.edit_scoring import ConfusionCounts, correction_counts, detection_counts
from draftmark_evaluation.lowbow import diffusion_kernel, local_histograms
from draftmark_training import pipeline
from draftmark_training.corpora.corrections import Change, CorrectedSentence, corrected_sentences
from draftmark_training.corpora.drills import parse_drill, read_drills
from draftmark_training.corpora.learners import GoldEdit, LearnerEssay
from draftmark_training.editor.edit_labels import Labeller, Labels
from draftmark_training.editor.network import EditorNetwork
from draftmark_training.editor.soft_labels import Teacher, mixed_targets
from draftmark_training.encoders.int8_graph import FLOAT, Int8Graph
from draftmark_training.encoders.pruning import prune
from draftmark_training.encoders.trainer import fit
from draftmark_training.encoders.transformer import Transformer
from draftmark_training.isa import stage as isa
from draftmark_training.measures.ibm_model import fit_ibm_model
from draftmark_training.ranking import Ranked, fit_ranker
from draftmark_training.rules.stage import mine
from draftmark_training.workspace import Workspace
from training.made_up_data import make_base_model


def test_the_ranker_equals_one_fitted_on_every_pair():
    rng = np.random.default_rng(0)
    rows, labels = rng.normal(size=(12, 3)), rng.normal(size=12)
    first, second = np.array(list(combinations(range(12), 2))).T
    on_pairs = Ridge(2.0 * 12, fit_intercept=False).fit(
        rows[first] - rows[second], labels[first] - labels[second]
    )
    (weights,), _ = fit_ranker([Ranked(sparse.csr_matrix(rows), labels)], 2.0)
    assert weights == approx(on_pairs.coef_, abs=1e-3)


@pytest.mark.parametrize(
    ("wrong", "right", "kept"), [(5, 0, True), (4, 0, False), (9, 1, True), (8, 1, False)]
)
def test_a_rule_needs_five_errors_and_ninety_per_cent(wrong, right, kept):
    faulty = CorrectedSentence(("she", "have"), (Change(1, 2, ("has",)),))
    sound = CorrectedSentence(("she", "have"), ())
    rules = mine([faulty] * wrong + [sound] * right + [CorrectedSentence(("we", "have"), ())] * 9)
    assert ("she have" in rules) == kept
    assert "have" not in rules


@pytest.mark.parametrize(
    ("text", "edit", "tags", "insertions"),
    [
        ("She buy it.", (4, 7, "bought"), {1: ("past", "participle")}, {}),
        ("I passed exam.", (9, 9, "an"), {}, {2: "an"}),
        ("The people like it.", (0, 10, "People"), {0: ("delete",)}, {}),
        ("I go often.", (2, 10, "often go"), {1: ("move+1",)}, {}),
        ("I like very much cats here.", (7, 26, "cats here very much"), {2: ("move_two+2",)}, {}),
        ("I know is the old grey cat.", (7, 26, "the old grey cat is"), {2: ("move+4",)}, {}),
        ("Why the old grey cat is here?", (4, 23, "is the old grey cat"), {5: ("move-4",)}, {}),
        ("It is more big.", (6, 14, "bigger"), {2: ("fold:comparative",)}, {}),
        ("I like catts.", (7, 12, "cats"), {2: ("spell",)}, {}),
        ("I like color.", (7, 12, "colour"), {}, {}),
    ],
)
def test_edits_become_tags(text, edit, tags, insertions):
    (sentence,) = corrected_sentences(LearnerEssay(text, (GoldEdit(*edit),), ""), LEXICON)
    labels = Labeller(LEXICON, [sentence] * 3).label(sentence)
    assert {place: label for place, label in enumerate(labels.tags) if label != ("keep",)} == tags
    assert {place: label for place, label in enumerate(labels.insertions) if label} == insertions


def test_random_indexing_adds_the_neighbours_signatures_and_isa_their_histories(monkeypatch):
    monkeypatch.setattr(isa, "_signatures", lambda size, _: sparse.identity(size, format="csr"))
    monkeypatch.setattr(isa, "_STEP", 2)
    text, impact = np.array([0, 1, 2, 1]), isa.IMPACT_RATE
    assert isa.history_vectors(text, 3, 3, None) == approx(
        impact * np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]])
    )
    # Word 2 never meets word 0, but inherits it through the history of word 1.
    inherited = impact * exp(-2 / 50) * impact * (1 - exp(-1 / 50))
    assert isa.history_vectors(text, 3, 3, 50)[2, 0] == approx(inherited, rel=1e-4)


def test_lowbow_sees_order_where_a_bag_of_words_does_not():
    histograms = local_histograms([["a", "b"], ["b", "a"], ["a", "a"]], count=3, sigma=0.02)
    assert histograms[1].toarray() == approx(np.array([[0.5, 0.5], [0.5, 0.5], [1, 0]]))
    unlike, half = exp(-(acos(0) ** 2)), exp(-(acos(sqrt(0.5)) ** 2))
    assert diffusion_kernel(histograms)[0] == approx(
        [1, (2 * unlike + 1) / 3, (1 + half + unlike) / 3]
    )


def test_ibm_training_finds_the_trigger():
    pairs = [(["the", "rain"], ["wet"]), (["the", "sun"], ["hot"]), (["wet"], ["rain"])] * 30
    vocabulary, targets, _, _ = fit_ibm_model(pairs)
    assert vocabulary[targets[vocabulary.index("rain"), 0]] == "wet"


def test_edit_scoring():
    text, gold = (
        "She have two cat. I passed exam.",
        [GoldEdit(4, 8, "has"), GoldEdit(13, 16, "cats"), GoldEdit(27, 27, "an")],
    )
    mine = [GoldEdit(4, 8, "had"), GoldEdit(27, 31, "an exam")]
    assert correction_counts(text, gold, mine)[0] == ConfusionCounts(1, 2, 3)
    assert detection_counts(text, gold, mine) == ConfusionCounts(2, 2, 3)
    assert ConfusionCounts(1, 2, 3).f_half == approx(1.25 * (1 / 2) * (1 / 3) / (0.25 / 2 + 1 / 3))


@pytest.mark.parametrize("workers", [1, 2])
def test_fitting_resumes_from_its_checkpoint(tmp_path, workers):
    network, checkpoint = torch.nn.Linear(1, 1), tmp_path / "network.pt"
    torch.save(
        {"weights": {"weight": torch.ones(1, 1), "bias": torch.full((1,), 5.0)}, "steps": 2},
        checkpoint,
    )
    # The batches already taken would fail if they were taken again.
    batches = [None, None, [1.0]]
    fit(
        network,
        lambda batch: network(torch.tensor(batch)).sum(),
        batches,
        rate=lambda _: 0.6,
        checkpoint=checkpoint,
        workers=workers,
    )
    assert network.bias.item() == approx(4.99, abs=1e-3)
    assert torch.load(checkpoint)["steps"] == 3


def test_one_worker_trains_in_this_process(tmp_path):
    network, processes = torch.nn.Linear(1, 1), []

    def loss(batch):
        processes.append(os.getpid())
        return network(torch.tensor(batch)).sum()

    fit(network, loss, [[1.0]], rate=lambda _: 0.1, checkpoint=tmp_path / "network.pt", workers=1)
    assert processes == [os.getpid()]


def test_a_run_into_other_models_does_not_resume_this_one(tmp_path, monkeypatch):
    trained = []

    def stop(workspace):
        raise KeyboardInterrupt

    monkeypatch.setattr(
        "draftmark_training.lexicon.stage.train", lambda w: trained.append(w.models.name)
    )
    monkeypatch.setattr("draftmark_training.editor.stage.train", stop)
    monkeypatch.setattr(pipeline, "STAGES", {"lexicon": (), "editor": ("lexicon",)})
    for models in ("first", "first", "second"):
        with pytest.raises(KeyboardInterrupt):
            pipeline.train(Workspace(tmp_path, tmp_path / models, tmp_path), "lexicon")
    assert trained == ["first", "second"]


def test_pruning_takes_a_head_that_another_can_stand_in_for(tmp_path):
    make_base_model(tmp_path)
    body = Transformer(tmp_path)
    second = body.layers[1]
    for values in second.query_key_value.parameters():
        by_head = values.data.unflatten(0, (3, 2, -1))
        by_head[:, 1] = by_head[:, 0]
    ids, aims = torch.randint(20, (4, 16, 12)), torch.randn(body.width)
    before = body(ids[0])[-1]
    prune(body, lambda batch: (body(batch)[-1] * aims).square().mean(), list(ids), 0.99)
    assert [layer.heads for layer in body.layers] == [2, 1]
    assert torch.allclose(body(ids[0])[-1], before, atol=0.02)


def test_an_earlier_editors_labels_keep_their_numbers():
    essay = LearnerEssay("I passed exam.", (GoldEdit(9, 9, "an"),), "")
    earlier = Labels(["keep", "delete", "replace", "plural"], ["", "the"])
    labeller = Labeller(LEXICON, corrected_sentences(essay, LEXICON) * 3, earlier)
    assert labeller.tags[:4] == earlier.tags
    assert "move+4" in labeller.tags
    assert labeller.phrases == ["", "the", "an"]


def test_a_drills_markup_becomes_edits():
    drill = parse_drill("A2\tWhere [|does ]she [works|work]?")
    assert (drill.text, drill.level) == ("Where she works?", "A2")
    assert drill.edits == (GoldEdit(6, 6, "does "), GoldEdit(10, 15, "work"))


def test_every_drill_is_well_formed():
    drills = read_drills()
    assert len(drills) > 10_000
    assert [one.text for one in drills if not one.text or set(one.text) & set("[|]")] == []


def test_a_teachers_labels_are_worked_out_once(tmp_path):
    make_base_model(tmp_path)
    network = EditorNetwork(tmp_path, 12, ["", "the", "a"])
    workspace, words = Workspace(tmp_path, tmp_path, tmp_path, workers=1), ("the", "cat", ".")
    pieces = Pieces(tmp_path / "tokenizer.json")
    expected = network.read([pieces.encode(words)])
    Teacher(network, pieces, workspace).prefetch([words])
    del network.body
    targets = mixed_targets({Teacher(network, pieces, workspace): 0.5}, [words], 14, 5)
    assert torch.allclose(targets.flags, expected.flags.sigmoid() / 2, atol=0.005)
    assert torch.allclose(targets.tags[:, :12], expected.tags.softmax(1) / 2, atol=0.005)


def test_two_neighbouring_int8_products_fit_in_sixteen_bits():
    layer = torch.nn.Linear(64, 32)
    network = torch.nn.Sequential(layer)
    graph = Int8Graph(network, {layer: torch.tensor([[-1.0] * 64, [1.0] * 64])})
    written = graph.serialise([], {"out": (graph.linear("in", layer), FLOAT)})
    stored = {one.name: one for one in onnx.load_from_string(written).graph.initializer}
    pairs = onnx.numpy_helper.to_array(stored["0.weight"]).astype(int).reshape(-1, 2, 32)
    assert 120 < max(pairs.clip(0).sum(1).max(), -pairs.clip(None, 0).sum(1).min()) <= 2**15 // 255
