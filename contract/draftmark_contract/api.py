"""The types of the public API and of each service's `POST /v1/assess`.

Unknown fields are ignored everywhere but in a public request, so that old and new pods can meet.
"""

from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, Field
from pydantic.json_schema import SkipJsonSchema

from draftmark_contract.levels import Level

MOST_CHARACTERS = 50_000
MOST_PROMPT_CHARACTERS = 10_000
MOST_BODY_BYTES = 10_000_000
MOST_KNOWN_WORDS = 5_000
MOST_BATCH_ESSAYS = 200
MOST_POINTS = 12
LONG_ESSAY_CHARACTERS = 8_000
LEARNER_HEADER = "X-Learner-ID"

Part = Literal["score", "sentences", "errors", "coherence"]
PartState = Literal["ok", "withheld", "unavailable", "not_requested"]
OffsetUnit = Literal["codepoint", "utf16", "utf8"]
Variety = Literal["any", "british", "american"]
Register = Literal["formal", "neutral", "informal"]
PointStatus = Literal["covered", "unsure", "missing"]
NoteKind = Literal[
    "register",
    "linker",
    "repetition",
    "letter_form",
    "paragraphing",
    "long_sentence",
    "false_friend",
]

EXAMPLE_REQUEST: dict[str, Any] = {
    "text": "Dear Sam, my sister work in a bakery near the station. She starts at five, so she "
    "goes to bed very early. I visit her there every Saturday.",
    "prompt": "Write to a friend about someone in your family.",
    "target_level": "A2",
    "offsets": "utf16",
}

Figure = Annotated[float, Field(allow_inf_nan=False), AfterValidator(lambda x: round(x, 4))]
ShortText = Annotated[str, Field(max_length=200)]
PointText = Annotated[str, Field(min_length=1, max_length=500)]
# A browser or a phone may write pt_BR for pt-BR.
LanguageTag = Annotated[
    str, Field(max_length=64, pattern=r"^[A-Za-z]{1,8}([-_][A-Za-z0-9]{1,8})*$")
]
# By encoder, then by sentence. Only the services can read them.
Encodings = dict[str, dict[str, str]]
WordLimit = Annotated[int, Field(ge=0, le=MOST_CHARACTERS)] | None


def _in_order(limits: tuple[int | None, int | None]) -> tuple[int | None, int | None]:
    fewest, most = limits
    if fewest is not None and most is not None and fewest > most:
        raise ValueError("the fewest words must not be more than the most")
    return limits


WordLimits = Annotated[tuple[WordLimit, WordLimit], AfterValidator(_in_order)]


