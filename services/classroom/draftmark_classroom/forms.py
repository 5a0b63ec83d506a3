"""Reads a form, and says what is wrong with one."""

from fastapi import Request

from draftmark_server.problems import RefusalError
from draftmark_teaching.catalogues import N_

_MOST_FIELD_BYTES = 2_000_000
_MOST_CHARACTERS = 250_000


class FormError(Exception):
    """Its message is shown above the form, which keeps what was typed."""

    def __init__(self, message: str, **values: object) -> None:
        super().__init__(message)
        self.message, self.values = message, values


async def read_form(request: Request) -> dict[str, str]:
    sent = await request.form(max_files=1, max_fields=50, max_part_size=_MOST_FIELD_BYTES)
    # Browsers send line ends as CRLF, and PostgreSQL cannot store NUL.
    form = {name: str(text).replace("\r\n", "\n").replace("\0", "") for name, text in sent.items()}
    if sum(map(len, [*form, *form.values()])) > _MOST_CHARACTERS:
        raise RefusalError(413, "body_too_large", N_("This is too long to save."))
    return form


def whole_number(typed: str) -> int | None:
    return int(typed) if typed.isdecimal() and len(typed) < 10 else None


def invalid(detail: str) -> RefusalError:
    return RefusalError(422, "invalid_field", detail)


def not_found() -> RefusalError:
    """Also for what belongs to somebody else, so that ids give nothing away."""
    return RefusalError(404, "not_found", N_("There is no such page, or it is not yours."))
