"""Reading a user's text file."""

from pathlib import Path

from draftmark.failure import CommandError
from draftmark_gateway.extraction.extracted import UnreadableError
from draftmark_gateway.extraction.files import decode


def read_text(path: Path) -> str:
    try:
        return decode(path.read_bytes())
    except (UnreadableError, UnicodeError):
        raise CommandError("This is not text. Save it again as CSV UTF-8.") from None
    except OSError as error:
        raise CommandError(f"{error.strerror}.") from None
