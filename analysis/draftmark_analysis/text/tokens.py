"""Text into tokens. Emoji, bullets and invisible characters are none, so no model sees them."""

import re
import unicodedata

from draftmark_analysis.text import word_lists as lists
from draftmark_analysis.text.essay import Token
from draftmark_contract.ligatures import without_ligatures

DASH = "–"


def _any_of(words: frozenset[str]) -> str:
    return f"(?i:{'|'.join(sorted(words))})"


_INVISIBLE = "\u00ad\u200b\u200c\u200d\u2060\ufeff"
_APOSTROPHES = "'’‘`´ʼ＇"
_APOSTROPHE = f"[{_APOSTROPHES}]"
_LOOSE_APOSTROPHE = rf"(?:\ {_APOSTROPHE}\ ?|{_APOSTROPHE}\ )"
_ALNUM = r"(?:[^\W_]|[\u0300-\u036f])"
_RUN = rf"[^\W_]{_ALNUM}*(?:[{_INVISIBLE}]+{_ALNUM}+)*"
_GAP = r"\s{1,12}"  # a space, or the end of a wrapped line
_NO_LABEL = "".join(rf"(?<!\b(?i:{noun})\ )" for noun in sorted(lists.LETTERED))
# Each repeat that could fail late is bounded, so time stays linear in the text.
_TOKEN = re.compile(
    rf"""
      [A-Za-z]+(?=,|\ (?!n?{_APOSTROPHE}))  # Most words. It only spares them the rest.
    | (?:https?://|www\.)[^\s<>"“”]*[\w/]
    | [^\W_][\w.+-]{{0,63}}@[\w-]{{1,63}}(?:\.[\w-]{{1,63}})+
    | (?:[A-Za-z0-9][\w-]{{0,62}}\.){{1,4}}
      (?:{"|".join(sorted(lists.DOMAINS))}|COM|ORG|NET|{_any_of(lists.FILE_TYPES)})
      \b(?:/[^\s<>"“”]*[\w/])?
    | (?<!\S)\.(?:NET|{"|".join(sorted(lists.FILE_TYPES))})\b
    | (?<![\w#])[@#][^\W\d_]\w*(?:\.[a-z0-9]\w*)*
    | (?<!\w)(?:
        [A-Z](?:\+\+|\#)
      | (?i:[a-z]{{1,20}}(?:
          n{_LOOSE_APOSTROPHE}t | \ n{_APOSTROPHE}t | {_LOOSE_APOSTROPHE}(?:s|m|d|re|ve|ll)
        ))(?![\w{_APOSTROPHES}-])
      | (?=[A-Za-z]{{1,6}}\.)(?:
          (?:e\.\ g|i\.\ e|Ph\.D|[BM]\.(?:Sc|Ed|Eng|Phil))\.
        | {_any_of(lists.LEADING_ABBREVIATIONS | lists.ABBREVIATIONS)}\.(?!\.)
        | (?:Rev|Gen|Col|Gov|Sen|Hon|v)\.(?={_GAP}[A-Z])
        | (?<=\bet\s)al\.
        | {_any_of(lists.INNER_ABBREVIATIONS)}\.(?=[,;:)]|{_GAP}[a-z\d(\[$£€])
        | {_any_of(lists.NUMBER_ABBREVIATIONS)}\.(?=\s{{0,12}}\d)
        | (?:[Ee]d|p|pp)\.(?=\)|{_GAP}[ivx]+\b)
        | (?:[A-Za-z]\.){{1,5}}[A-Za-z](?![\w'’])(?:\.(?!\.))?
        | (?=[A-HJ-Z]\.){_NO_LABEL}[A-Z]\.(?=
            ,|{_GAP}(?:[A-Z]\.|\(\d|&|(?!{_any_of(lists.SENTENCE_OPENERS)}\b)[A-Z])
          )
      ))
    | (?<!\S)(?P<emoticon>[:;]-?(?:\)+|\(+|[DP])|<3)(?![^\s.,!?])
    | \d+(?:[.,:/]\d+)+{_ALNUM}*
    | {_RUN}(?:{_APOSTROPHE}{_RUN})*
    | \.{{2,}} | [!?]+ | -{{2,}} | ''
    | (?P<mark>[^\w\s])(?P=mark)*
    """,
    re.VERBOSE,
)
_PLAIN = str.maketrans(
    dict.fromkeys(_APOSTROPHES + "‚", "'")
    | dict.fromkeys("“”„«»「」『』", '"')
    | dict.fromkeys("‐‑", "-")
    | dict.fromkeys("—―‒−", DASH)
    | dict.fromkeys(_INVISIBLE, "")
    | {"。": ".", "、": ","}
)
_NOT_TEXT = frozenset({"So", "Sk", "Cc", "Cf", "Cs", "Co", "Cn", "Mn", "Me", "Mc"})
_BULLETS = "•·‣⁃・*#"
# A raised number marks a footnote, unless it is the power of a unit such as km.
_FOOTNOTE = re.compile(r"(?:^|(?<=[^\W\d]{3}))[⁰¹²³⁴-⁹]{1,3}$")
_ADDRESS = re.compile(r"@\w|^#\w|://|\w\.[a-z]{2}|\.[A-Z]{3}|^\.[a-z]")


def tokenise(text: str) -> list[Token]:
    tokens = []
    for match in _TOKEN.finditer(text):
        word = match.group()
        start, end = match.span()
        if not (word.isascii() and word.isalpha()):
            spaced = start == 0 or text[start - 1].isspace()
            word = "" if match["emoticon"] else _normalised(word, spaced=spaced)
        if word:
            tokens.append(Token(word, start, end))
    return tokens


def _normalised(word: str, *, spaced: bool) -> str:
    """Empty for what is not text."""
    if not word.isascii() or "`" in word:
        word = _FOOTNOTE.sub("", without_ligatures(word.translate(_PLAIN)))
        word = unicodedata.normalize("NFKC", word)
    word = word.replace(" ", "")
    if not word or unicodedata.category(word[0]) in _NOT_TEXT:
        return ""
    if not word.strip(_BULLETS):
        return ""
    if word[0] == "-" and (len(word) > 1 or spaced):
        return DASH
    return '"' if word == "''" else word


def is_address(word: str) -> bool:
    """Whether a token is a web or e-mail address, a handle, a hashtag or a file's name."""
    return _ADDRESS.search(word) is not None


def ends_sentence(word: str) -> bool:
    return word[0] in ".!?" and not word[-1].isalnum()
