"""Fills in a rule's template, and turns the result into an edit to the sentence's tokens."""

from collections.abc import Mapping, Sequence

from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_error_detector.grammar.forms import finite, inflect, slots_of
from draftmark_error_detector.grammar.patterns import CLOSE, OPEN, Capture
from draftmark_error_detector.grammar.words import Word
from draftmark_error_detector.proposing.sounds import article_before

_SLOT_OF_TAG = {"VBD": "past", "VBN": "participle", "VBG": "gerund", "VBZ": "third", "VB": "base"}
_NEGATED = {"can": "can't", "will": "won't", "am": "am not", "may": "may not", "shall": "shall not"}
_TAKE_NOT = frozenset({
    "is", "are", "was", "were", "do", "does", "did", "has", "have", "had", "could", "would",
    "should", "must", "might", "need", "ca", "wo", "sha", "ai",
})  # fmt: skip


class Rewriter:
    def __init__(
        self, words: Sequence[Word], captures: Mapping[str, Capture], lexicon: Lexicon
    ) -> None:
        self._words, self._captures, self._lexicon = words, captures, lexicon
        self._is_about_the_past = any("@past_time" in word.features for word in words)

    def tokens(self, template: str) -> tuple[str, ...] | None:
        """The whole sentence, or None if a word lacks the form that the template asks for."""
        start, end = self._captures[OPEN].start, self._captures[CLOSE].start
        filled = [self._fill(part) for part in template.split()]
        if None in filled:
            return None
        new = [word for part in filled for word in (part or "").split()]
        tokens: list[str] = []
        for word in self._words[1:start]:
            _append(tokens, word.text, word.is_clitic)
        opens = not any(token[0].isalnum() for token in tokens)
        first_new = len(tokens)
        if new[:2] == ["can", "not"]:
            new[:2] = ["cannot"]
        for text in new:
            _append(tokens, text, text in ("n't", "'s"))
        for place, word in enumerate(self._words[end:-1], end):
            if place == end and word.is_clitic and word.tag != "POS":
                _append(tokens, word.full, word.full == "n't")
            else:
                _append(tokens, self._lowered(place) if place == end else word.text, word.is_clitic)
        last_new = min(first_new + len(new), len(tokens) - 1)
        for place in range(max(0, first_new - 1), last_new + 1):
            if place + 1 < len(tokens) and tokens[place] in ("a", "an", "A", "An"):
                article = article_before(tokens[place + 1].lower()) or tokens[place]
                tokens[place] = tokens[place][0] + article[1:]
            capital = opens and self._words[start].text[:1].isupper() and place == first_new
            if capital or (place >= first_new and tokens[place - 1] == "." and "." in new):
                tokens[place] = tokens[place][0].upper() + tokens[place][1:]
            if tokens[place] == "i" and ";" in new:
                tokens[place] = "I"
        return tuple(tokens)

    def _fill(self, part: str) -> str | None:
        if part[0] != "{":
            return part
        source, _, form = part[1:-1].partition(":")
        capture = self._captures.get(source)
        if capture is None:
            return self._inflected(source, form)
        texts: list[str | None] = [self._lowered(at) for at in range(capture.start, capture.end)]
        if texts and self._words[capture.start].is_clitic:
            texts[0] = self._words[capture.start].full
        if form and texts:
            head = self._words[capture.head].full
            inflected = self._inflected(head, form)
            if inflected != head:
                texts[capture.head - capture.start] = inflected
        return None if None in texts else " ".join(map(str, texts))

    def _inflected(self, word: str, form: str) -> str | None:
        if form in self._captures:
            form = self._form_of(self._captures[form])
            if form == "present" and self._is_about_the_past:
                form = "past"
        if form not in ("present", "past", "third"):
            return inflect(word, form, self._lexicon)
        subject = self._captures.get("s")
        person = "singular" if form == "third" else "plural"
        for name in ("first", "singular", "plural"):
            if subject and f".{name}_subject" in subject.features:
                person = name
        return finite(word, person, self._lexicon, past=form == "past")

    def _form_of(self, capture: Capture) -> str:
        """The tagger decides only among the forms that the dictionary allows."""
        word = self._words[capture.head]
        slots = slots_of(word.full, self._lexicon)
        slot = _SLOT_OF_TAG.get(word.tag, "present")
        if slot == "base" and "s" in self._captures:
            return "present"
        if slot in slots or (slot == "present" and "base" in slots):
            return slot
        return next((one for one in _SLOT_OF_TAG.values() if one in slots), "present")

    def _lowered(self, place: int) -> str:
        """A word as it is written away from the start of a sentence."""
        word = self._words[place]
        opens = (
            "START" in self._words[place - 1].features
            and "," not in self._words[place - 1].features
        )
        if opens and word.text.istitle() and not word.tag.startswith("NNP"):
            return self._lexicon.usual_case(word.text)
        return word.full if word.text.lower() in ("ca", "wo", "sha") else word.text


def _append(tokens: list[str], text: str, is_clitic: bool) -> None:
    if not (is_clitic and tokens):
        tokens.append(text)
    elif text == "n't" and tokens[-1].lower() in _NEGATED:
        negated = _NEGATED[tokens[-1].lower()]
        tokens[-1:] = (tokens[-1][0] + negated[1:]).split()
    elif text == "n't" and tokens[-1].lower() not in _TAKE_NOT:
        tokens.append("not")
    else:
        tokens[-1] += text
