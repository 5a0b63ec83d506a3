"""Every stage and every evaluation, through the command line, on made-up data."""

import json
import shutil
from pathlib import Path

import pytest

from draftmark_analysis.model_folder import read_manifest
from draftmark_training.pipeline import STAGES, stages_from
from servers import draftmark
from training.made_up_data import make_base_model, make_corpora, prose

PEERS = Path(__file__).parents[2] / ".tools"


def run(command, root, *more):
    bases = (
        [f"--{name}-base={root}/base" for name in ("reader", "editor", "teacher")]
        if command == "train"
        else []
    )
    done = draftmark(command, *more, "--data", root / "data", "--models", root / "models", *bases)
    assert done.returncode == 0, done.stderr
    return done


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    root = tmp_path_factory.mktemp("training")
    make_corpora(root / "data")
    make_base_model(root / "base")
    run("train", root)
    return root


def test_the_models_made_can_be_served(trained, tmp_path):
    assert {folder.name for folder in (trained / "models").iterdir()} == set(STAGES)
    (tmp_path / "essay.txt").write_text(prose(9))
    done = draftmark("assess", tmp_path / "essay.txt", "--json", models_dir=trained / "models")
    reply = json.loads(done.stdout)
    assert (reply["status"], len(reply["sentences"])) == ("complete", 9)
    assert (
        reply["models"]["coherence"]
        == read_manifest(trained / "models", "coherence")["checksum"][:6]
    )


@pytest.mark.parametrize("how", ["--warm-start", "--drills-only"])
def test_an_encoder_trains_on_from_its_int8_weights_and_what_rests_on_it_is_refitted(
    trained, tmp_path, how
):
    root = shutil.copytree(trained, tmp_path / "copy")
    run("train", root, "editor", how)
    changed = [
        s
        for s in STAGES
        if read_manifest(root / "models", s) != read_manifest(trained / "models", s)
    ]
    assert changed == stages_from("editor")


@pytest.mark.parametrize(
    ("subject", "expected"),
    [
        ("text", ["Sentence boundaries", "double-spaced"]),
        ("reader", ["Labelled attachment"]),
        (
            "errors",
            ["Harper", "LingoTweaker", "By category", "By source", "By level", "By confidence"],
        ),
        (
            "coherence",
            [
                "LOWBOW, tags",
                "Random Indexing",
                "Table 4",
                "Splice found",
                "Own prompt wins",
                "Score falls",
                "beats its near miss",
                "Look-alikes noted",
            ],
        ),
        (
            "scores",
            ["quadratic κ", "First language", "Average precision", "Pasted twice", "outliers"],
        ),
        ("sentences", ["Average precision"]),
        ("gaming", ["Pasted twice"]),
    ],
)
def test_each_evaluation_prints_its_tables(trained, subject, expected):
    printed = run("evaluate", trained, subject, "--peers", PEERS).stdout
    assert [title for title in expected if title not in printed] == []
