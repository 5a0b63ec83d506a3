"""A text together with what its task calls for: all that the sources of notes look at."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from draftmark_analysis.encoders.reader import Parse
from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_analysis.text.essay import Essay, Sentence, Token
from draftmark_coherence.task.register import Genre
from draftmark_contract.api import Note, NoteKind, Register
from draftmark_contract.levels import Level
from draftmark_contract.messages import say

_LONGEST_QUOTATION = 400  # characters
_QUOTED_WORDS = 5


@dataclass(frozen=True)
class Draft:
    essay: Essay
    parses: Sequence[Parse]
    lexicon: Lexicon
    register: Register | None = None
    genre: Genre | None = None
    task_words: frozenset[str] = frozenset()  # in lower case
    target_level: Level | None = None

    @cached_property
    def body(self) -> list[tuple[Sentence, Parse]]:
        pairs = zip(self.essay.sentences, self.parses, strict=True)
        return [(sentence, parse) for sentence, parse in pairs if sentence.is_body]

    @cached_property
    def quoted(self) -> set[Token]:
        """Words between quotation marks are someone else's."""
        quoted: set[Token] = set()
        inside: list[Token] = []
        for token in (token for sentence in self.essay.sentences for token in sentence.tokens):
            if inside and token.start - inside[0].start > _LONGEST_QUOTATION:
                inside = []
            if inside and token.text == inside[0].text:
                quoted.update(inside)
                inside = []
            elif inside or (token.text in ('"', "'") and self._opens(token)):
                inside.append(token)
        return quoted

    def _opens(self, mark: Token) -> bool:
        return not self.essay.text[max(0, mark.start - 1) : mark.start].isalnum()

    def note(
        self,
        kind: NoteKind,
        tokens: Sequence[Token],
        message: str,
        suggestions: Sequence[str] = (),
        **args: str,
    ) -> Note:
        """The message quotes the tokens as `words`, or only the first few of many."""
        start, end = tokens[0].start, tokens[-1].end
        shown = tokens if len(tokens) <= 2 * _QUOTED_WORDS else tokens[:_QUOTED_WORDS]
        words = " ".join(self.essay.text[start : shown[-1].end].split()).rstrip(",")
        return Note(
            kind=kind,
            start=start,
            end=end,
            text=self.essay.text[start:end],
            suggestions=list(suggestions),
            **say(f"note.{message}", words=words + "…" * (shown is not tokens), **args),
        )
