"""Write a model folder and its manifest."""

import hashlib
import json
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from draftmark_analysis.model_folder import file_checksum, format_of, read_manifest
from draftmark_training.workspace import SEED


def publish(
    root: Path,
    name: str,
    files: Mapping[str, Any],
    *,
    data: Sequence[str],
    fitted_on: Sequence[str] = (),
    settings: Mapping[str, Any] | None = None,
    figures: Mapping[str, Any] | None = None,
) -> None:
    """`files` maps names to bytes, arrays or JSON values. `figures` says what chose `settings`."""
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
        "fitted_on": {other: read_manifest(root, other)["checksum"] for other in fitted_on},
        "settings": settings or {},
    }
    manifest = {
        "format": format_of(name),
        "checksum": hashlib.sha256(json.dumps(identity, sort_keys=True).encode()).hexdigest(),
        "data": list(data),
        "seed": SEED,
        **identity,
        "figures": figures or {},
    }
    (folder / "manifest.json").write_text(json.dumps(manifest, indent=2) + "\n")
    shutil.rmtree(root / name, ignore_errors=True)
    folder.rename(root / name)
