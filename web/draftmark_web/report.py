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

_HERE = Path(__file__).parent
# Each after those that it imports.
_MODULES = (
    "views/dom",
    "views/notices",
    "views/level",
    "views/notes",
    "views/essay",
    "views/feedback",
    "report",
)


def report(title: str, feedback: Mapping[str, Any], cut_points: Mapping[Any, float]) -> str:
    template, parts = _shared()
    data = json.dumps({"feedback": feedback, "cutPoints": cut_points})
    return template.substitute(
        parts,
        title=html.escape(title),
        text=html.escape(feedback["text"]),
        data=data.replace("<", "\\u003c"),
    )


@cache
def _shared() -> tuple[Template, dict[str, str]]:
    def read(name: str) -> str:
        return (_HERE / name).read_text("utf-8")

    joined = "".join(read(f"assets/{module}.js") for module in _MODULES)
    parts = {
        "script": re.sub(r"(?m)^import .*\n", "", joined),
        "style": read("assets/draftmark.css"),
    }
    hashes = {
        f"{name}_hash": base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()
        for name, code in parts.items()
    }
    return Template(read("pages/report.html")), parts | hashes
