"""Reading a user's text file."""

from pathlib import Path

from draftmark.failure import CommandError


def read_text(path: Path) -> str:
    try:
        return path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError:
        raise CommandError("This is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise CommandError(f"{error.strerror}.") from None
