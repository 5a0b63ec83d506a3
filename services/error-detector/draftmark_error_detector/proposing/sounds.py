"""Whether a word, a number or an acronym takes "a" or "an"."""

import re

_VOWEL = re.compile(
    r"(?!eu|ew|one(?!r)|once|u[bcfgkrstv][aeiou]|uni(?![mn])|unanim|ukr)[aeiou]"
    r"|hour|hono|hones|heir"
)
# Speakers differ, or the spelling does not say.
_UNSURE = re.compile(r"herb|histor|homage|hotel|unid|x|[^a-z]|[^aeiouy]*$|.*\d")
# Eight, eighty and so on; eleven and eighteen, alone or before "thousand" or "hundred".
_VOWEL_NUMBER = re.compile(r"8|1[18](?:00|(?:,?\d{3})*)(?!\d)")
_YEAR = re.compile(r"1[18]\d\d(?!\d)")
_LETTERS = re.compile(r"[A-Z]+(?:\d|s?$)|[BM](?:Sc|Phil|Eng|Ed|Res)$")
_VOWEL_NAMES = "AEFHILMNORSX"
# NASA, SIM and STEM may be read as words.
_READ_AS_A_WORD = re.compile(r"[FHLMNRSX][AEIOUY][A-Z]|(?:S[CHKLMNPTW]|F[LR])[AEIOUY]|SQL|ON[CE]")


def article_before(word: str) -> str | None:
    """None where either may be right."""
    if word[0].isdigit():
        return "an" if _VOWEL_NUMBER.match(word) or _YEAR.match(word) else "a"
    if _LETTERS.match(letters := word.replace(".", "")):
        if _READ_AS_A_WORD.match(letters) or len(letters) > 5:
            return None
        return "an" if word[0] in _VOWEL_NAMES else "a"
    if _UNSURE.match(word.lower()):
        return None
    return "an" if _VOWEL.match(word.lower()) else "a"
