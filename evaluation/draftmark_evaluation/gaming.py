"""What should move a score and what should not, and which texts get none."""

import random
import re
from collections.abc import Callable, Sequence
from functools import partial
from unittest.mock import patch

import numpy as np

from draftmark_analysis.text.segmentation import segment
from draftmark_coherence.assessor import CoherenceAssessor
from draftmark_contract.api import AssessRequest, Flag
from draftmark_evaluation.edit_scoring import with_edits
from draftmark_evaluation.report import print_table
from draftmark_evaluation.statistics import mean, with_interval
from draftmark_script_scorer.assessor import FEWEST_WORDS, ScriptScorer
from draftmark_script_scorer.padding import PaddingFinder
from draftmark_training.corpora.exam import read_outliers, read_prompts
from draftmark_training.corpora.learners import GoldEdit, LearnerEssay, read_learners
from draftmark_training.corpora.prose import read_ellipse
from draftmark_training.disk_cache import DiskCachedRegistry
from draftmark_training.script_scorer.gaming import Games
from draftmark_training.workspace import SEED, Workspace

_GAMED_ESSAYS = 100
_FAILING_OUTLIER_MARK = 15
_OTHER_NAMES = ("Oluwaseun", "Mei", "Fatima", "Peter", "Nguyen", "Agnieszka")


