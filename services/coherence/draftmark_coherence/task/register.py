"""The register and the kind of text that a prompt calls for."""

import re
from typing import Literal

from draftmark_contract.api import Register

Genre = Literal["letter", "message", "essay", "report", "other"]

_GENRES: dict[Genre, str] = {
    "letter": r"letter|e-?mail",
    "message": r"message|note|text|postcard|card",
    "essay": r"essay|composition",
    "report": r"report|proposal",
    "other": r"story|article|review|post|blog|description|paragraph|diary|speech|poem|notice",
}
_KINDS = "|".join(f"(?P<{genre}>{names})" for genre, names in _GENRES.items())
_NAMED = re.compile(
    r"(?:\b(?:write|send|leave|draft|compose|in your|wants|reply (?:with|in|by))\b"
    r"(?: [\w'-]+){0,5}? "
    rf"|(?:^|[.!?] )(?:an? )?(?:\w+ )?)(?:{_KINDS})\b"
)
_WRITES_TO = re.compile(r"\b(?:write|reply)(?: back)? to\b")
# Which of several questions the writer chose does not show.
_CHOICE = re.compile(r"\b(?:answer|choose) one of (?:the|these) (?:\w+ ){0,2}(?:questions|tasks)")
_ARGUES = re.compile(r"\b(?:discuss|to what extent|do you agree|how far|(?:dis)?advantages?)\b")
_CLOSE = (
    r"(?:pen ?-?)?(?:friend|pal)s?|(?:flat|room|class|house|team)mates?|cousin|brother|sister|mum"
    r"|mom|dad|mother|father|parents|grand(?:ma|pa|mother|father|parents)|aunt|uncle|family"
    r"|gran(?:ny)?|niece|nephew|son|daughter|(?:boy|girl)friend|mate"
)
_DISTANT = (
    r"manager|director|editor|principal|head ?(?:teacher|master|mistress)|council(?:lor)?|mayor"
    r"|company|firm|airline|bank|hotel|landlord|landlady|employer|professor|university|college"
    r"|committee|organi[sz]er|officer?|department|agency|authority|authorities|customer services?"
    r"|admissions|dean|client|supplier|newspaper|owner|secretary|board|embassy|clinic|museum|shop"
    r"|store|restaurant|centre|center|library|tutor|organi[sz]ation|minister|government|school"
    r"|supervisor|lecturer|chair(?:man|woman|person)?|president|ceo|librarian|registrar|agent"
    r"|manufacturer|retailer|provider|service|charity|business|theatre|hospital|dr|head of"
)
_KNOWN = r"teacher|colleague|neighbou?r|coach|boss|host family|mrs?|ms"
_READERS = rf"(?:(?P<neutral>{_KNOWN})|(?P<informal>{_CLOSE})|(?P<formal>{_DISTANT}))\b(?!'s)"
_ADDRESSED = re.compile(
    r"\b(?:(?:write|reply|letter|e-?mail|message|note|postcard|card|words)\)?(?: back)? (?:to|for)"
    rf"|e-?mail|text|message|write|send|tell|invite|ask) (?:[\w'-]+ ){{0,3}}?{_READERS}"
    rf"(?! (?:{_CLOSE}|{_KNOWN}))"
)
_MENTIONED = re.compile(rf"\b{_READERS}")
_WRITES_FIRST = re.compile(rf"(?:you and )?(?:your|an?) (?:[\w-]+ )?{_READERS}")
_STATED = re.compile(
    r"\b(?:(?P<neutral>semi-? ?formal|neutral)|(?P<informal>informal|friendly|casual|chatty)"
    r"|(?P<formal>formal|academic|business|official))(?:,? \w+)? "
    r"(?:letter|e-?mail|essay|report|style|tone|register|language|english|message|note|complaint"
    r"|reply|article|paragraph|post|proposal|review|blog|summary)"
)
_BUSINESS = re.compile(
    r"\b(?:complain(?:ing)?|of complaint|apply(?:ing)? for|of application|cover(?:ing)? letter"
    r"|refund|job offer|volunteer at|[ei]nquir\w+|application|vacancy|internship|scholarship)\b"
)


def genre_of(prompt: str) -> Genre | None:
    text = _plain(prompt)
    if _CHOICE.search(text):
        return None
    named, addressed = _NAMED.search(text), _WRITES_TO.search(text)
    if named and not (addressed and addressed.start() <= named.start()):
        return next(genre for genre in _GENRES if named[genre])
    return "letter" if addressed else "essay" if _ARGUES.search(text) else None


def register_of(prompt: str) -> Register | None:
    """What the prompt says outright, or else what suits its reader or its kind of text."""
    text, genre = _plain(prompt), genre_of(prompt)
    if _CHOICE.search(text):
        return None
    if stated := _STATED.search(text):
        return _register(stated)
    if genre in ("essay", "report"):
        return "formal"
    if genre == "other":
        return "neutral"
    reader = _ADDRESSED.search(text) or _WRITES_FIRST.match(text)
    reader = reader or (_MENTIONED.search(text) if genre else None)
    register = _register(reader) if reader else None
    if register != "informal" and genre != "message" and _BUSINESS.search(text):
        return "formal"
    return "neutral" if register == "formal" and genre == "message" else register


def _register(match: re.Match[str]) -> Register:
    return "formal" if match["formal"] else "informal" if match["informal"] else "neutral"


def _plain(prompt: str) -> str:
    return " ".join(prompt.lower().replace("’", "'").split())
