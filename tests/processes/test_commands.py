import json

import pytest

from samples import BEGINNER, LETTER
from servers import draftmark


def test_assess_prints_feedback_and_keeps_the_essay_as_text(tmp_path):
    (tmp_path / "ana.txt").write_text(f"{LETTER}[bold]P.S.[/bold] \x1b[2J", "utf-8")
    printed = draftmark("assess", tmp_path / "ana.txt").stdout
    assert all(
        text in printed for text in ("Level ", "beautiful ", "Coherence", "[bold]P.S.[/bold]")
    )
    assert "\x1b" not in printed


def test_a_folder_gives_the_servers_replies_and_goes_on_past_bad_files(tmp_path, feedback):
    (tmp_path / "a.txt").write_bytes(b"caf\xe9")
    (tmp_path / "b.txt").write_text(LETTER, "utf-8-sig")
    (tmp_path / "c.txt").write_text("")
    (tmp_path / "d.TXT").write_text(BEGINNER)
    done = draftmark("assess", ".", "--json", cwd=tmp_path)
    replies = list(map(json.loads, done.stdout.splitlines()))
    assert replies == [feedback(LETTER, id="b.txt"), feedback(BEGINNER, id="d.TXT")]
    assert done.returncode == 1
    assert "a.txt: This is not UTF-8" in done.stderr and "c.txt: The text is empty" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "settings", "message"),
    [
        (["assess", "nowhere.txt"], {}, "There is no file or folder nowhere.txt"),
        (["serve", "gateway"], {"deadline_seconds": "soon"}, "DRAFTMARK_DEADLINE_SECONDS"),
        (["serve", "coherence"], {"models_dir": "."}, "Check DRAFTMARK_MODELS_DIR"),
        (["train", "--data", "nowhere"], {}, "There is no folder nowhere"),
    ],
)
def test_a_mistake_gets_one_line_that_names_it(tmp_path, arguments, settings, message):
    done = draftmark(*arguments, cwd=tmp_path, **settings)
    assert done.returncode == 1
    assert message in done.stderr and len(done.stderr.splitlines()) == 1
