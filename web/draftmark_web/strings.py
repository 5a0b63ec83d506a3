"""The pages' strings in one language, in the form that `i18n.js` reads."""

from functools import cache
from typing import Any

from draftmark_teaching.catalogues import page_strings
from draftmark_teaching.languages import LANGUAGES, language_name, text_direction


@cache
def catalogue(language: str) -> dict[str, Any]:
    return {
        "language": language,
        "direction": text_direction(language),
        "languages": {code: language_name(code) for code in LANGUAGES},
        "translations": page_strings(language),
    }
