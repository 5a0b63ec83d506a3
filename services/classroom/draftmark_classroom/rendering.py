"""Renders the templates in the reader's language. Everything put into one is escaped."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

from babel.dates import format_date
from fastapi.responses import Response
from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PrefixLoader, StrictUndefined

from draftmark_classroom.credentials import SHORTEST_PASSWORD, new_token
from draftmark_classroom.first_languages import first_languages
from draftmark_classroom.forms import FormError
from draftmark_contract.levels import CUT_POINTS, LEVELS
from draftmark_teaching.catalogues import translations
from draftmark_teaching.languages import ENGLISH, LANGUAGES, language_name, text_direction
from draftmark_web.serving import PAGE_HEADERS

_HERE = Path(__file__).parent
_LOADER = ChoiceLoader(
    [
        FileSystemLoader(_HERE / "templates"),
        PrefixLoader({"lti": FileSystemLoader(_HERE / "lti" / "templates")}),
    ]
)


@cache
def _templates(language: str) -> Environment:
    templates = Environment(
        loader=_LOADER,
        extensions=["jinja2.ext.i18n"],
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.install_gettext_translations(translations(language), newstyle=True)  # type: ignore[attr-defined]
    templates.globals |= {
        "LEVELS": LEVELS,
        "CUT_POINTS": CUT_POINTS,
        "SHORTEST_PASSWORD": SHORTEST_PASSWORD,
        "LANGUAGES": {code: language_name(code) for code in LANGUAGES},
        "first_languages": first_languages,
        "language": language,
        "direction": text_direction(language),
        "new_token": new_token,
    }
    # The order of traits and levels means something.
    templates.policies["json.dumps_kwargs"] = {}
    locale = "en_GB" if language == ENGLISH else language.replace("-", "_")
    templates.filters |= {
        "words": lambda code: code.replace("_", " ").capitalize(),
        "day": partial(format_date, locale=locale),
        "translated": partial(_translated, language),
    }
    return templates


def _translated(language: str, message: str | FormError) -> str:
    translate = translations(language).gettext
    if isinstance(message, FormError):
        return translate(message.message).format_map(message.values)
    return translate(message)


def render(template: str, language: str, values: Mapping[str, Any]) -> str:
    return _templates(language).get_template(f"{template}.html").render({"problem": None, **values})


def page_headers(frame_ancestors: Sequence[str] = ()) -> dict[str, str]:
    allowed = " ".join(frame_ancestors) or "'none'"
    policy = PAGE_HEADERS["Content-Security-Policy"]
    return PAGE_HEADERS | {
        "Content-Security-Policy": policy.replace("ancestors 'none'", f"ancestors {allowed}")
    }


def download(content: bytes, name: str, media_type: str) -> Response:
    return Response(
        content, 200, {"Content-Disposition": f'attachment; filename="{name}"'}, media_type
    )
