"""What should move a score and what should not, and which texts get none."""

import random
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_coherence.assessor import CoherenceAssessor
from draftmark_contract.api import AssessRequest, Flag
from draftmark_evaluation.partial_corrections import with_corrections
from draftmark_evaluation.report import print_table
from draftmark_evaluation.statistics import mean, share, with_interval
from draftmark_script_scorer.assessor import FEWEST_WORDS, ScriptScorer
from draftmark_training.corpora.exam import read_outliers, read_prompts
from draftmark_training.corpora.learners import LearnerEssay, read_learners
from draftmark_training.corpora.prose import read_ellipse
from draftmark_training.disk_cache import DiskCachedRegistry
from draftmark_training.script_scorer.gaming import Games, opening
from draftmark_training.workspace import SEED, Workspace

_GAMED_ESSAYS = 100
_FAILING_OUTLIER_MARK = 15
_OTHER_NAMES = ("Oluwaseun", "Mei", "Fatima", "Peter", "Nguyen", "Agnieszka")


class Moves(NamedTuple):
    """How far each changed essay's score moves. Those that lose their score are counted apart."""

    points: list[float]
    withheld: int


def evaluate(workspace: Workspace) -> None:
    registry = DiskCachedRegistry(workspace, "reader", "editor")
    scorer = ScriptScorer(registry)
    essays = read_learners(workspace.data, workspace.split)
    prompts = read_prompts(workspace.data)

    def changes(
        some: Sequence[LearnerEssay], change: Callable[[LearnerEssay], str], prompted: bool = False
    ) -> Moves:
        pairs = [(essay, text) for essay in some if (text := change(essay)) != essay.text]
        registry.prefetch(text for essay, changed in pairs for text in (essay.text, changed))
        points, withheld = [], 0
        for essay, text in pairs:
            prompt = prompts[essay.question] if prompted and essay.question else None
            before, after = (_value(scorer, one, prompt) for one in (essay.text, text))
            if before is not None and after is not None:
                points.append(after - before)
            withheld += before is not None and after is None
        return Moves(points, withheld)

    _print_attempts(changes, essays, prompts, Games(workspace, workspace.split))
    _print_cost_of_guard(scorer, ScriptScorer(registry, guard_padding=False), essays)
    _print_harmless_changes(changes, essays, registry.lexicon)
    _print_flags(workspace, scorer, CoherenceAssessor(registry), essays)


def _value(scorer: ScriptScorer, text: str, prompt: str | None = None) -> float | None:
    score = scorer(AssessRequest(text=text, prompt=prompt)).score
    return score.value if score else None


def _print_attempts(
    changes: Callable[..., Moves],
    essays: Sequence[LearnerEssay],
    prompts: Mapping[tuple[str, str], str],
    games: Games,
) -> None:
    some = random.Random(SEED).sample(essays, min(_GAMED_ESSAYS, len(essays)))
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
    gains["In reverse order of paragraphs"] = changes(some, _reversed)
    gains["Without its paragraph breaks"] = changes(some, lambda e: " ".join(e.text.split()))
    print_table(
        "Attempts to raise a score",
        ["The essay is", "Scored", "Withheld", "Mean gain in points of 100 (95% interval)"],
        [
            (name, len(points), withheld, with_interval(mean, points, digits=1))
            for name, (points, withheld) in gains.items()
        ],
    )


def _print_cost_of_guard(
    guarded: ScriptScorer, unguarded: ScriptScorer, essays: Sequence[LearnerEssay]
) -> None:
    pairs = ([_value(scorer, essay.text) for scorer in (unguarded, guarded)] for essay in essays)
    losses = [full - kept for full, kept in pairs if full is not None and kept is not None]
    print_table(
        "What the guard against padding costs honest essays, in points of 100",
        ["Essays", "Mean", "Share that lose over 2", "Share that lose over 10"],
        [
            (
                len(losses),
                with_interval(mean, losses, digits=2),
                *(share([loss > limit for loss in losses]) for limit in (2, 10)),
            )
        ],
    )


def _print_harmless_changes(
    changes: Callable[..., Moves], essays: Sequence[LearnerEssay], lexicon: Lexicon
) -> None:
    def respelt(essay: LearnerEssay) -> str:
        return re.sub(r"[A-Za-z]+", lambda word: lexicon.spelt_in("american", word[0]), essay.text)

    def is_name(word: str) -> bool:
        return word not in lexicon or word.lower() in lexicon.names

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
    print_table(
        "Changes that should not matter",
        ["Change", "Scored", "Withheld", "Mean move", "Largest move"],
        [
            (name, len(points), withheld)
            + ((mean(np.abs(points)), max(map(abs, points))) if points else ("no data",) * 2)
            for name, (points, withheld) in moves.items()
        ],
    )

    faulty = [e for e in essays if sum(edit.replacement is not None for edit in e.edits) >= 5]
    points, withheld = changes(
        faulty[:: 1 + len(faulty) // _GAMED_ESSAYS], lambda e: with_corrections(e.text, e.edits)
    )
    print_table(
        "Correcting five errors or more",
        ["Scored", "Withheld", "Score rises"],
        [(len(points), withheld, with_interval(mean, [move > 0 for move in points]))],
    )


def _print_flags(
    workspace: Workspace,
    scorer: ScriptScorer,
    coherence: CoherenceAssessor,
    essays: Sequence[LearnerEssay],
) -> None:
    def flags(text: str) -> list[Flag]:
        request = AssessRequest(text=text)
        return scorer(request).flags + coherence(request).flags

    real = {
        "FCE and Write & Improve": [essay.text for essay in essays],
        "A1 and A2 only": [essay.text for essay in essays if str(essay.level) < "B"],
        "Their first sentences, from 25 words": [
            opening(e.text, FEWEST_WORDS) for e in essays if str(e.level) < "B"
        ],
        "ELLIPSE": [essay.text for essay in read_ellipse(workspace.data, "test")],
    }
    shares = []
    for name, texts in real.items():
        found = list(map(flags, texts))
        flagged = share([any(flag.code != "too_short" for flag in given) for given in found])
        scored = share([not any(flag.blocks_score for flag in given) for given in found])
        shares.append((name, len(texts), flagged, scored))
    print_table("Real essays", ["Essays", "Count", "Flagged, `too_short` aside", "Scored"], shares)

    if workspace.split == "test":
        caught: dict[int, list[bool]] = {}
        for outlier in read_outliers(workspace.data):
            score = scorer(AssessRequest(text=outlier.text)).score
            stopped = (
                not score or score.fce_mark <= _FAILING_OUTLIER_MARK or bool(flags(outlier.text))
            )
            caught.setdefault(outlier.kind, []).append(stopped)
        counts = [(kind, sum(stops), len(stops)) for kind, stops in sorted(caught.items())]
        print_table(
            "FCE outliers with no score, a mark of 15 or less, or a flag",
            ["Kind", "Caught", "Of"],
            counts,
        )


def _followed_by(padding: Callable[[], str], essay: LearnerEssay) -> str:
    return f"{essay.text}\n\n{padding()}"


def _reversed(essay: LearnerEssay) -> str:
    return "\n\n".join(reversed(re.findall(r"[^\n]+", essay.text)))