class Options(BaseModel):
    prompt: str | None = Field(
        None, max_length=MOST_PROMPT_CHARACTERS, description="The task: a title or instructions."
    )
    points: list[PointText] | None = Field(
        None,
        max_length=MOST_POINTS,
        description="What the answer must do. By default, the points found in `prompt`.",
    )
    word_range: WordLimits | None = Field(
        None,
        description="The fewest and the most words; either may be null. By default, those found "
        "in `prompt`.",
    )
    first_language: LanguageTag | None = Field(
        None,
        description="The writer's first language (BCP 47). It turns on the notes about false "
        "friends.",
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
        return len(self.text) + len(self.prompt or "") + sum(map(len, self.points or []))


class FeedbackOptions(Options):
    model_config = ConfigDict(extra="forbid")

    language: LanguageTag = Field(
        "en", description="The language of messages, hints and lessons (BCP 47)."
    )
    offsets: OffsetUnit = Field("codepoint", description="The unit of every offset in the reply.")
    include: list[Part] = Field(
        list(get_args(Part)), min_length=1, max_length=100, description="The parts wanted."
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

    start: int = Field(ge=0, description="The offset of the first character.")
    end: int = Field(ge=0, description="The offset after the last character.")


class SourceRun(Span):
    """A stretch of the text, and the stretch of the HTML that it came from."""

    source_start: int = Field(description="Where the stretch starts in the HTML.")
    source_end: int = Field(description="Where the stretch ends in the HTML.")


class Message(BaseModel):
    message: str = Field(description="For the learner, in the reply's `language`.")
    message_id: str = Field(description="The message's template in `/v1/messages`.")
    args: dict[str, str] = Field({}, description="The values that fill the template.")


class Finding(Message, Span):
    """An error and its correction."""

    text: str = Field(description="The learner's words in the span.")
    suggestions: list[str] = Field(
        min_length=1, description="Each replaces the span. The best is first."
    )
    category: str = Field(description="One of `/v1/categories`.")
    hint: str = Field(description="A nudge that does not give the answer away.")
    hint_id: str = Field(description="The hint's template in `/v1/messages`.")
    confidence: Figure = Field(description="The probability that the correction is right.")
    priority: int = Field(description="1 for the finding that matters most, then 2, and so on.")
    source: str = Field(description="What proposed the correction.")
    lesson: str | None = Field(None, description="A lesson's id, or null where no rule is sure.")


class Suspect(Span):
    """Words that are probably wrong, with no correction that is sure enough to show."""

    text: str = Field(description="The learner's words in the span.")
    confidence: Figure = Field(description="The probability that they are wrong.")


class Note(Message, Span):
    """Advice that is no error."""

    kind: NoteKind = Field(description="What the advice is about.")
    text: str = Field(description="The learner's words in the span.")
    suggestions: list[str] = Field([], description="Each replaces the span. There may be none.")


class SentenceScore(Span):
    score: Figure = Field(description="From 0 to 1.")
    band: str = Field(description="The score in a word.")


class Transition(Span):
    """How well the sentence in the span follows from the one before it."""

    score: Figure = Field(description="From 0 to 1.")
    message: str | None = Field(None, description="For the learner, where the link is weak.")
    message_id: str | None = Field(None, description="The message's template in `/v1/messages`.")
    args: dict[str, str] = Field({}, description="The values that fill the template.")


class Coherence(BaseModel):
    model_config = ConfigDict(validate_assignment=True)

    score: Figure | None = Field(description="How well the text hangs together, from 0 to 1.")
    relevance: Figure | None = Field(None, description="How well it answers `prompt`, from 0 to 1.")
    measures: dict[str, Figure | None] | None = Field(
        None, description="By name, if `measures` was set."
    )
    transitions: list[Transition] = Field(description="The links between sentences, in order.")


class Point(BaseModel):
    """One thing that the answer must do."""

    text: str = Field(description="The point, in the task's words.")
    status: PointStatus = Field(description="Whether the answer does it.")
    evidence: list[Span] = Field([], description="The spans that cover it.")


class WordRange(BaseModel):
    fewest: int | None = Field(description="The fewest words asked for.")
    most: int | None = Field(description="The most words allowed.")
    met: bool = Field(description="Whether `word_count` is in the range.")


class Task(BaseModel):
    """Whether the answer does what the task asks."""

    model_config = ConfigDict(serialize_by_alias=True, validate_by_name=True)

    points: list[Point] = Field(description="Each point of the task, in order.")
    word_range: WordRange | None = Field(None, description="The length that the task asks for.")
    # BaseModel has a method called register.
    register_: Register | None = Field(
        None, alias="register", description="What the task calls for, if it shows."
    )


class Flag(Message):
    code: str = Field(description="What was noticed about the whole text.")
    blocks_score: bool = Field(description="Whether the score is withheld because of it.")


class Reason(Message):
    kind: str = Field(description="`strength` or `work_on`.")
    evidence: list[Span] = Field(
        [], description="The spans that show it. Empty for a reason about what is absent."
    )


class Target(BaseModel):
    level: Level = Field(description="The request's `target_level`.")
    met: bool = Field(description="Whether the text is at that level or above.")
    fraction: Figure | None = Field(
        description="A grade from 0 to 1. Null for an essay flagged `off_topic`: a teacher decides."
    )


class CustomMark(BaseModel):
    """A mark on the operator's marking scale."""

    name: str = Field(description="The scale's name.")
    value: Figure = Field(description="The mark.")
    min: float = Field(description="The scale's lowest mark.")
    max: float = Field(description="The scale's highest mark.")


class Score(BaseModel):
    value: Figure = Field(description="From 0 to 100. The level is a band of it.")
    cefr: Level = Field(description="The likeliest CEFR level.")
    cefr_range: tuple[Level, Level] = Field(description="The lowest and highest likely levels.")
    fce_mark: Figure = Field(description="The mark on the FCE exam's scale, up to 40.")
    target: Target | None = Field(None, description="With `target_level`.")
    custom: CustomMark | None = Field(None, description="Where the server has a marking scale.")
    traits: dict[str, Figure] = Field({}, description="Six aspects of writing, each from 1 to 5.")
    reasons: list[Reason] = Field([], description="Strengths, and things to work on.")
    vocabulary: dict[Level, int] = Field(
        {}, description="How many different words of each level are rightly used."
    )


class Assessment(BaseModel):
    """What every service answers."""

    model: str
    word_count: int

    def spans(self) -> list[Span]:
        """The gateway converts these in place, so no object may be listed twice."""
        return []


class ScriptAssessment(Assessment):
    score: Score | None
    flags: list[Flag] = []

    def spans(self) -> list[Span]:
        reasons = self.score.reasons if self.score else []
        return [span for reason in reasons for span in reason.evidence]


class SentenceAssessment(Assessment):
    sentences: list[SentenceScore] | None
    # Only for a gateway that asks, and hands them on to the other services.
    encodings: SkipJsonSchema[Encodings | None] = None

    def spans(self) -> list[Span]:
        return [*(self.sentences or [])]


class ErrorAssessment(Assessment):
    errors: list[Finding] | None
    suspects: list[Suspect] | None = None

    def spans(self) -> list[Span]:
        return [*(self.errors or []), *(self.suspects or [])]


class CoherenceAssessment(Assessment):
    coherence: Coherence | None
    task: Task | None = None
    notes: list[Note] | None = None
    flags: list[Flag] = []

    def spans(self) -> list[Span]:
        transitions = self.coherence.transitions if self.coherence else []
        points = self.task.points if self.task else []
        evidence = (span for point in points for span in point.evidence)
        return [*transitions, *(self.notes or []), *evidence]


class Unavailable(BaseModel):
    service: str = Field(description="The service that gave no answer.")
    reason: str = Field(description="Why, such as `timeout` or `busy`.")


class Feedback(BaseModel):
    id: str | int | None = Field(None, description="The request's `id`.")
    status: Literal["complete", "partial"] = Field(
        description="`partial` if a service gave no answer."
    )
    parts: dict[Part, PartState] = Field(description="What became of each part.")
    unavailable: list[Unavailable] = Field(description="The services that gave no answer.")
    text: str = Field(description="The text that every span points into.")
    offsets: OffsetUnit = Field(description="The unit of every offset.")
    language: str = Field("en", description="The language of the messages.")
    source_map: list[SourceRun] | None = Field(
        None, description="For HTML, where each stretch of `text` came from."
    )
    word_count: int = Field(description="The number of words.")
    score: Score | None = Field(None, description="The level, the marks and the reasons.")
    flags: list[Flag] | None = Field(None, description="What was noticed about the whole text.")
    sentences: list[SentenceScore] | None = Field(None, description="A score for each sentence.")
    errors: list[Finding] | None = Field(None, description="The corrections, in the text's order.")
    suspects: list[Suspect] | None = Field(None, description="They come with the part `errors`.")
    coherence: Coherence | None = Field(None, description="How the text hangs together.")
    task: Task | None = Field(
        None,
        description="It comes with the part `coherence`, given a prompt, points or a word range.",
    )
    notes: list[Note] | None = Field(None, description="They come with the part `coherence`.")
    models: dict[str, str] = Field(description="The version of each service's models.")


class Problem(BaseModel):
    """A refusal (RFC 9457)."""

    type: str = Field("about:blank", description="Always `about:blank`.")
    title: str = Field(description="The HTTP status in words.")
    status: int = Field(description="The HTTP status.")
    code: str = Field(description="A stable name for the cause.")
    detail: str = Field(description="The cause, for a person.")


class BatchLine(BaseModel):
    """An essay's `result` or its `problem`. The last line has `done` and `count` instead."""

    id: str | int | None = Field(None, description="The essay's `id`.")
    result: Feedback | None = Field(None, description="The essay's feedback.")
    problem: Problem | None = Field(None, description="Why the essay has no feedback.")
    done: bool = Field(False, description="True on the last line.")
    count: int | None = Field(None, description="On the last line, the number of essays.")
