"""LanguageTool's protocol, so that the editors and plug-ins that speak it work unchanged."""

import re
from typing import Annotated, Any, NamedTuple

from fastapi import APIRouter, Form, Query, Request
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

from draftmark_contract.api import FeedbackRequest, Finding, Variety
from draftmark_contract.categories import CATEGORIES
from draftmark_gateway.callers import Callers
from draftmark_gateway.feedback_service import FeedbackService
from draftmark_gateway.offsets import convert_offsets
from draftmark_server.base_app import refusals
from draftmark_server.problems import RefusalError

_LANGUAGES: dict[str, tuple[str, Variety]] = {
    "en": ("English", "any"),
    "en-US": ("English (US)", "american"),
    "en-GB": ("English (GB)", "british"),
    "en-AU": ("English (Australian)", "any"),
    "en-CA": ("English (Canadian)", "any"),
    "en-NZ": ("English (New Zealand)", "any"),
    "en-ZA": ("English (South African)", "any"),
}
_CONTEXT = 40
_SENTENCE_END = re.compile(r"[.!?]\s+|\n\s*")
_LONGEST_SENTENCE = 300


class _Kind(NamedTuple):
    id: str
    name: str
    issue_type: str


_TYPOS = _Kind("TYPOS", "Possible Typo", "misspelling")
_PUNCTUATION = _Kind("PUNCTUATION", "Punctuation", "typographical")
_GRAMMAR = _Kind("GRAMMAR", "Grammar", "grammar")
_KINDS = dict.fromkeys(CATEGORIES, _GRAMMAR) | {
    "spelling": _TYPOS,
    "variety": _TYPOS,
    "punctuation": _PUNCTUATION,
    "sentence_boundary": _PUNCTUATION,
    "apostrophe": _PUNCTUATION,
    "confused_words": _Kind("CONFUSED_WORDS", "Commonly Confused Words", "grammar"),
    "capitalisation": _Kind("CASING", "Capitalization", "typographical"),
    "spacing": _Kind("TYPOGRAPHY", "Typography", "whitespace"),
}


class CheckRequest(BaseModel):
    """Other fields of the protocol are accepted and have no effect."""

    model_config = ConfigDict(alias_generator=to_camel)

    text: str | None = Field(None, examples=["My sister work in a bakery."])
    data: str | None = Field(None, description="JSON: `text`, or an `annotation` with markup.")
    language: str = "auto"
    preferred_variants: str = ""
    disabled_rules: str = ""
    disabled_categories: str = ""
    enabled_rules: str = ""
    enabled_categories: str = ""
    enabled_only: str = "false"
    api_key: str | None = None


class _Piece(BaseModel):
    text: str = ""
    markup: str = ""
    interpret_as: str = Field("", alias="interpretAs")


class _Data(BaseModel):
    text: str = ""
    annotation: list[_Piece] = []


def language_tool_routes(
    feedback_service: FeedbackService, callers: Callers, version: str
) -> APIRouter:
    router = APIRouter(prefix="/v2")

    @router.get("/languages")
    async def languages() -> list[dict[str, str]]:
        """The varieties of English that `/v2/check` takes. It needs no key."""
        return [
            {"name": name, "code": "en", "longCode": code} for code, (name, _) in _LANGUAGES.items()
        ]

    @router.post("/check", responses=refusals(400, 401, 429))
    async def check(form: Annotated[CheckRequest, Form()], http: Request) -> dict[str, Any]:
        """Errors alone, in LanguageTool's form, with UTF-16 offsets."""
        caller = callers.identify(http, form.api_key)
        feedback_service.rate_limits.spend(caller)
        code, (text, source, places) = _language(form), _read(form)
        name, variety = _LANGUAGES[code]
        findings: list[Finding] | None = []
        if text.strip():
            request = FeedbackRequest(
                text=text, variety=variety, include=["errors"], skip_categories=_skipped(form)
            )
            findings = (await feedback_service.feedback(request, caller)).errors
        detected = {"name": name, "code": code, "confidence": 0.0 if findings is None else 0.99}
        return {
            "software": {
                "name": "Draftmark",
                "version": version,
                "buildDate": "",
                "apiVersion": 1,
                "premium": False,
                "status": "",
            },
            "warnings": {"incompleteResults": False},
            "language": {"name": name, "code": code, "detectedLanguage": detected},
            "matches": _matches(findings or [], text, source, places),
        }

    @router.get("/check", include_in_schema=False)
    async def check_by_query(
        form: Annotated[CheckRequest, Query()], http: Request
    ) -> dict[str, Any]:
        return await check(form, http)

    return router


