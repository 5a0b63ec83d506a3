"""The editor: what is wrong with a sentence, and what might mend it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from draftmark_analysis.edit_tags import KEEP, REPLACE, UNLISTED, editor_view
from draftmark_analysis.lexicon import Lexicon
from draftmark_analysis.model_folder import ModelFolder
from draftmark_analysis.pieces import WINDOW, Pieces
from draftmark_analysis.sentence_cache import SentenceCache

INSERT = "insert"
# Options less likely than this are not worth keeping.
LEAST_ODDS = 0.03
# Words read on each side of a window only as context, so that a cut is never taken for an error.
_MARGIN = 8


class Option(NamedTuple):
    """A tag for the word at `place`, or a phrase to put in its stead or before it."""

    place: int
    tag: str
    phrase: str
    odds: float


@dataclass(frozen=True)
class Review:
    """`wrong` has a probability for each word, then one for something missing at the end."""

    words: tuple[str, ...]
    wrong: NDArray[np.float32]
    options: tuple[Option, ...]


class Editor:
    def __init__(self, folder: ModelFolder, lexicon: Lexicon, cache_characters: int) -> None:
        self._session = folder.session("editor.onnx")
        self._pieces = Pieces(folder.path / "tokenizer.json")
        labels = folder.json("labels.json")
        self._tags: list[str] = labels["tags"]
        self._phrases: list[str] = labels["phrases"]
        self._lexicon = lexicon
        self.review = SentenceCache(self._review, cache_characters)

    def _review(self, tokens: Sequence[str]) -> Review:
        words = editor_view(tokens, self._lexicon)
        stride = WINDOW + 1 if len(words) <= WINDOW else WINDOW - 2 * _MARGIN
        wrong = []
        options: list[Option] = []
        for start in range(0, len(words) + 1, stride):
            first = max(0, start - _MARGIN)
            odds, found = self._run(words[first : start + stride + _MARGIN], first)
            wrong.append(odds[start - first :][:stride])
            options += (option for option in found if start <= option.place < start + stride)
        valid = (o for o in options if o.place < len(words) or o.tag == INSERT)
        return Review(words, np.concatenate(wrong), tuple(valid))

    def _run(self, words: Sequence[str], first: int) -> tuple[NDArray[np.float32], list[Option]]:
        ids, firsts = self._pieces.encode(list(map(self._lexicon.in_one_variety, words)))
        feed = {"ids": np.array(ids), "firsts": np.array(firsts)}
        wrong, tags, *phrase_heads = self._session.run(None, feed)
        options = [
            Option(first + place, self._tags[tag], "", float(tags[place, tag]))
            for place, tag in np.argwhere(tags >= LEAST_ODDS).tolist()
            if self._tags[tag] not in (KEEP, REPLACE)
        ]
        for tag, (places, phrases, odds) in (
            (REPLACE, phrase_heads[:3]),
            (INSERT, phrase_heads[3:]),
        ):
            options += (
                Option(first + int(places[row]), tag, phrase, float(odds[row, rank]))
                for row, rank in np.argwhere(odds >= LEAST_ODDS).tolist()
                if (phrase := self._phrases[phrases[row, rank]]) != UNLISTED
            )
        return wrong, options
