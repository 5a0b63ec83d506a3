"""Notes on words that are probably used in the sense of a word in the writer's first language."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from draftmark_analysis.resources.lexicon import in_case_of
from draftmark_analysis.text.essay import Essay, Token
from draftmark_contract.api import Note
from draftmark_contract.messages import say

_LIST = tomllib.loads(files(__package__).joinpath("false_friends.toml").read_text("utf-8"))
FIRST_LANGUAGES = frozenset(code for entry in _LIST["false_friends"] for code in entry["sources"])

# Tokens on each side of the word. The bound keeps the time in step with the text.
_REACH = 14


class FalseFriend(NamedTuple):
    source: str  # the first language's word
    meaning: str | None  # the English word's; None where the two words do not look alike
    fix: str
    cues: re.Pattern[str]  # in the sentence, signs of the first language's sense
    unless: re.Pattern[str]  # there or just before it, signs of the English sense
    absorbs: Sequence[str]  # prepositions that go when the word does


def false_friend_notes(essay: Essay, first_language: str | None) -> list[Note]:
    language = re.split("[-_]", (first_language or "").lower())[0]
    if language not in FIRST_LANGUAGES:
        return []
    by_word, notes = _false_friends(language), []
    earlier: tuple[str, ...] = ()
    for sentence in essay.sentences:
        words = sentence.words
        for index, word in enumerate(words):
            for friend in by_word.get(word.lower(), ()):
                if (
                    friend.cues.search(_context(words, index))
                    and not friend.unless.search(_context(words, index, earlier))
                    and not _is_name(words, index)
                ):
                    notes.append(_note(essay.text, sentence.tokens, index, friend))
                    break
        earlier = words[-_REACH:]
    return notes


@cache
def _false_friends(language: str) -> dict[str, list[FalseFriend]]:
    by_word = defaultdict(list)
    for entry in _LIST["false_friends"]:
        if source := entry["sources"].get(language):
            cues, unless = _compiled(entry["cues"]), _compiled(entry.get("unless", []))
            meaning, absorbs = entry.get("meaning"), entry.get("absorbs", ())
            for word, fix in entry["fixes"].items():
                by_word[word].append(FalseFriend(source, meaning, fix, cues, unless, absorbs))
    return dict(by_word)


def _compiled(patterns: Sequence[str]) -> re.Pattern[str]:
    """Any of the patterns, starting and ending outside a word."""
    either = re.sub(r"<(\w+)>", lambda name: _LIST["phrases"][name[1]], "|".join(patterns))
    edge = r"(?:(?<!\w)|(?!\w))"
    return re.compile(f"{edge}(?:{either or '(?!)'}){edge}")


def _context(words: Sequence[str], index: int, earlier: Sequence[str] = ()) -> str:
    before = [*earlier, *words[max(index - _REACH, 0) : index]][-_REACH:]
    sides = (
        " ".join(side).replace("@", "at") for side in (before, words[index + 1 : index + _REACH])
    )
    # "I'm" is read as "i 'm", so that one pattern serves for it and for "I am".
    return re.sub(r"\b(i|we|he|she|they)'", r"\1 '", " @ ".join(sides).strip().lower())


def _is_name(words: Sequence[str], index: int) -> bool:
    return (
        index > 0 and words[index].istitle() and any(map(str.islower, words[index - 1 : index + 2]))
    )


def _note(text: str, tokens: Sequence[Token], index: int, friend: FalseFriend) -> Note:
    first = last = token = tokens[index]
    suggestion = in_case_of(token.text, friend.fix)
    if index + 1 < len(tokens) and tokens[index + 1].text.lower() in friend.absorbs:
        last = tokens[index + 1]
    article = "an" if friend.fix[0] in "aeiou" else "a"
    if index and tokens[index - 1].text.lower() in {"a", "an"} - {article}:
        first = tokens[index - 1]
        suggestion = f"{in_case_of(first.text, article)} {suggestion}"
    args = {"word": token.text, "source": friend.source, "fix": friend.fix}
    said = (
        say("false_friend.lookalike", meaning=friend.meaning, **args)
        if friend.meaning
        else say("false_friend.translation", **args)
    )
    return Note(
        kind="false_friend",
        start=first.start,
        end=last.end,
        text=text[first.start : last.end],
        suggestions=[suggestion],
        **said,
    )
