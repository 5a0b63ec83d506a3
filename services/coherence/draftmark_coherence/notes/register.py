"""Words that are too informal, or too formal, for the task."""

import re
from collections.abc import Iterator

from draftmark_analysis.resources.lexicon import Lexicon, in_case_of
from draftmark_coherence.notes.draft import Draft
from draftmark_coherence.notes.phrases import PhraseList
from draftmark_contract.api import Note

_CONTRACTION = re.compile(r"(?i)(\w+)(n't|'m|'re|'ve|'ll)")
_FULL_FORMS = {"n't": "not", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will"}
_IRREGULAR = {"can't": "cannot", "won't": "will not", "shan't": "shall not"}
# One or two may be a choice. More are a habit.
_FEWEST_CONTRACTIONS = 3
# Near these, "kids" are young goats and "cool" is a temperature.
_LITERAL_NEAR = {
    "kid": r"goats?",
    "cool": r"weather|temperatures?|air|warm|hot|heat|cold|water|summer|climate|degrees|shade",
    "tons": r"\d+|waste|carbon|plastic|cargo|steel|coal|tonnes",
    "loads": r"lorr(?:y|ies)|trucks?|washing|laundry",
    "pain": r"doctor|injur\w+|patients?|hospital|muscles?|posture|symptoms?",
}


class RegisterNotes:
    def __init__(self, lexicon: Lexicon) -> None:
        self._chat, self._informal, self._stiff = (
            PhraseList(f"{name}.txt", lexicon) for name in ("chat", "informal", "stiff")
        )

    def __call__(self, draft: Draft) -> Iterator[Note]:
        if draft.register == "formal":
            yield from _found(draft, self._chat, "too_informal")
            yield from _found(draft, self._informal, "too_informal")
            yield from _contractions(draft)
        elif draft.register == "informal":
            yield from _found(draft, self._stiff, "too_formal")
        elif draft.register == "neutral" and draft.genre == "letter":
            yield from _found(draft, self._chat, "too_informal")


def _found(draft: Draft, phrases: PhraseList, message: str) -> Iterator[Note]:
    told = set()
    for sentence, parse in zip(draft.essay.sentences, draft.parses, strict=True):
        if sentence.block in ("signature", "letter_head"):
            continue
        for tokens, suggestions in phrases.occurrences(sentence, parse):
            words = [token.text.lower() for token in tokens]
            is_name = tokens[0] != sentence.tokens[0] and re.match("[A-Z][a-z]", tokens[0].text)
            excused = (
                tokens[0] in draft.quoted
                or (is_name and words[0] != "i")
                or draft.task_words.issuperset(words)
                or _is_literal(words[0], " ".join(sentence.words), draft)
            )
            if not excused and (key := " ".join(words).removesuffix("s")) not in told:
                told.add(key)
                yield draft.note("register", tokens, message, suggestions)


def _is_literal(word: str, sentence: str, draft: Draft) -> bool:
    signs = _LITERAL_NEAR.get(word) or _LITERAL_NEAR.get(word.removesuffix("s"))
    near = draft.essay.text if word.startswith("kid") else sentence
    return bool(signs and re.search(rf"(?i)\b(?:{signs})\b", near))


def _contractions(draft: Draft) -> Iterator[Note]:
    found = [
        (token, short)
        for sentence, _ in draft.body
        # "Don't you agree?" has no full form in the same order.
        if sentence.words[-1] != "?"
        for token in sentence.tokens
        if "'" in token.text
        and (short := _CONTRACTION.fullmatch(token.text))
        and token not in draft.quoted
        and token.text.lower() != "ain't"
    ]
    if len(found) >= _FEWEST_CONTRACTIONS:
        token, short = found[0]
        full = _IRREGULAR.get(token.text.lower(), f"{short[1]} {_FULL_FORMS[short[2].lower()]}")
        yield draft.note("register", [token], "short_forms", [in_case_of(token.text, full)])
