"""Passwords, tokens and class keys."""

import hashlib
import re
import secrets
import threading
import unicodedata
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

SHORTEST_PASSWORD = 8

# No 0 or O, and no 1, I or L: a key is copied from a whiteboard.
_KEY_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_HASHER = PasswordHasher()
# Each hash takes 64 MB.
_HASHING = threading.Semaphore(2)


def hash_password(password: str) -> str:
    with _HASHING:
        return _HASHER.hash(_as_typed_anywhere(password))


def is_password(password: str, stored: str | None) -> bool:
    """As slow for an unknown user as for a known one."""
    against = stored or _nobodys_hash()
    try:
        with _HASHING:
            return _HASHER.verify(against, _as_typed_anywhere(password))
    except VerificationError:
        return False


@cache
def _nobodys_hash() -> str:
    return hash_password(new_token())


def _as_typed_anywhere(text: str) -> str:
    # Keyboards differ in how they write an accent, and a phone adds a space after a word.
    return unicodedata.normalize("NFKC", text).strip()


def plain_username(typed: str) -> str:
    return " ".join(_as_typed_anywhere(typed).casefold().split())


def new_token() -> str:
    return secrets.token_urlsafe(32)


def token_hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def new_key() -> str:
    """Twelve letters: 59 bits."""
    return plain_key("".join(secrets.choice(_KEY_LETTERS) for _ in range(12)))


def plain_key(typed: str) -> str:
    letters = re.sub(r"[\W_]", "", _as_typed_anywhere(typed[:100]).upper())
    return "-".join(re.findall(".{1,4}", letters))
