"""The types of the public API and of each service's `POST /v1/assess`.

Unknown fields are ignored everywhere but in a public request, so that old and new pods can meet.
"""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from draftmark_core.levels import Level

MOST_CHARACTERS = 50_000
MOST_PROMPT_CHARACTERS = 10_000
MOST_BODY_BYTES = 10_000_000
MOST_KNOWN_WORDS = 5_000

Part = Literal["score", "sentences", "errors", "coherence"]
PartState = Literal["ok", "withheld", "unavailable", "not_requested"]
OffsetUnit = Literal["codepoint", "utf16", "utf8"]
Variety = Literal["any", "british", "american"]

SERVICE_OF: dict[Part, str] = {
    "score": "script-scorer",
    "sentences": "sentence-scorer",
    "errors": "error-detector",
    "coherence": "coherence",
}

Figure = Annotated[float, Field(allow_inf_nan=False), AfterValidator(lambda x: round(x, 4))]
ShortText = Annotated[str, Field(max_length=200)]


class AssessRequest(BaseModel):
    # A length rule also makes pydantic refuse half a surrogate pair, which no reply could carry.
    text: str = Field(min_length=1, description="The essay, up to 50,000 characters.")
    prompt: str | None = Field(
        None, max_length=MOST_PROMPT_CHARACTERS, description="The task: a title or instructions."
    )
    target_level: Level | None = Field(None, description="The level that the task aims at.")
    variety: Variety = Field("any", description="The spelling to hold the writer to.")
    known_words: list[ShortText] = Field(
        [], max_length=MOST_KNOWN_WORDS, description="Words never marked as misspelt."
    )
    skip_categories: list[ShortText] = Field(
        [], max_length=100, description="Error categories to leave out."
    )
    measures: bool = Field(False, description="Also return the coherence measures.")
    deadline_seconds: float | None = Field(
        None, gt=0, allow_inf_nan=False, description="A shorter deadline than the server's."
    )


class FeedbackRequest(AssessRequest):
    model_config = ConfigDict(extra="forbid")

    format: Literal["text"] = "text"
    offsets: OffsetUnit = Field("codepoint", description="The unit of every offset in the reply.")
    include: list[Part] = Field(list(SERVICE_OF), min_length=1, description="The parts wanted.")
    id: ShortText | int | None = Field(None, description="Echoed, to match a reply to its draft.")


class Span(BaseModel):
    """Half-open offsets into the reply's text."""

    start: int = Field(ge=0)
    end: int = Field(ge=0)


class Message(BaseModel):
    message: str
    message_id: str
    args: dict[str, str] = {}


class Finding(Message, Span):
    text: str
    suggestions: list[str] = Field(min_length=1)
    category: str
    hint: str
    hint_id: str
    confidence: Figure
    priority: int = Field(description="1 for the finding that matters most, then 2, and so on.")
    source: str


class Suspect(Span):
    text: str
    confidence: Figure


class SentenceScore(Span):
    score: Figure
    band: str


class Transition(Span):
    score: Figure
    message: str | None = None
    message_id: str | None = None
    args: dict[str, str] = {}


class Coherence(BaseModel):
    model_config = ConfigDict(validate_assignment=True)

    score: Figure | None
    relevance: Figure | None = None
    measures: dict[str, Figure | None] | None = None
    transitions: list[Transition]


class Flag(Message):
    code: str
    blocks_score: bool


class Reason(Message):
    kind: str


class Target(BaseModel):
    level: Level
    met: bool
    fraction: Figure


class CustomMark(BaseModel):
    name: str
    value: Figure
    min: float
    max: float


class Score(BaseModel):
    value: Figure
    cefr: Level
    cefr_range: tuple[Level, Level]
    fce_mark: Figure
    target: Target | None = None
    custom: CustomMark | None = None
    traits: dict[str, Figure] = {}
    reasons: list[Reason] = []


class Assessment(BaseModel):
    """What every service answers."""

    model: str
    word_count: int

    def spans(self) -> list[Span]:
        return []


class ScriptAssessment(Assessment):
    score: Score | None
    flags: list[Flag] = []


class SentenceAssessment(Assessment):
    sentences: list[SentenceScore] | None

    def spans(self) -> list[Span]:
        return [*(self.sentences or [])]


class ErrorAssessment(Assessment):
    errors: list[Finding] | None
    suspects: list[Suspect] | None = None

    def spans(self) -> list[Span]:
        return [*(self.errors or []), *(self.suspects or [])]


class CoherenceAssessment(Assessment):
    coherence: Coherence | None
    flags: list[Flag] = []

    def spans(self) -> list[Span]:
        return [*self.coherence.transitions] if self.coherence else []


class Unavailable(BaseModel):
    service: str
    reason: str


class Feedback(BaseModel):
    id: str | int | None = None
    status: Literal["complete", "partial"]
    parts: dict[Part, PartState]
    unavailable: list[Unavailable]
    text: str
    offsets: OffsetUnit
    source_map: None = None
    word_count: int
    score: Score | None = None
    flags: list[Flag] | None = None
    sentences: list[SentenceScore] | None = None
    errors: list[Finding] | None = None
    suspects: list[Suspect] | None = None
    coherence: Coherence | None = None
    models: dict[str, str]
