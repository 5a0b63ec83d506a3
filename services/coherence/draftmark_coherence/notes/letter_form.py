"""A greeting or a sign-off that is missing, or does not suit the reader."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from draftmark_analysis.text.essay import Essay, Token
from draftmark_coherence.notes.draft import Draft
from draftmark_contract.api import Note, Register

_TITLE = r"(?:mr|mrs|ms|miss|dr|prof|professor)\b\.?"
_NAMELESS = r"dear (?:sirs?|madame?|sir (?:or|and|/|,) madame?)|to whom it may concern"
# These words also open ordinary sentences, so they must have a short line to themselves.
_AFFECTIONATE = (
    r"(?:(?:dear|hello|good morning|to) )?(?:my )?"
    r"(?:dear(?:est)? )?(?:darling|beloved|sweet(?:est|heart|ie)?|honey|love(?:ly)?|precious)"
    r"(?=(?: \S+){0,4} [,!:]$)"
)
_GREETING = re.compile(
    rf"(?P<nameless>{_NAMELESS})(?= [,.:!]| i\b|$)|(?P<titled>dear {_TITLE})"
    rf"|(?P<casual>{_AFFECTIONATE}|hi|hey|hiya|yo|howdy|heya|what's up|my dear(?:est)?|dearest"
    r"|(?:hello|dear|good morning) (?:there|guys?|mate|buddy|folks|friends?|dear|dude|bro|pal|man)"
    r"|hello (?:everyone|everybody|all)|hello(?= !)|hi+|hey+|sup|g'day|darling"
    r"|(?:morning|evening|alright)(?= [,!]| (?:all|everyone|guys|mate) [,!]))\b"
    r"|(?:dear|hello|greetings|good (?:morning|afternoon|evening|day)|to)\b"
)
_SIGN_OFF = re.compile(
    r"(?:(?P<faithfully>yours? faithfully|faithfully(?: yours)?)"
    r"|(?P<sincerely>yours? sincerely)"
    r"|(?P<formal>sincerely(?: yours)?|yours (?:truly|respectfully)|respectfully(?: yours)?"
    r"|(?:i remain ,? ?)?your (?:most )?(?:obedient|humble) servant)"
    r"|(?P<loving>(?:(?:with |all my |much |lots of |loads of )+)?love(?: you| ya| from)?"
    r"(?: and (?:hugs|kisses))?|(?:big |many )?(?:hugs?|kiss(?:es)?)(?: and (?:hugs|kisses))?"
    r"|xo[xo]*|xx+)"
    r"|(?P<casual>cheers|(?:bye[ -]*)+(?:for now)?"
    r"|see (?:you|ya)(?: soon| later| around| then| there| tomorrow| next \w+|(?: on)? \w+day)?"
    r"|take care|laters?|ta[ -]+ta|cheerio|thx|ttyl|cya|so long|toodles|adios|gotta go"
    r"|have (?:a good one|fun)|take it easy|stay cool|that's all(?: for now)?|thanks a ton"
    r"|your (?:\w+ )?(?:friend|buddy|pal|mate)|good ?bye"
    r"|catch (?:you|ya) (?:later|soon)|thanks a (?:lot|bunch|million)|keep in touch|miss you"
    r"|(?:talk|speak|chat)(?: to you)? (?:soon|later)|ciao|peace(?: out)?|write (?:back )?soon)"
    r"|(?:with )?(?:(?:best|kind|kindest|warm|warmest|many) )?(?:regards|wishes|thanks)"
    r"|all the best|best|yours|your (?:\w+ )?student|thank you|good luck)"
    r"(?![\w'])"
)
_LONGEST_GREETING, _LONGEST_NAME, _OPENING_SENTENCES, _CLOSING_SENTENCES = 8, 4, 8, 6
_TRACES = re.compile(r"\b(?:fai?th?f|sincer|regards\b|best wishes|yours\b|love [,a-z]+$)")
_EDGE_TOKENS = 14
# A shorter text may be the start of a letter, or an extract.
_FEWEST_WORDS, _FEWEST_IN_HALF_A_FRAME = 30, 20


class _Formula(NamedTuple):
    kind: str | None  # the group of its pattern
    tokens: Sequence[Token]


def register_shown_by(essay: Essay) -> Register | None:
    """With no task to say so, "Dear Sir or Madam" shows that a letter is meant to be formal."""
    greeting = _greeting(essay)
    return "formal" if greeting and greeting.kind == "nameless" else None


def letter_form_notes(draft: Draft) -> Iterator[Note]:
    greeting, sign_off = _greeting(draft.essay), _sign_off(draft.essay)
    greets = greeting.kind if greeting else None
    ends_formally = sign_off is not None and sign_off.kind == "faithfully"
    is_formal = draft.register == "formal" or (ends_formally and draft.register != "informal")
    if greeting and greets == "casual" and is_formal:
        yield draft.note("letter_form", greeting.tokens, "greeting_informal", _formal(greeting))
    elif greeting and greets in ("nameless", "titled") and draft.register == "informal":
        yield draft.note("letter_form", greeting.tokens, "greeting_formal")
    if sign_off:
        yield from _unsuitable(draft, sign_off, greets)
    fewest = _FEWEST_IN_HALF_A_FRAME if greeting or sign_off else _FEWEST_WORDS
    if draft.genre != "letter" or draft.essay.word_count < fewest or not draft.body:
        return
    # The task offered a choice, or was misread: a text with a title is no letter.
    if not greeting and not sign_off and draft.essay.sentences[0].block == "heading":
        return
    if not greeting and not _seems_to_greet(draft.essay):
        yield draft.note("letter_form", draft.body[0][0].tokens, "no_greeting")
    if not sign_off and not _seems_to_sign_off(draft):
        message = "no_sign_off_formal" if draft.register == "formal" else "no_sign_off"
        yield draft.note("letter_form", draft.body[-1][0].tokens, message)


def _unsuitable(draft: Draft, sign_off: _Formula, greets: str | None) -> Iterator[Note]:
    kind, tokens = sign_off
    if draft.register == "informal":
        if kind in ("faithfully", "sincerely", "formal"):
            yield draft.note("letter_form", tokens, "sign_off_formal", ["Best wishes", "Love"])
    elif (kind in ("casual", "loving") and draft.register == "formal") or (
        kind == "loving" and greets == "titled"
    ):
        fitting = "Yours faithfully" if greets == "nameless" else "Yours sincerely"
        yield draft.note("letter_form", tokens, "sign_off_informal", [fitting, "Kind regards"])
    elif kind == "faithfully" and greets == "titled":
        yield draft.note("letter_form", tokens, "sign_off_named", ["Yours sincerely"])
    elif kind == "sincerely" and greets == "nameless":
        yield draft.note("letter_form", tokens, "sign_off_nameless", ["Yours faithfully"])


def _formal(greeting: _Formula) -> list[str]:
    written = " ".join(token.text for token in greeting.tokens).replace(" .", ".")
    name = re.search(rf"(?i)\b{_TITLE}.*", written)
    return [f"Dear {name[0]}" if name else "Dear Sir or Madam"]


def _greeting(essay: Essay) -> _Formula | None:
    for place, sentence in enumerate(essay.sentences[:_OPENING_SENTENCES]):
        match = _GREETING.match(" ".join(sentence.words).lower())
        if match and (match[0] != "to" or sentence.word_count < _LONGEST_GREETING):
            if sentence.is_body and place > 1 and not match[0].startswith("dear"):
                continue
            least = len(match[0].split())
            ends = (n for n, w in enumerate(sentence.words) if n >= least and w in (*",!:.", "I"))
            end = next(ends, len(sentence.words))
            return _Formula(match.lastgroup, sentence.tokens[: min(end, _LONGEST_GREETING)])
        if sentence.block == "greeting":
            return _Formula(None, sentence.tokens)
    return None


def _sign_off(essay: Essay) -> _Formula | None:
    """The last formula that stands alone or before a name, whether or not it has its own line."""
    for sentence in reversed(essay.sentences[1:][-_CLOSING_SENTENCES:]):
        if match := _SIGN_OFF.match(" ".join(sentence.words).lower()):
            length = len(match[0].split())
            rest = [word for word in sentence.words[length:] if word[0].isalpha()]
            is_name = len(rest) <= _LONGEST_NAME and not any(word.islower() for word in rest)
            # "Cheers, mate!" and "Bye for now, guys" add a word of their own.
            if is_name or (match.lastgroup and len(rest) == 1 and "," in sentence.words):
                return _Formula(match.lastgroup, sentence.tokens[:length])
        if sentence.block == "sign_off":
            return _Formula(None, sentence.tokens)
    return None


def _seems_to_greet(essay: Essay) -> bool:
    """A greeting may be a bare name, or misspelt, or run on from a date."""
    opening = essay.sentences[:3]
    words = [word.lower() for sentence in opening for word in sentence.words][:_EDGE_TOKENS]
    return bool({"dear", "to"} & set(words[:1]) or "dear" in words) or any(
        sentence.word_count <= _LONGEST_GREETING
        and (
            sentence.words[-1] in ",:"
            or (sentence.words[-1] == "!" and sentence.word_count <= 2)
            or re.match(_TITLE, sentence.words[0].lower())
        )
        for sentence in opening
    )


def _seems_to_sign_off(draft: Draft) -> bool:
    """A sign-off may be misspelt or run on, and a bare name will do for a friend."""
    closing = [word.lower() for words in draft.essay.words[-4:] for word in words][-_EDGE_TOKENS:]
    *earlier, last = draft.essay.sentences
    if _TRACES.search(" ".join(closing)) or last.words[-1] == ",":
        return True
    if not earlier or last.word_count > _LONGEST_NAME:
        return False
    if draft.register == "formal" and last.block == "signature":
        return earlier[-1].word_count <= _LONGEST_NAME or earlier[-1].words[-1] == ","
    return last.words[-1] not in ".?" or last.word_count <= 2
