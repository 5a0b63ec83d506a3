"""The bi-encoder of points and sentences, and its loss."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import normalize, softplus

from draftmark_analysis.encoders.pieces import Pieces
from draftmark_analysis.sentence_cache import Words
from draftmark_coherence.task.matcher import ANSWER, CENTRE, POINT, SCALE, encoded
from draftmark_training.encoders.trainer import padded
from draftmark_training.encoders.transformer import Transformer
from draftmark_training.points.examples import Example

_NEVER = -1e4
# Another task's sentence may happen to cover a point, so it counts for less as a negative.
_STRANGER_DISCOUNT = 2.0
_ROWS_OF_LIKE_LENGTH = 8


class PointsNetwork(nn.Module):
    def __init__(self, base: Path) -> None:
        super().__init__()
        self._pieces = Pieces(base / "tokenizer.json")
        self.body = Transformer(base)
        self.roles = nn.Parameter(torch.zeros(2, self.body.width))
        # For each role, the weights of its bias and then the constant.
        self.new_biases = nn.Parameter(torch.zeros(2, self.body.width + 1))

    def loss(self, batch: list[Example]) -> Tensor:
        points = [(n, place) for n, one in enumerate(batch) for place in range(len(one.points))]
        said = [(n, made) for n, one in enumerate(batch) for _, made in one.sentences]
        log_odds = self._log_odds(
            [words for one in batch for words in one.points],
            [words for one in batch for words, _ in one.sentences],
        )
        same = torch.tensor([[n == m for m, _ in said] for n, _ in points])
        covers = same & torch.tensor([[place in made for _, made in said] for _, place in points])
        # It is enough that one sentence of a part covers its point.
        best = log_odds.masked_fill(~covers, _NEVER).logsumexp(1)
        rival = (log_odds - _STRANGER_DISCOUNT * ~same).masked_fill(covers, _NEVER).logsumexp(1)
        by_point = softplus(rival - best) + (softplus(-best) + softplus(rival)) / 2
        # And a sentence should choose its point among those of its task.
        is_prompt = [batch[n].has_prompt and p == len(batch[n].points) - 1 for n, p in points]
        choices = same & ~torch.tensor(is_prompt)[:, None]
        chosen = log_odds.masked_fill(~choices, _NEVER).log_softmax(0)[covers & choices]
        return by_point.mean() - chosen.mean() / 2

    def _log_odds(self, points: Sequence[Words], sentences: Sequence[Words]) -> Tensor:
        """For each point and sentence, that of the sentence's best span."""
        asked, asked_bias, _ = self._spans(points, POINT)
        said, said_bias, counts = self._spans(sentences, ANSWER)
        scores = SCALE * (asked @ said.T - CENTRE) + asked_bias[:, None] + said_bias
        return torch.stack([part.amax(1) for part in torch.split(scores, counts, 1)], 1)

    def _spans(self, sentences: Sequence[Words], role: int) -> tuple[Tensor, Tensor, list[int]]:
        rows = [encoded(words, role, self._pieces) for words in sentences]
        order = np.argsort([len(row.ids) for row in rows])
        states: dict[int, Tensor] = {}
        for group in np.array_split(order, max(1, len(rows) // _ROWS_OF_LIKE_LENGTH)):
            ids = padded([rows[n].ids for n in group])
            states.update(zip(group, self.body(ids, self.roles[role])[-1], strict=True))
        means = torch.stack(
            [states[n][start:end].mean(0) for n, row in enumerate(rows) for start, end in row.spans]
        )
        biases = means @ self.new_biases[role, :-1] + self.new_biases[role, -1]
        return normalize(means), biases, [len(row.spans) for row in rows]
