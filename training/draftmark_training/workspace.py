"""Where a training run reads and writes, and how hard it works."""

import os
from dataclasses import dataclass, field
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
    teacher_base: str = "FacebookAI/roberta-base"
    # Start the encoders from the int8 weights in `models`, to train them further.
    warm_start: bool = False
    # Evaluation reports on "test". Choices are made on "dev".
    split: Literal["dev", "test"] = "test"
    # Where `npm install harper.js` was run. Without it, the peers are not scored.
    peers: Path | None = None
    workers: int = field(default_factory=lambda: min(os.cpu_count() or 1, 4))
