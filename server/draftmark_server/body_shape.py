"""Counts what a body holds as it arrives. Parsing a million tiny fields would stall the process."""

from draftmark_contract.api import MOST_BATCH_ESSAYS, MOST_KNOWN_WORDS
from draftmark_server.problems import RefusalError

_MOST_FIELDS = 100 * MOST_BATCH_ESSAYS
_MOST_ITEMS = MOST_BATCH_ESSAYS * (MOST_KNOWN_WORDS + 500)


class JsonShape:
    def __init__(self, most_fields: int = _MOST_FIELDS) -> None:
        """Each key, list and object counts as a field."""
        self._fields_left, self._items_left = most_fields, _MOST_ITEMS
        self._in_string, self._backslash = 0, b""

    def feed(self, chunk: bytes) -> None:
        # Python would also parse UTF-16, in which a quote's byte may be half of a letter.
        if b"\0" in chunk:
            raise RefusalError(422, "invalid_json", "The body is not JSON in UTF-8.")
        unescaped = (self._backslash + chunk).replace(b"\\\\", b"").replace(b'\\"', b"")
        self._backslash = b"\\" if unescaped.endswith(b"\\") else b""
        pieces = unescaped.split(b'"')
        outside = b"".join(pieces[self._in_string :: 2])
        self._in_string ^= (len(pieces) - 1) % 2
        self._fields_left -= sum(map(outside.count, (b":", b"[", b"{")))
        self._items_left -= outside.count(b",")
        if min(self._fields_left, self._items_left) < 0:
            detail = "The JSON has more fields or list items than any request needs."
            raise RefusalError(422, "too_many_fields", detail)


class FormShape:
    def __init__(self) -> None:
        self._escapes = 0

    def feed(self, chunk: bytes) -> None:
        self._escapes += chunk.count(b"%")
        if self._escapes > _MOST_ITEMS:
            detail = f"The form has over {_MOST_ITEMS:,} escapes. Send it as multipart/form-data."
            raise RefusalError(413, "body_too_large", detail)
