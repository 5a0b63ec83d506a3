import json

import pytest

from draftmark import assess
from draftmark.main import main
from made_up_services import ANSWERS, answering, gateway


@pytest.mark.parametrize(
    ("given", "word_range"), [("140-190", [140, 190]), ("250-", [250, None]), ("0-90", [None, 90])]
)
def test_assess_passes_on_the_task_and_the_languages(
    given, word_range, tmp_path, monkeypatch, capsys
):
    received = {}

    def coherence(request):
        received.update(json.loads(request.content))
        return answering(ANSWERS["coherence"])(request)

    monkeypatch.setattr(assess, "private_gateway", lambda **_: gateway({"coherence": coherence}))
    (tmp_path / "ana.txt").write_text("Hi.")
    task = ["--point", "say when", "--point", "say where", "--word-range", given]
    main(["assess", str(tmp_path), "--json", *task, "--language", "es", "--first-language", "pt"])
    assert (received["points"], received["word_range"]) == (["say when", "say where"], word_range)
    assert received["first_language"] == "pt"
    assert json.loads(capsys.readouterr().out)["language"] == "es"


@pytest.mark.parametrize("given", ["many", "190-140"])
def test_a_bad_word_range_is_named(given, capsys):
    with pytest.raises(SystemExit):
        main(["assess", "a.txt", "--word-range", given])
    assert "--word-range: give" in capsys.readouterr().err
