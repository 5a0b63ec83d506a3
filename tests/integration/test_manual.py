"""The manual's commands and examples, run as they are printed."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from samples import HERE, marks_sheet
from servers import serving

SECRET = "a-secret-of-thirty-two-characters"


def examples(page, language):
    found = re.findall(rf"```{language}\n(.*?)```", (HERE.parent / page).read_text("utf-8"), re.S)
    assert found
    return found


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(HERE.parent / "docs" / "examples", tmp_path / "docs" / "examples")
    marks_sheet(tmp_path / "marks.csv")
    return tmp_path


@pytest.mark.parametrize(
    ("page", "printed"),
    [
        ("README.md", ['"suggestions":["works"]']),
        ("docs/api.md", ['"target":{"level":"B1"', '"done":true', '"VERB_AGREEMENT"']),
        ("docs/running.md", ["Wrote reports"]),
        ("docs/marking-scale.md", ["correlation", "Year 9: "]),
        ("docs/classroom.md", ["Restored monday.db"]),
    ],
)
def test_commands(server, folder, page, printed):
    # CI itself runs the Make targets.
    script = "\n".join(one for one in examples(page, "sh") if not one.startswith("make"))
    script = script.replace("http://127.0.0.1:8000", str(server.base_url).rstrip("/"))
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-ec", f"exec 2>&1\n{script}"],
        cwd=folder,
        env={"PATH": path},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout
    assert [text for text in printed if text not in done.stdout] == []


def test_the_platforms_and_the_apps_python(folder, monkeypatch, capsys):
    with serving(api_keys="key", jwt_secret=SECRET) as running:
        monkeypatch.chdir(folder)
        monkeypatch.setenv("DRAFTMARK_URL", running.url)
        monkeypatch.setenv("DRAFTMARK_KEY", "key")
        names = {}
        exec(
            "\n".join(examples("docs/lms.md", "python") + examples("docs/mobile.md", "python")),
            names,
        )
        names["client"].close()
        headers = {"Authorization": f"Bearer {names['token_for']('ana', SECRET)}"}
        url = f"{running.url}/v1/feedback"
        assert httpx.post(url, json={"text": "Hi."}, headers=headers, trust_env=False).is_success
    out = capsys.readouterr().out
    assert all(text in out for text in ("“works”", "gradebook", "17 complete", "empty_text"))
