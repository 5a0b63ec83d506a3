import csv
import json

import pytest

from draftmark_benchmarks.documents import as_docx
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
    (tmp_path / "a.txt").write_bytes(bytes(range(256)) * 4)
    (tmp_path / "b.txt").write_text(LETTER, "utf-8-sig")
    (tmp_path / "c.txt").write_text("")
    (tmp_path / "d.TXT").write_text(BEGINNER)
    done = draftmark("assess", ".", "--json", cwd=tmp_path)
    replies = list(map(json.loads, done.stdout.splitlines()))
    assert replies == [feedback(LETTER, id="b.txt"), feedback(BEGINNER, id="d.TXT")]
    assert done.returncode == 1
    assert (
        "a.txt: The file is not text" in done.stderr and "c.txt: The text is empty" in done.stderr
    )


def test_no_file_of_a_folder_is_passed_over(tmp_path):
    for name in ("ana.md", "ben", "Cem A. Kaya"):
        (tmp_path / name).write_text(BEGINNER)
    (tmp_path / "dee.jpg").write_bytes(b"\xff\xd8\xff\xe0")
    (tmp_path / "Thumbs.db").write_bytes(bytes(9))
    draftmark("assess", ".", "--csv", "marks.csv", cwd=tmp_path)
    rows = list(csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines()))
    assert [row["file"] for row in rows if row["cefr"]] == ["Cem A. Kaya", "ana.md", "ben"]
    assert len(rows) == 4 and "picture" in rows[3]["problem"]


def test_a_class_gets_a_marks_sheet_and_reports_and_earlier_ones_are_not_lost(tmp_path, feedback):
    (tmp_path / "9b").mkdir()
    (tmp_path / "=Zoë.txt").write_text(LETTER, "utf-16")
    (tmp_path / "9b" / "ana.docx").write_bytes(as_docx(BEGINNER))
    (tmp_path / "9b" / "~$ana.docx").write_bytes(b"lock")
    (tmp_path / "old.rtf").write_text("{\\rtf1 Hello}")
    command = ("assess", ".", "--csv", "marks.csv", "--reports", "out", "--target-level", "B1")
    assert draftmark(*command, cwd=tmp_path, api_keys="for-the-server").returncode == 1
    sheet = (tmp_path / "marks.csv").read_text("utf-8-sig")
    ana, zoe, old = csv.DictReader(sheet.splitlines())
    score = feedback(LETTER, target_level="B1")["score"]
    assert (zoe["file"], float(zoe["value"])) == ("'=Zoë.txt", score["value"])
    assert float(zoe["target_fraction"]) == score["target"]["fraction"]
    assert ana["cefr"] == feedback(BEGINNER)["score"]["cefr"]
    assert "RTF" in old["problem"] and not old["cefr"]
    assert (tmp_path / "out" / "9b" / "ana.docx.feedback.html").exists()

    assert "exists already" in draftmark(*command, cwd=tmp_path).stderr
    draftmark(*command, "--overwrite", cwd=tmp_path)
    assert (tmp_path / "marks.csv").read_text("utf-8-sig") == sheet


@pytest.mark.parametrize(
    ("arguments", "settings", "message"),
    [
        (["assess", "nowhere.txt"], {}, "There is no file or folder nowhere.txt"),
        (["serve", "gateway"], {"deadline_seconds": "soon"}, "DRAFTMARK_DEADLINE_SECONDS"),
        (["serve", "coherence"], {"models_dir": "."}, "Check DRAFTMARK_MODELS_DIR"),
        (["serve", "gateway", "--host", "0.0.0.0"], {}, "needs DRAFTMARK_API_KEYS"),
        (["serve", "--host", "::"], {"api_keys": " , "}, "needs DRAFTMARK_API_KEYS"),
        (["serve", "gateway"], {"jwt_secret": "short"}, "DRAFTMARK_JWT_SECRET"),
        (["serve", "gateway"], {"jwt_public_key": "key.pem"}, "not a public key in PEM form"),
        (["train", "--data", "nowhere"], {}, "There is no folder nowhere"),
    ],
)
def test_a_mistake_gets_one_line_that_names_it(tmp_path, arguments, settings, message):
    done = draftmark(*arguments, cwd=tmp_path, **settings)
    assert done.returncode == 1
    assert message in done.stderr and len(done.stderr.splitlines()) == 1
