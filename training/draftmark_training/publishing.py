"""Write a model folder and its manifest."""

import hashlib
import json
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from draftmark_analysis.model_folder import file_checksum, format_of, read_manifest
from draftmark_training.pipeline import STAGES
from draftmark_training.workspace import SEED


def publish(
    root: Path,
    name: str,
    files: Mapping[str, Any],
    *,
    data: Sequence[str],
    features: Mapping[str, Sequence[str]] | None = None,
    settings: Mapping[str, Any] | None = None,
    figures: Mapping[str, Any] | None = None,
    started_from: Sequence[str] = (),
    hyperparameters: Mapping[str, Any] | None = None,
) -> None:
    """
    `files` maps names to bytes, arrays or JSON values.
    `features` names the input columns of each ONNX file. `Predictor` checks them at load.
    `settings` are used in serving, and `figures` says what chose them.
    `started_from` lists the weights that training began with.
    """
    folder = root / f"{name}.partial"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for file, content in files.items():
        if isinstance(content, np.ndarray):
            np.save(folder / file, content, allow_pickle=False)
        elif isinstance(content, bytes):
            (folder / file).write_bytes(content)
        else:
            (folder / file).write_bytes(json.dumps(content, separators=(",", ":")).encode())
    identity = {
        "files": {file: file_checksum(folder / file) for file in sorted(files)},
        "fitted_on": {other: read_manifest(root, other)["checksum"] for other in STAGES[name]},
        "settings": settings or {},
    }
    manifest = {
        "format": format_of(name),
        "checksum": hashlib.sha256(json.dumps(identity, sort_keys=True).encode()).hexdigest(),
        "commit": _commit(),
        "data": list(data),
        "started_from": list(started_from),
        "seed": SEED,
        "hyperparameters": hyperparameters or {},
        **identity,
        "figures": figures or {},
        "features": {file: list(names) for file, names in (features or {}).items()},
    }
    (folder / "manifest.json").write_text(json.dumps(manifest, indent=2) + "\n")
    shutil.rmtree(root / name, ignore_errors=True)
    folder.rename(root / name)


def _commit() -> str | None:
    """That of the training code, or None where it was installed without its repository."""
    checkout = Path(__file__).parents[2]
    if not (checkout / ".git").exists():
        return None
    return subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=checkout, text=True).strip()
