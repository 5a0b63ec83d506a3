"""Whether a word takes "a" or "an", from its spelling."""

import re

_VOWEL = re.compile(
    r"(?!eu|ew|one(?!r)|once|u[bcfkrstv][aeiou]|uni(?![mn])|unanim)[aeiou]|hour|hono|hones|heir"
)
# Speakers differ, or the spelling does not say: a letter's name, an abbreviation, a number.
_UNSURE = re.compile(r"herb|histor|homage|hotel|unid|x|[^a-z]|.$|[^aeiouy]*$|.*\d")


def article_before(word: str) -> str | None:
    if _UNSURE.match(word):
        return None
    return "an" if _VOWEL.match(word) else "a"
