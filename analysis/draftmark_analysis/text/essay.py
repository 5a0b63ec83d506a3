"""An essay as spans into its untouched text. Offsets count code points and are half-open."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

BlockKind = Literal[
    "prose", "heading", "list_item", "verse", "letter_head", "greeting", "sign_off", "signature"
]
LeftOutKind = Literal["header", "word_count", "page_number", "references"]


class Token(NamedTuple):
    """A word or a mark. `text` is the normalised form that models see; the span is the original."""

    text: str
    start: int
    end: int

    @property
    def is_word(self) -> bool:
        return self.text[0].isalnum()


class LeftOut(NamedTuple):
    """A stretch of the text that is no part of the answer."""

    kind: LeftOutKind
    start: int
    end: int


@dataclass(frozen=True)
class Sentence:
    tokens: tuple[Token, ...]
    paragraph: int
    block: BlockKind = "prose"

    @property
    def start(self) -> int:
        return self.tokens[0].start

    @property
    def end(self) -> int:
        return self.tokens[-1].end

    @property
    def is_body(self) -> bool:
        """False for headings, and for the lines that frame a letter."""
        return self.block in ("prose", "list_item", "verse")

    @cached_property
    def words(self) -> tuple[str, ...]:
        """The normalised text of every token, marks included."""
        return tuple(token.text for token in self.tokens)

    @cached_property
    def word_count(self) -> int:
        return sum(word[0].isalnum() for word in self.words)


# Compared by identity, so that it is a cheap key for a cache.
@dataclass(frozen=True, eq=False)
class Essay:
    text: str
    sentences: tuple[Sentence, ...]  # of the answer alone
    left_out: tuple[LeftOut, ...] = ()

    @cached_property
    def word_count(self) -> int:
        return sum(sentence.word_count for sentence in self.sentences)

    @property
    def words(self) -> list[tuple[str, ...]]:
        """Those of each sentence."""
        return [sentence.words for sentence in self.sentences]
