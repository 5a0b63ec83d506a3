"""The time that the encoders spend multiplying matrices, by onnxruntime's profiler."""

import json
import tempfile
from collections.abc import Sequence
from pathlib import Path

from onnxruntime import InferenceSession, SessionOptions

from draftmark_analysis.model_folder import ModelFolder
from draftmark_analysis.registry import ModelRegistry
from draftmark_contract.api import AssessRequest
from draftmark_error_detector.assessor import ErrorDetector


def matrix_seconds(models: Path, texts: Sequence[str]) -> float:
    """An operator that multiplies counts whole, with any scaling or bias that is fused into it."""
    sessions: list[InferenceSession] = []

    class ProfiledFolder(ModelFolder):
        def session_options(self) -> SessionOptions:
            options = super().session_options()
            options.enable_profiling = True
            options.profile_file_prefix = f"{scratch}/{len(sessions)}"
            return options

        def session(self, file: str) -> InferenceSession:
            sessions.append(super().session(file))
            return sessions[-1]

    class ProfiledRegistry(ModelRegistry):
        def folder(self, name: str) -> ModelFolder:
            return (ProfiledFolder if name in ("editor", "reader") else ModelFolder)(models, name)

    with tempfile.TemporaryDirectory() as scratch:
        # It makes every run of the encoders that an essay needs.
        detector = ErrorDetector(ProfiledRegistry(models))
        for text in texts:
            detector(AssessRequest(text=text))
        profiles = [json.loads(Path(one.end_profiling()).read_bytes()) for one in sessions]
    return 1e-6 * float(
        sum(
            event["dur"]
            for events in profiles
            for event in events
            if event["name"].endswith("_kernel_time")
            and any(word in event["args"]["op_name"] for word in ("MatMul", "Gemm"))
        )
    )
