import json

import pytest

from draftmark_analysis.model_folder import ModelError, ModelFolder
from draftmark_training.pipeline import STAGES, stages_from
from draftmark_training.publishing import publish


@pytest.fixture
def root(tmp_path):
    publish(tmp_path, "lexicon", {"table.json": [1]}, data=[])
    publish(tmp_path, "rules", {"table.json": [2]}, data=[], features={"table.json": ["a", "b"]})
    return tmp_path


def test_a_published_model_opens(root):
    assert ModelFolder(root, "rules").json("table.json") == [2]


def test_a_changed_file_stops_the_start(root):
    (root / "rules" / "table.json").write_text("[3]")
    with pytest.raises(ModelError, match="does not match its manifest"):
        ModelFolder(root, "rules")


def test_a_model_fitted_on_another_base_stops_the_start(root):
    publish(root, "lexicon", {"table.json": [4]}, data=[])
    with pytest.raises(ModelError, match="fitted on a different 'lexicon'"):
        ModelFolder(root, "rules")


@pytest.mark.parametrize("given", [["b", "a"], ["a", "b", "c"], ["a"], []])
def test_other_features_stop_the_start(root, given):
    folder = ModelFolder(root, "rules")
    folder.check_features("table.json", ["a", "b"])
    with pytest.raises(ModelError, match="fitted on other features"):
        folder.check_features("table.json", given)


def test_another_format_stops_the_start(root):
    (root / "rules" / "manifest.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(ModelError, match="has format 99"):
        ModelFolder(root, "rules")


def test_a_stage_is_followed_by_those_that_rest_on_it():
    assert stages_from("rules") == ["rules", "error-detector", "sentence-scorer"]
    assert stages_from(None) == list(STAGES)
