"""One learner's feedback as a single HTML file, which needs no server and fetches nothing."""

import base64
import hashlib
import html
import json
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from string import Template
from typing import Any

from draftmark_web.strings import catalogue

_HERE = Path(__file__).parent
_IMPORT = re.compile(r'(?m)^import .* from "(.+)";\n')
_STYLES = ("base", "feedback")


def report(
    title: str,
    feedback: Mapping[str, Any],
    cut_points: Mapping[Any, float],
    prompt: str | None = None,
) -> str:
    template, parts = _shared()
    data = json.dumps(
        {
            "title": title,
            "prompt": prompt,
            "feedback": feedback,
            "cutPoints": cut_points,
            "catalogue": catalogue(feedback["language"]),
        }
    )
    return template.substitute(
        parts,
        title=html.escape(title),
        text=html.escape(feedback["text"]),
        data=data.replace("<", "\\u003c"),
    )


@cache
def _shared() -> tuple[Template, dict[str, str]]:
    styles = (_HERE / "assets" / "styles" / f"{name}.css" for name in _STYLES)
    parts = {
        "script": _bundle(_HERE / "assets" / "report.js", set()),
        "style": "".join(file.read_text("utf-8") for file in styles),
    }
    hashes = {
        f"{name}_hash": base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()
        for name, code in parts.items()
    }
    return Template((_HERE / "pages" / "report.html").read_text("utf-8")), parts | hashes


def _bundle(module: Path, seen: set[Path]) -> str:
    """A module, with each import replaced by its code. They then share one scope."""
    if module in seen:
        return ""
    seen.add(module)
    return _IMPORT.sub(
        lambda found: _bundle((module.parent / found[1]).resolve(), seen), module.read_text("utf-8")
    )