def _names(given: str) -> list[str]:
    return given.replace(",", " ").upper().split()


def _language(form: CheckRequest) -> str:
    codes = {code.upper(): code for code in _LANGUAGES}
    wanted = form.language.upper().replace("_", "-")
    if wanted == "AUTO":
        return next((codes[one] for one in _names(form.preferred_variants) if one in codes), "en")
    if wanted not in codes:
        detail = f"'language' takes auto, {', '.join(_LANGUAGES)}."
        raise RefusalError(400, "unsupported_language", detail)
    return codes[wanted]


def _skipped(form: CheckRequest) -> list[str]:
    def named(rules: str, kinds: str) -> set[str]:
        # Clients turn spelling off by the name of LanguageTool's own speller.
        own = _names(re.sub(r"(?i)MORFOLOGIK_RULE_\w+|HUNSPELL_RULE", "SPELLING,VARIETY", rules))
        return {c for c, kind in _KINDS.items() if c.upper() in own or kind.id in _names(kinds)}

    skipped = named(form.disabled_rules, form.disabled_categories) - named(form.enabled_rules, "")
    if form.enabled_only.lower() in ("true", "yes"):
        skipped |= _KINDS.keys() - named(form.enabled_rules, form.enabled_categories)
    return sorted(skipped)


def _read(form: CheckRequest) -> tuple[str, str, list[int | None]]:
    """The text to check, all that was sent, and where in that each character stands."""
    if form.data is None:
        pieces = [_Piece(text=form.text or "")]
    elif form.text:
        raise RefusalError(400, "invalid_field", "Send 'text' or 'data', not both.")
    else:
        try:
            data = _Data.model_validate_json(form.data)
        except ValidationError:
            detail = "'data' must be JSON with 'text' or 'annotation'."
            raise RefusalError(400, "invalid_field", detail) from None
        pieces = data.annotation or [_Piece(text=data.text)]
    places: list[int | None] = []
    at = 0
    for piece in pieces:
        places += range(at, at + len(piece.text))
        places += [None] * len(piece.interpret_as)
        at += len(piece.text) + len(piece.markup)
    return (
        "".join(piece.text + piece.interpret_as for piece in pieces),
        "".join(piece.text + piece.markup for piece in pieces),
        places,
    )


def _matches(
    findings: list[Finding], text: str, source: str, places: list[int | None]
) -> list[dict[str, Any]]:
    located = [
        (finding, first, last + 1)
        for finding in findings
        # What markup only stands for is not the writer's to correct.
        if (first := places[finding.start]) is not None
        and (last := places[finding.end - 1]) is not None
    ]
    utf16 = convert_offsets(source, (at for _, *ends in located for at in ends), "utf16")
    return [
        _match(finding, text) | {"offset": utf16[start], "length": utf16[end] - utf16[start]}
        for finding, start, end in located
    ]


def _match(finding: Finding, text: str) -> dict[str, Any]:
    kind, start, end = _KINDS.get(finding.category, _GRAMMAR), finding.start, finding.end
    first = max(0, start - _CONTEXT)
    context = re.sub(r"\s", " ", text[first : end + _CONTEXT])
    inside = convert_offsets(context, (start - first, end - first), "utf16")
    before = _SENTENCE_END.split(text[max(0, start - _LONGEST_SENTENCE) : start])[-1]
    stop = _SENTENCE_END.search(text, end - 1, end + _LONGEST_SENTENCE)
    after = text[start : stop.end() if stop else end + _LONGEST_SENTENCE]
    return {
        "message": finding.message,
        "shortMessage": finding.category.replace("_", " ").capitalize(),
        "replacements": [{"value": suggestion} for suggestion in finding.suggestions],
        "context": {
            "text": context,
            "offset": inside[start - first],
            "length": inside[end - first] - inside[start - first],
        },
        "sentence": (before + after).strip(),
        "type": {"typeName": "UnknownWord" if kind is _TYPOS else "Other"},
        "rule": {
            "id": finding.category.upper(),
            "description": finding.hint,
            "issueType": kind.issue_type,
            "category": {"id": kind.id, "name": kind.name},
        },
        "ignoreForIncompleteSentence": False,
        "contextForSureMatch": 0,
    }
