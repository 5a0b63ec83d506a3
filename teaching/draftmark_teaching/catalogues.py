"""The gettext catalogues. They are read from their .po files, so nothing needs compiling."""

import re
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from draftmark_teaching.languages import ENGLISH, LOCALES, isolate_english, text_direction

# A stray brace counts as one, because it would break formatting too.
_PLACEHOLDER = re.compile(r"\{\w+\}|%\(\w+\)[sd]|%%|[{}]")


def N_(text: str) -> str:  # noqa: N802
    """Marks a string for extraction, where it is translated later."""
    return text


def catalogue_file(language: str) -> Path:
    return LOCALES / f"{language.replace('-', '_')}.po"


def read_catalogue(file: Path) -> Catalog:
    with file.open("rb") as opened:
        return read_po(opened, abort_invalid=True)


def fault(entry: Message) -> str | None:
    """Why an entry's translation cannot be used, if it cannot."""
    forms = [entry.string] if isinstance(entry.string, str) else entry.string
    if not forms or not all(forms):
        return "untranslated"
    if entry.fuzzy:
        return "marked as needing work"
    english = entry.id if isinstance(entry.id, str) else " ".join(entry.id)
    wanted = set(_PLACEHOLDER.findall(english))
    used = [set(_PLACEHOLDER.findall(form)) for form in forms]
    # A plural form may spell its number out, so it is enough that some form has each placeholder.
    if set().union(*used) != wanted:
        return f"its placeholders must be: {' '.join(sorted(wanted)) or 'none'}"
    if entry.python_format and any("%" in _PLACEHOLDER.sub("", form) for form in forms):
        return "a per cent sign must be written %%"
    return None


@cache
def _usable(language: str) -> Catalog:
    """Whatever is left out is shown in English."""
    if language == ENGLISH:
        return Catalog(ENGLISH)
    catalogue = read_catalogue(catalogue_file(language))
    for entry in [entry for entry in catalogue if entry.id and fault(entry)]:
        catalogue.delete(entry.id, entry.context)
    return catalogue


@cache
def translations(language: str) -> NullTranslations:
    """For Jinja and Python. `language` is one of `LANGUAGES`."""
    compiled = BytesIO()
    write_mo(compiled, _usable(language))
    compiled.seek(0)
    return GNUTranslations(compiled)


@cache
def page_strings(language: str) -> dict[str, str]:
    """The strings of the pages' JavaScript, by their English."""
    return {
        str(entry.id): str(entry.string)
        for entry in _usable(language)
        if any(file.endswith(".js") for file, _ in entry.locations)
    }


@cache
def translate(context: str, english: str, language: str) -> str:
    """A message's template or a part of a lesson, fit to be shown as plain text."""
    text = translations(language).pgettext(context, english)
    if text != english and text_direction(language) == "rtl":
        # The mark sets the direction of a sentence that opens with English.
        return "\u200f" + isolate_english(text)
    return text