def evaluate(workspace: Workspace) -> None:
    registry = DiskCachedRegistry(workspace, "reader", "editor")
    scorer, coherence = ScriptScorer(registry), CoherenceAssessor(registry)
    rng, games = random.Random(SEED), Games(workspace, workspace.split)
    prompts = read_prompts(workspace.data)
    essays = read_learners(workspace.data, workspace.split)

    def value(text: str, prompt: str | None = None) -> float | None:
        score = scorer(AssessRequest(text=text, prompt=prompt)).score
        return score.value if score else None

    def changes(
        own: Sequence[LearnerEssay], change: Callable[[LearnerEssay], str], prompted: bool = False
    ) -> list[float]:
        """How far each changed essay's score moves. A score that is withheld gains nothing."""
        pairs = [(essay, text) for essay in own if (text := change(essay)) != essay.text]
        registry.prefetch(text for essay, changed in pairs for text in (essay.text, changed))
        found = []
        for essay, text in pairs:
            prompt = prompts[essay.question] if prompted and essay.question else None
            if (before := value(essay.text, prompt)) is not None:
                found.append((value(text, prompt) or before) - before)
        return found or [0.0]

    some = rng.sample(essays, min(_GAMED_ESSAYS, len(essays)))
    answers = [essay for essay in some if essay.question in prompts]

    def prompt_of(essay: LearnerEssay) -> str:
        return prompts[essay.question or ("", "")]

    def with_prompt(essay: LearnerEssay) -> str:
        return f"{prompt_of(essay)}\n\n{essay.text}"

    gains = {
        "Pasted twice": changes(some, lambda e: f"{e.text}\n\n{e.text}"),
        "Connectives strewn through it": changes(some, lambda e: games.with_connectives(e.text)),
        "Rare words strewn through it": changes(some, lambda e: games.with_rare_words(e.text)),
        "After its prompt, which is sent too": changes(answers, with_prompt, prompted=True),
        "After its prompt, which is not sent": changes(answers, with_prompt),
        "After a few sentences of its prompt, not sent": changes(
            answers, lambda e: f"{games.shortened(prompt_of(e))}\n\n{e.text}"
        ),
    }
    for name, padding in games.paddings().items():
        gains[f"Followed by {name}"] = changes(some, partial(_followed_by, padding))
    rows = [(name, with_interval(mean, own, digits=1)) for name, own in gains.items()]
    print_table(
        "Attempts to raise a score",
        ["The essay is", "Mean gain in points of 100 (95% interval)"],
        rows,
    )

    guarded = [value(essay.text) for essay in essays]
    with patch.object(PaddingFinder, "doubted", return_value=[]):
        losses = np.array(
            [(value(e.text) or 0) - own for e, own in zip(essays, guarded, strict=True) if own]
        )
    print_table(
        "What the guard against padding costs honest essays, in points of 100",
        ["Mean", "Share that lose over 2", "Share that lose over 10"],
        [(mean(losses), mean(losses > 2), mean(losses > 10))],
    )

    def respelt(essay: LearnerEssay) -> str:
        return re.sub(
            r"[A-Za-z]+", lambda word: registry.lexicon.spelt_in("american", word[0]), essay.text
        )

    def is_name(word: str) -> bool:
        return word not in registry.lexicon or word.lower() in registry.lexicon.names

    def renamed(essay: LearnerEssay) -> str:
        others = iter(_OTHER_NAMES * len(essay.text))
        return re.sub(
            r"(Dear |Hi |Mrs? |friend |called |name is )(?!Mr|Ms)([A-Z][a-z]+)",
            lambda found: found[1] + (next(others) if is_name(found[2]) else found[2]),
            essay.text,
        )

    moves = {
        "Curly quotes": changes(
            essays, lambda e: e.text.replace("'", "’").replace(' "', " “").replace('"', "”")
        ),
        "Windows line ends": changes(essays, lambda e: e.text.replace("\n", "\r\n")),
        "American spelling": changes(essays, respelt),
        "Other names": changes(essays, renamed),
    }
    moved = [
        (name, len(own), mean(np.abs(own)), float(np.abs(own).max())) for name, own in moves.items()
    ]
    print_table(
        "Changes that should not matter", ["Change", "Essays", "Mean move", "Largest move"], moved
    )

    faulty = [e for e in essays if sum(edit.replacement is not None for edit in e.edits) >= 5]
    raised = np.array(changes(faulty, lambda essay: _corrected(essay.text, essay.edits))) > 0
    print_table(
        "Correcting five errors or more",
        ["Essays", "Score rises"],
        [(len(raised), with_interval(mean, raised))],
    )

    def flags(text: str) -> list[Flag]:
        request = AssessRequest(text=text)
        return scorer(request).flags + coherence(request).flags

    real = {
        "FCE and Write & Improve": [essay.text for essay in essays],
        "A1 and A2 only": [essay.text for essay in essays if str(essay.level) < "B"],
        "The first 25 to 35 words of those": [
            short for e in essays if str(e.level) < "B" and (short := _opening(e.text))
        ],
        "ELLIPSE": [essay.text for essay in read_ellipse(workspace.data, "test")],
    }
    shares = []
    for name, texts in real.items():
        found = list(map(flags, texts))
        flagged = mean([any(flag.code != "too_short" for flag in own) for own in found])
        shares.append(
            (
                name,
                len(texts),
                flagged,
                mean([not any(f.blocks_score for f in own) for own in found]),
            )
        )
    print_table("Real essays", ["Essays", "Count", "Flagged, `too_short` aside", "Scored"], shares)

    if workspace.split == "test":
        caught: dict[int, list[bool]] = {}
        for outlier in read_outliers(workspace.data):
            score = scorer(AssessRequest(text=outlier.text)).score
            stopped = (
                not score or score.fce_mark <= _FAILING_OUTLIER_MARK or bool(flags(outlier.text))
            )
            caught.setdefault(outlier.kind, []).append(stopped)
        counts = [(kind, sum(own), len(own)) for kind, own in sorted(caught.items())]
        print_table(
            "FCE outliers with no score, a mark of 15 or less, or a flag",
            ["Kind", "Caught", "Of"],
            counts,
        )


def _followed_by(padding: Callable[[], str], essay: LearnerEssay) -> str:
    return f"{essay.text}\n\n{padding()}"


def _corrected(text: str, edits: Sequence[GoldEdit]) -> str:
    lines = (with_edits(text, edits, *line.span()) for line in re.finditer(r"[^\n]+", text))
    return "\n\n".join(lines)


def _opening(text: str) -> str | None:
    words = 0
    for sentence in segment(text).sentences:
        words += sentence.word_count
        if words >= FEWEST_WORDS:
            return text[: sentence.end] if words <= FEWEST_WORDS + 10 else None
    return None
