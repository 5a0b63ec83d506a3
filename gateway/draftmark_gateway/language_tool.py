"""LanguageTool's protocol, so that the editors and plug-ins that speak it work unchanged."""

import re
from typing import Annotated, Any, NamedTuple

from fastapi import APIRouter, Form, Query, Request
from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Receive, Scope, Send

from draftmark_contract.api import FeedbackRequest, Finding, Variety
from draftmark_contract.categories import CATEGORIES
from draftmark_gateway.annotated_text import AnnotatedText
from draftmark_gateway.callers import Callers
from draftmark_gateway.feedback_service import FeedbackService
from draftmark_gateway.offsets import convert_offsets
from draftmark_server.base_app import refusals
from draftmark_server.body_limits import FORM, JSON
from draftmark_server.disconnects import while_connected
from draftmark_server.problems import RefusalError

CHECK_PATHS = ("/v2/check", "/v2/v2/check")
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


_Names = Annotated[str, Field(max_length=100_000)]


class CheckRequest(BaseModel):
    """Other fields of the protocol are accepted and have no effect."""

    model_config = ConfigDict(alias_generator=to_camel)

    text: str | None = Field(None, examples=["My sister work in a bakery."])
    data: str | None = Field(None, description="JSON: `text`, or an `annotation` with markup.")
    language: str = "auto"
    preferred_variants: _Names = ""
    disabled_rules: _Names = ""
    disabled_categories: _Names = ""
    enabled_rules: _Names = ""
    enabled_categories: _Names = ""
    enabled_only: str = "false"
    mode: str = "all"
    api_key: str | None = None


class MislabelledForms:
    """LTeX calls its form application/json, and LanguageTool does not mind."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("path") in CHECK_PATHS:
            headers = MutableHeaders(scope=scope)
            if headers.get("content-type", "").startswith(JSON):
                headers["content-type"] = FORM
        await self._app(scope, receive, send)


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
        if {"text", "data"}.isdisjoint([*await http.form(), *http.query_params]):
            raise RefusalError(400, "invalid_field", "Send a form with 'text' or 'data'.")
        feedback_service.rate_limits.spend(caller)
        code, document = _language(form), _read(form)
        name, variety = _LANGUAGES[code]
        findings: list[Finding] | None = []
        # A client that asks for rules about the whole text has asked for the others already.
        if document.text.strip() and form.mode != "textLevelOnly":
            request = FeedbackRequest(
                text=document.text,
                variety=variety,
                include=["errors"],
                skip_categories=_skipped(form),
            )
            async with while_connected(http):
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
            "matches": _matches(findings or [], document, code),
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
        # Clients turn spelling off by the name of LanguageTool's speller.
        ids = _names(re.sub(r"(?i)MORFOLOGIK_RULE_\w+|HUNSPELL_RULE", "SPELLING,VARIETY", rules))
        return {c for c, kind in _KINDS.items() if c.upper() in ids or kind.id in _names(kinds)}

    skipped = named(form.disabled_rules, form.disabled_categories) - named(form.enabled_rules, "")
    if form.enabled_only.lower() in ("true", "yes"):
        skipped |= _KINDS.keys() - named(form.enabled_rules, form.enabled_categories)
    return sorted(skipped)


def _read(form: CheckRequest) -> AnnotatedText:
    if form.data is None:
        return AnnotatedText.of_text(form.text or "")
    if form.text:
        raise RefusalError(400, "invalid_field", "Send 'text' or 'data', not both.")
    return AnnotatedText.of_data(form.data)


def _matches(findings: list[Finding], document: AnnotatedText, code: str) -> list[dict[str, Any]]:
    fixes = [(finding, fix) for finding in findings if (fix := document.fix(finding))]
    utf16 = convert_offsets(document.source, (at for _, fix in fixes for at in fix[:2]), "utf16")
    return [
        _match(finding, document.text, code)
        | {
            "offset": utf16[fix.start],
            "length": utf16[fix.end] - utf16[fix.start],
            "replacements": [{"value": value} for value in fix.replacements],
        }
        for finding, fix in fixes
    ]


def _rule_id(category: str, code: str) -> str:
    # Clients offer "add to dictionary" only for the id of LanguageTool's speller.
    rule = f"morfologik_rule_{code}" if category == "spelling" else category
    return rule.upper().replace("-", "_")


def _match(finding: Finding, text: str, code: str) -> dict[str, Any]:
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
        "context": {
            "text": context,
            "offset": inside[start - first],
            "length": inside[end - first] - inside[start - first],
        },
        "sentence": (before + after).strip(),
        "type": {"typeName": "UnknownWord" if kind is _TYPOS else "Other"},
        "rule": {
            "id": _rule_id(finding.category, code),
            "description": finding.hint,
            "issueType": kind.issue_type,
            "category": {"id": kind.id, "name": kind.name},
        },
        "ignoreForIncompleteSentence": False,
        "contextForSureMatch": 0,
    }
