"""The languages that have a catalogue, and how one is chosen."""

import re
from pathlib import Path

from babel import Locale

LOCALES = Path(__file__).parent / "locales"
ENGLISH = "en"
LANGUAGES = (ENGLISH, *sorted(file.stem.replace("_", "-") for file in LOCALES.glob("*.po")))

_BY_LOWER_CASE = {language.lower(): language for language in LANGUAGES}
_ACCEPTED = re.compile(r"\s*([\w-]+)\s*(?:;\s*q=([01](?:\.\d*)?)\s*)?", re.IGNORECASE)
_RIGHT_TO_LEFT = "\u0590-\u08ff"
_WORD = r"(?:\{\w+\}|[A-Za-z])(?:\{\w+\}|[A-Za-z0-9'’-])*"
_ENGLISH_RUN = re.compile(
    rf'“[^“”{_RIGHT_TO_LEFT}]+”|«[^«»{_RIGHT_TO_LEFT}]+»|"[^"{_RIGHT_TO_LEFT}]*\w[^"{_RIGHT_TO_LEFT}]*"'
    rf"|-?{_WORD}(?:[ ,/+]+-?{_WORD})*"
)


def choose_language(*tags: str) -> str:
    """The lookup of RFC 4647: each tag loses subtags from its end until a catalogue matches."""
    for tag in tags:
        subtags = re.split("[-_]", tag.lower())
        for length in range(len(subtags), 0, -1):
            if language := _BY_LOWER_CASE.get("-".join(subtags[:length])):
                return language
    return ENGLISH


def accepted_language(header: str) -> str:
    """The best language for an Accept-Language header."""
    ranges = filter(None, map(_ACCEPTED.fullmatch, header[:500].split(",")))
    weighted = sorted(((float(found[2] or 1), found[1]) for found in ranges), key=lambda x: -x[0])
    return choose_language(*(tag for weight, tag in weighted if weight))


def language_name(language: str) -> str:
    """What its speakers call it."""
    name = Locale.parse(language, sep="-").display_name or language
    return name[0].upper() + name[1:]


def text_direction(language: str) -> str:
    return Locale.parse(language, sep="-").text_direction


def isolate_english(text: str) -> str:
    """Puts Unicode's isolates round the English and the placeholders of right-to-left text.

    Without them, the "-" of "-ing" and the mark that ends a quoted sentence change sides.
    """
    return _ENGLISH_RUN.sub("\u2066\\g<0>\u2069", text)
