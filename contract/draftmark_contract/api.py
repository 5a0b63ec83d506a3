"""The types of the public API and of each service's `POST /v1/assess`.

Unknown fields are ignored everywhere but in a public request, so that old and new pods can meet.
"""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from draftmark_contract.levels import Level

MOST_CHARACTERS = 50_000
MOST_PROMPT_CHARACTERS = 10_000
MOST_BODY_BYTES = 10_000_000
MOST_KNOWN_WORDS = 5_000
MOST_BATCH_ESSAYS = 200
LONG_ESSAY_CHARACTERS = 8_000
LEARNER_HEADER = "X-Learner-ID"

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

EXAMPLE_REQUEST: dict[str, Any] = {
    "text": "Dear Sam, my sister work in a bakery near the station. She starts at five, so she "
    "goes to bed very early. I visit her there every Saturday.",
    "prompt": "Write to a friend about someone in your family.",
    "target_level": "A2",
    "offsets": "utf16",
}

Figure = Annotated[float, Field(allow_inf_nan=False), AfterValidator(lambda x: round(x, 4))]
ShortText = Annotated[str, Field(max_length=200)]


class Options(BaseModel):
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


class AssessRequest(Options):
    # A length rule also makes pydantic refuse half a surrogate pair, which no reply could carry.
    text: str = Field(min_length=1, description="The essay, up to 50,000 characters.")

    @property
    def size(self) -> int:
        return len(self.text) + len(self.prompt or "")


class FeedbackOptions(Options):
    model_config = ConfigDict(extra="forbid")

    offsets: OffsetUnit = Field("codepoint", description="The unit of every offset in the reply.")
    include: list[Part] = Field(
        list(SERVICE_OF), min_length=1, max_length=100, description="The parts wanted."
    )
    id: ShortText | int | None = Field(None, description="Echoed, to match a reply to its draft.")


class FeedbackRequest(FeedbackOptions, AssessRequest):
    model_config = ConfigDict(json_schema_extra={"examples": [EXAMPLE_REQUEST]})

    format: Literal["text", "html"] = Field("text", description="Of the text and the prompt.")
    # Its limit applies once markup is removed.
    prompt: str | None = Field(
        None,
        max_length=MOST_BODY_BYTES,
        description="The task: a title or instructions, up to 10,000 characters.",
    )


class Span(BaseModel):
    """Half-open offsets into the reply's text."""

    start: int = Field(ge=0)
    end: int = Field(ge=0)


class SourceRun(Span):
    """A stretch of the text, and the stretch of the HTML that it came from."""

    source_start: int
    source_end: int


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
    source_map: list[SourceRun] | None = None
    word_count: int
    score: Score | None = None
    flags: list[Flag] | None = None
    sentences: list[SentenceScore] | None = None
    errors: list[Finding] | None = None
    suspects: list[Suspect] | None = None
    coherence: Coherence | None = None
    models: dict[str, str]


class Problem(BaseModel):
    """A refusal (RFC 9457)."""

    type: str = "about:blank"
    title: str
    status: int
    code: str
    detail: str


class BatchLine(BaseModel):
    """An essay's `result` or its `problem`. The last line has `done` and `count` instead."""

    id: str | int | None = None
    result: Feedback | None = None
    problem: Problem | None = None
    done: bool = False
    count: int | None = None
