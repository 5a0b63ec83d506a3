"""Text into tokens. Emoji, bullets and invisible characters are none, so no model sees them."""

import re
import unicodedata

from draftmark_analysis.text.essay import Token

# Abbreviations that lead into a name or a number, so their full stop never ends a sentence.
LEADING_ABBREVIATIONS = ("mr", "mrs", "ms", "dr", "prof", "st", "mt", "vs", "approx", "tel")
_OTHER_ABBREVIATIONS = ("etc", "inc", "ltd", "jr", "sr", "ave", "rd", "dept", "feb", "aug", "sept")

DASH = "–"

_INVISIBLE = "\u00ad\u200b\u200c\u200d\u2060\ufeff"
_ALNUM = r"(?:[^\W_]|[\u0300-\u036f])"
_RUN = rf"[^\W_]{_ALNUM}*(?:[{_INVISIBLE}]+{_ALNUM}+)*"
# Each repeat that could fail late is bounded, so time stays linear in the text.
_TOKEN = re.compile(
    rf"""
      [A-Za-z]+(?=[ ,])  # Most words. It only spares them the rest.
    | (?:https?://|www\.)[^\s<>"“”]*[\w/]
    | [^\W_][\w.+-]{{0,63}}@[\w-]{{1,63}}(?:\.[\w-]{{1,63}})+
    | (?:[a-z0-9-]{{1,63}}\.){{1,4}}(?:com|org|net|edu|gov|io|co\.uk|ac\.uk)\b(?:/[^\s<>"“”]*[\w/])?
    | (?<!\w)(?i:{"|".join(LEADING_ABBREVIATIONS + _OTHER_ABBREVIATIONS)})\.(?!\.)
    | (?<!\w)No\.(?=\ ?\d)
    | (?<!\w)(?:[A-Za-z]\.){{1,5}}[A-Za-z](?![\w'’])(?:\.(?!\.))?
    | (?<!\w)[A-HJ-Z]\.(?=\ [A-Z](?:\.|[a-z]{{3}}))
    | \d+(?:[.,:/]\d+)+{_ALNUM}*
    | {_RUN}(?:['’‘`´ʼ]{_RUN})*
    | \.{{2,}} | [!?]+ | -{{2,}} | ''
    | (?P<mark>[^\w\s])(?P=mark)*
    """,
    re.VERBOSE,
)
_PLAIN = str.maketrans(
    dict.fromkeys("’‘`´ʼ‚", "'")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("‐‑", "-")
    | dict.fromkeys("—―‒−", DASH)
    | dict.fromkeys(_INVISIBLE, "")
    | {"。": ".", "、": ","}
)
_NOT_TEXT = frozenset({"So", "Sk", "Cc", "Cf", "Cs", "Co", "Cn", "Mn", "Me", "Mc"})
_BULLETS = "•·‣⁃*#"


def tokenise(text: str) -> list[Token]:
    tokens = []
    for match in _TOKEN.finditer(text):
        word = match.group()
        start, end = match.span()
        if not (word.isascii() and word.isalpha()):
            word = _normalised(word, spaced=start == 0 or text[start - 1].isspace())
        if word:
            tokens.append(Token(word, start, end))
    return tokens


def _normalised(word: str, *, spaced: bool) -> str:
    """Empty for what is not text."""
    if not word.isascii() or "`" in word:
        word = unicodedata.normalize("NFKC", word.translate(_PLAIN)).strip()
    if not word or word[0] in _BULLETS or unicodedata.category(word[0]) in _NOT_TEXT:
        return ""
    if word[0] == "-" and (len(word) > 1 or spaced):
        return DASH
    return '"' if word == "''" else word


def is_address(word: str) -> bool:
    """Whether a token is a web or e-mail address."""
    return len(word) > 5 and re.search(r"@|://|[a-z0-9]\.[a-z]{2}", word) is not None


def ends_sentence(word: str) -> bool:
    return word[0] in ".!?"
