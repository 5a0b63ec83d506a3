"""The four services. Commands, ports, settings and the gateway's calls all follow this list."""

from typing import NamedTuple

from pydantic import BaseModel
from pydantic.json_schema import SkipJsonSchema

from draftmark_contract.api import (
    Assessment,
    AssessRequest,
    CoherenceAssessment,
    Encodings,
    ErrorAssessment,
    Part,
    ScriptAssessment,
    SentenceAssessment,
    ShortText,
)

# It runs both encoders and does little else, so the others lose least by waiting for it.
ENCODING_SERVICE = "sentence-scorer"


class GivenEncodings(BaseModel):
    # A gateway's random secret. What is cached from its encodings serves no other sender.
    sender: ShortText
    encodings: Encodings


class ServiceRequest(AssessRequest):
    """With the fields that only a gateway sets. A public request has neither."""

    wants_encodings: SkipJsonSchema[bool] = False
    given: SkipJsonSchema[GivenEncodings | None] = None


class Service(NamedTuple):
    name: str
    part: Part
    port: int
    reply_type: type[Assessment]
    # An entry point, so that a process imports only the services that it runs.
    assessor: str
    # The settings that the assessor takes after the model registry.
    arguments: tuple[str, ...] = ()

    @property
    def url_setting(self) -> str:
        return f"{self.name.replace('-', '_')}_url"


SERVICES = {
    service.name: service
    for service in (
        Service(
            "script-scorer",
            "score",
            8001,
            ScriptAssessment,
            "draftmark_script_scorer.assessor:ScriptScorer",
            ("custom_scale",),
        ),
        Service(
            "sentence-scorer",
            "sentences",
            8002,
            SentenceAssessment,
            "draftmark_sentence_scorer.assessor:SentenceScorer",
        ),
        Service(
            "error-detector",
            "errors",
            8003,
            ErrorAssessment,
            "draftmark_error_detector.assessor:ErrorDetector",
        ),
        Service(
            "coherence",
            "coherence",
            8004,
            CoherenceAssessment,
            "draftmark_coherence.assessor:CoherenceAssessor",
        ),
    )
}

# Every process that `draftmark serve NAME` can start.
PORTS = {"gateway": 8000, **{name: one.port for name, one in SERVICES.items()}, "classroom": 8005}
