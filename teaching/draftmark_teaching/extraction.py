"""Extracts the English template from a checkout, and brings every catalogue into line with it.

Run `python -m draftmark_teaching.extraction`. Name a language, such as `it`, to start its file.
"""

import sys
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

from draftmark_contract.messages import CATALOGUE
from draftmark_teaching.catalogues import catalogue_file, read_catalogue
from draftmark_teaching.languages import ENGLISH, LANGUAGES, LOCALES
from draftmark_teaching.lessons import lesson_context, lessons

TEMPLATE = LOCALES / "draftmark.pot"

_ROOT = Path(__file__).parents[2]
_FOLDERS = ("web/draftmark_web", "services/classroom/draftmark_classroom")
_EXTRACTORS = {".js": "javascript", ".html": "jinja2.ext:babel_extract", ".py": "python"}
_OPTIONS = {"trimmed": "true", "silent": "false", "parse_template_string": True}


def extract(root: Path = _ROOT) -> Catalog:
    template = _new_catalogue()
    for message_id, english in CATALOGUE.items():
        template.add(english, context=message_id)
    for lesson in lessons().values():
        notes = (note.text for note in lesson.first_language_notes)
        for english in (lesson.title, lesson.rule, *notes):
            template.add(english, context=lesson_context(lesson.id))
    for file in (file for folder in _FOLDERS for file in sorted((root / folder).rglob("*"))):
        if extractor := _EXTRACTORS.get(file.suffix):
            place = [(file.relative_to(root).as_posix(), 0)]
            for _, text, comments, context in extract_from_file(
                extractor, file, comment_tags=["Translators:"], options=_OPTIONS
            ):
                template.add(text, locations=place, auto_comments=comments, context=context)
    return template


def write_catalogue(catalogue: Catalog, file: Path) -> None:
    with file.open("wb") as opened:
        write_po(opened, catalogue, width=100, include_lineno=False, ignore_obsolete=True)


def update(language: str, template: Catalog) -> Catalog:
    """A translation whose English has changed is kept, and marked as needing work."""
    file = catalogue_file(language)
    catalogue = read_catalogue(file) if file.exists() else _new_catalogue(file.stem)
    catalogue.update(template)
    return catalogue


def main(new_languages: Iterable[str]) -> None:
    template = extract()
    write_catalogue(template, TEMPLATE)
    for language in {*LANGUAGES, *new_languages} - {ENGLISH}:
        write_catalogue(update(language, template), catalogue_file(language))


def _new_catalogue(locale: str | None = None) -> Catalog:
    # A fixed date, so that a file changes only when its entries do.
    date = datetime(2027, 1, 1, tzinfo=UTC)
    return Catalog(
        locale,
        header_comment="# Draftmark. Keep each placeholder, and leave quoted English in English.",
        project="Draftmark",
        version="1",
        msgid_bugs_address="none",
        last_translator="model-written",
        language_team="none",
        creation_date=date,
        revision_date=date,
        fuzzy=False,
    )


if __name__ == "__main__":
    main(sys.argv[1:])
