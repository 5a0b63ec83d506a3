"""A trained model on disk: its files, checked against its manifest."""

import hashlib
import json
from collections.abc import Sequence
from functools import cache
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

import draftmark_models

if TYPE_CHECKING:
    from onnxruntime import InferenceSession, SessionOptions

# The models whose format has moved on from 1.
_FORMATS = {
    "editor": 2,
    "error-detector": 3,
    "coherence": 3,
    "reader": 2,
    "script-scorer": 5,
    "sentence-scorer": 2,
}
BUNDLED = Path(draftmark_models.__file__).parent


class ModelError(Exception):
    """A model is missing or damaged, or does not belong with the others."""


@cache
def _has_vnni() -> bool:
    flags = Path("/proc/cpuinfo")
    return flags.exists() and not {"avx_vnni", "avx512_vnni"}.isdisjoint(flags.read_text().split())


def format_of(name: str) -> int:
    return _FORMATS.get(name, 1)


def file_checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def read_manifest(root: Path, name: str) -> dict[str, Any]:
    path = root / name / "manifest.json"
    try:
        manifest: dict[str, Any] = json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise ModelError(f"Cannot read {path}. Check DRAFTMARK_MODELS_DIR.") from error
    if manifest.get("format") != format_of(name):
        raise ModelError(
            f"The model '{name}' has format {manifest.get('format')}, but this release reads "
            f"format {format_of(name)}. Rebuild it with `draftmark train {name}`."
        )
    return manifest


class ModelFolder:
    def __init__(self, root: Path, name: str) -> None:
        manifest = read_manifest(root, name)
        self.path = root / name
        self.checksum: str = manifest["checksum"]
        self.short_checksum = self.checksum[:6]
        self.settings: dict[str, Any] = manifest["settings"]
        self._features: dict[str, list[str]] = manifest.get("features", {})
        for file, checksum in manifest["files"].items():
            if not (self.path / file).is_file() or file_checksum(self.path / file) != checksum:
                raise ModelError(
                    f"{self.path / file} is missing or does not match its manifest. "
                    f"Restore it, or rebuild it with `draftmark train {name}`."
                )
        for other, checksum in manifest["fitted_on"].items():
            if read_manifest(root, other)["checksum"] != checksum:
                raise ModelError(
                    f"The model '{name}' was fitted on a different '{other}'. "
                    f"Refit it with `draftmark train {name}`."
                )

    def check_features(self, file: str, names: Sequence[str]) -> None:
        """A model reads its columns by position, so it would misread any others in silence."""
        for fitted, given in zip_longest(self._features.get(file, []), names):
            if fitted != given:
                raise ModelError(
                    f"{self.path / file} was fitted on other features: it has {fitted!r} where "
                    f"this release gives {given!r}. Refit it with `draftmark train "
                    f"{self.path.name}`."
                )

    def json(self, file: str) -> Any:
        return json.loads((self.path / file).read_bytes())

    def array(self, file: str) -> NDArray[Any]:
        return np.asarray(np.load(self.path / file, mmap_mode="r", allow_pickle=False))

    def session_options(self) -> "SessionOptions":
        import onnxruntime

        options = onnxruntime.SessionOptions()
        # Left alone, onnxruntime sizes its pool by the node's cores and spins while idle. Requests
        # supply the parallelism instead.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        # Without VNNI, x86 sums of int8 products can saturate. The exact path is slower.
        if not (_has_vnni() or self.settings.get("never_saturates")):
            options.add_session_config_entry("session.x64quantprecision", "1")
        # Its warnings about a graph would be lines of the log that are not JSON.
        options.log_severity_level = 3
        # Every sentence has another shape, so a remembered memory plan would never be reused.
        options.enable_mem_pattern = False
        return options

    def session(self, file: str) -> "InferenceSession":
        import onnxruntime

        # Windows' tracing does not read ORT_DISABLE_TELEMETRY.
        onnxruntime.disable_telemetry_events()
        return onnxruntime.InferenceSession(
            str(self.path / file),
            self.session_options(),
            providers=["CPUExecutionProvider"],
            # The fused kernel takes several times as long as its two parts.
            disabled_optimizers=["SkipLayerNormFusion"],
        )
