"""Words into the sub-word pieces that an encoder reads."""

import json
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer

# With WINDOW words at a time, this keeps every input inside an encoder's 512 positions.
_MOST_PIECES_A_WORD = 6
_MOST_LETTERS_A_WORD = 40
WINDOW = 80


class Pieces:
    def __init__(self, path: Path) -> None:
        unpadded = json.dumps(json.loads(path.read_bytes()) | {"padding": None})
        tokenizer: Any = Tokenizer.from_str(unpadded)
        # From tokenizers 1.0, only a compiled tokenizer encodes.
        self._tokenizer = tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
        self._opening, self._closing = self._tokenizer.encode("").ids
        self.of_word = lru_cache(maxsize=50_000)(self._of_word)

    def _of_word(self, word: str, spaced: bool) -> list[int]:
        text = " " * spaced + word
        ids: list[int] = self._tokenizer.encode(text, add_special_tokens=False).ids
        return ids[:_MOST_PIECES_A_WORD] or [self._closing]

    def encode(self, words: Sequence[str]) -> tuple[list[int], list[int]]:
        """The piece ids, and the position of the opening marker, each word and the closing marker.

        Spacing is made regular, so that a writer's habits with spaces change nothing.
        """
        ids, firsts = [self._opening], [0]
        previous = ""
        for word in words:
            firsts.append(len(ids))
            spaced = previous not in ("-", "(") and word[0] not in ".,;:!?)'-%"
            ids += self.of_word(word[:_MOST_LETTERS_A_WORD], spaced)
            previous = word
        return [*ids, self._closing], [*firsts, len(ids)]


def letter_cases(words: Sequence[str], firsts: Sequence[int]) -> list[int]:
    """For each piece, whether its word is lower case (0), Capitalised (1) or UPPER CASE (2)."""
    cases = [0]
    for word, start, end in zip(words, firsts[1:], firsts[2:], strict=False):
        cases += [2 if len(word) > 1 and word.isupper() else int(word[0].isupper())] * (end - start)
    return [*cases, 0]
