"""The rule-based checkers that Draftmark is compared with, with their style advice left out."""

import json
import subprocess
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from draftmark_training.corpora.learners import GoldEdit as TextEdit

PORT = "LanguageTool's rules (LingoTweaker, a third party's port)"
HARPER = "Harper"

_PORT_STYLE = frozenset({"STYLE", "REDUNDANCY", "PLAIN_ENGLISH", "REPETITIONS_STYLE", "TYPOGRAPHY"})
_HARPER_STYLE = frozenset({"Style", "Enhancement", "Readability", "Formatting", "Redundancy"})


@cache
def port_engine() -> Any:
    import lt_py

    return lt_py.Engine("en-GB")


def port_edits(texts: Sequence[str]) -> list[list[TextEdit]]:
    def edit(data: bytes, match: dict[str, Any]) -> TextEdit:
        ends = match["offset"], match["offset"] + match["length"]
        start, end = (len(data[:offset].decode()) for offset in ends)
        return TextEdit(start, end, next(iter(match["suggestions"]), None))

    return [
        [
            edit(text.encode(), match)
            for match in port_engine().check(text)
            if match["category_id"] not in _PORT_STYLE and match["issue_type"].lower() != "style"
        ]
        for text in texts
    ]


def harper_edits(texts: Sequence[str], folder: Path) -> list[list[TextEdit]]:
    """`folder` is where `npm install harper.js` was run."""
    script = Path(__file__).with_name("harper.mjs").read_text()
    done = subprocess.run(
        ["node", "--input-type=module", "--eval", script],
        cwd=folder,
        input=json.dumps(texts).encode(),
        stdout=subprocess.PIPE,
        check=True,
    )
    return [
        [TextEdit(*edit) for kind, *edit in lints if kind not in _HARPER_STYLE]
        for lints in json.loads(done.stdout)
    ]
