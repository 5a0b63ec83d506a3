"""Where a training run reads and writes, and how hard it works."""

import json
import os
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

SEED = 13


@dataclass(frozen=True)
class Workspace:
    data: Path
    models: Path
    checkpoints: Path
    # A Hugging Face name or a folder with config.json, model.safetensors and tokenizer.json.
    reader_base: str = "sentence-transformers/all-MiniLM-L6-v2"
    editor_base: str = "distilbert/distilroberta-base"
    teacher_base: str = "FacebookAI/roberta-large"
    # Start the encoders from the int8 weights in `models`, to train them further.
    warm_start: bool = False
    # Give the editor in `models` only the last step of its training, which needs no teacher.
    drills_only: bool = False
    # Evaluation reports on "test". Choices are made on "dev".
    split: Literal["dev", "test"] = "test"
    # Where `npm install harper.js` was run. Without it, the peers are not scored.
    peers: Path | None = None
    # Textbook errors as JSON lines, to measure on in place of the project's set.
    cases: Path | None = None
    # Where the encoders train: "cpu", "cuda" or "mps".
    device: str = "cpu"
    # Several workers are forked, which is safe only on Linux.
    workers: int = min(os.cpu_count() or 1, 4) if sys.platform == "linux" else 1

    def starting_weights(self, model: str, *bases: str) -> list[str]:
        """For a manifest: the pretrained encoders, and the model that a warm start began with."""
        if not (self.warm_start or (self.drills_only and model == "editor")):
            return list(bases)
        # Its format may be an older one: that is one reason for a warm start.
        earlier = json.loads((self.models / model / "manifest.json").read_bytes())
        names = [*earlier.get("started_from", ()), *bases, f"{model} {earlier['checksum']}"]
        return list(dict.fromkeys(names))
