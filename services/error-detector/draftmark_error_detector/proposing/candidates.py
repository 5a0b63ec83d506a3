"""Two passes over a sentence. The second checks the first one's edits and finds what they hid."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from draftmark_analysis.encoders.editor import Review
from draftmark_analysis.encoders.reader import Parse
from draftmark_error_detector.edits import Edit, applied, difference
from draftmark_error_detector.proposing.proposals import WORTH_TRYING, Evidence, Proposer

# A rival is offered as an alternative if it is this strong beside the best.
_WORTH_OFFERING = 0.45
_FARTHEST_LINK = 3
_BOUND_TO_HEAD = frozenset({"det", "aux", "aux:pass", "cop", "nsubj", "nsubj:pass", "expl"})


@dataclass(frozen=True)
class Step:
    """One proposal. `wrong` is the editor's error probability at the place where it applies."""

    evidence: Evidence
    wrong: float
    rival: float
    second_pass: bool = False


@dataclass(frozen=True)
class Candidate:
    """A correction that is shown whole or not at all."""

    edit: Edit
    steps: tuple[Step, ...]
    # The first-pass edits that it is made of.
    parts: tuple[Edit, ...] = ()
    alternatives: tuple[Edit, ...] = ()
    # The error probabilities left in and beside it after the first pass; -1 if not known.
    left_inside: float = -1
    left_beside: float = -1

    @property
    def source(self) -> str:
        return self.steps[0].evidence.source

    @property
    def strength(self) -> float:
        return min(step.evidence.strength for step in self.steps)

    @property
    def is_of_spelling(self) -> bool:
        return all(step.evidence.speller or step.evidence.word_rule for step in self.steps)


@dataclass
class Passes:
    first: Review
    second: Review
    candidates: list[Candidate] = field(default_factory=list)
    # Fixes of one word each, for a place where the selector shows nothing.
    fallbacks: list[Candidate] = field(default_factory=list)


@dataclass(frozen=True)
class FirstPass:
    review: Review
    tried: list[Candidate]
    fallbacks: list[Candidate]

    @property
    def mended(self) -> tuple[str, ...]:
        """The sentence that the second pass reads."""
        return applied(self.review.words, (candidate.edit for candidate in self.tried))


def first_pass(
    review: Review, parse: Parse, proposer: Proposer, known: frozenset[str]
) -> FirstPass:
    proposed = proposer.propose(review, known, parse)
    sure = {edit: evidence for edit, evidence in proposed.items() if evidence.is_sure}
    ruled = [edit for edit, evidence in sure.items() if evidence.word_rule]
    sure = {e: sure[e] for e in sure if e in ruled or not any(map(e.clashes, ruled))}
    return FirstPass(
        review,
        _best(review, proposed, second_pass=False),
        _best(review, sure, second_pass=False, least=0),
    )


def second_pass(
    first: FirstPass, second: Review, parse: Parse, proposer: Proposer, known: frozenset[str]
) -> Passes:
    """`second` is the review of `first.mended`."""
    words, tried = first.review.words, first.tried
    passes = Passes(first.review, second, fallbacks=first.fallbacks)
    if not tried:
        return passes
    edits = [candidate.edit for candidate in tried]
    groups = _linked(tried, words, parse)
    landed = []
    for group in groups:
        start, end = group[0].edit.start, group[-1].edit.end
        shift = sum(edit.growth for edit in edits[: edits.index(group[0].edit)])
        growth = sum(candidate.edit.growth for candidate in group)
        there = Edit(start + shift, end + shift + growth, ())
        landed.append(there)
        inside = second.wrong[there.start : max(there.end, there.start + 1)]
        passes.candidates.append(
            Candidate(
                Edit(start, end, second.words[there.start : there.end]),
                tuple(candidate.steps[0] for candidate in group),
                tuple(candidate.edit for candidate in group),
                group[0].alternatives if len(group) == 1 else (),
                float(inside.max()),
                float(second.wrong[max(0, there.start - 1) : there.end + 2].max()),
            )
        )
    earlier = list(zip(passes.candidates, landed, strict=True))
    for later in _best(second, proposer.propose(second, known), second_pass=True):
        if candidate := _traced_back(later, earlier, words, second.words):
            passes.candidates.append(candidate)
    return passes


def _best(
    review: Review,
    proposals: dict[Edit, Evidence],
    *,
    second_pass: bool,
    least: float = WORTH_TRYING,
) -> list[Candidate]:
    """The strongest proposals that do not clash, in order, each with the rivals for its place."""
    ranked = sorted(proposals, key=lambda edit: -proposals[edit].strength)
    chosen: list[Candidate] = []
    for edit in ranked:
        if proposals[edit].strength < least:
            break
        if any(edit.clashes(candidate.edit) for candidate in chosen):
            continue
        rivals = [other for other in ranked if other != edit and other.clashes(edit)]
        wrong = float(review.wrong[edit.start : max(edit.end, edit.start + 1)].max())
        rival = proposals[rivals[0]].strength if rivals else 0.0
        close = _WORTH_OFFERING * proposals[edit].strength
        offered = tuple(other for other in rivals if proposals[other].strength >= close)
        step = Step(proposals[edit], wrong, rival, second_pass)
        chosen.append(Candidate(edit, (step,), (edit,), offered))
    return sorted(chosen, key=lambda candidate: candidate.edit)


def _linked(
    tried: Sequence[Candidate], words: Sequence[str], parse: Parse
) -> list[list[Candidate]]:
    groups = [[tried[0]]]
    for candidate in tried[1:]:
        if _work_together(groups[-1][-1], candidate, words, parse):
            groups[-1].append(candidate)
        else:
            groups.append([candidate])
    return groups


def _work_together(left: Candidate, right: Candidate, words: Sequence[str], parse: Parse) -> bool:
    if _stands_alone(left, words) or _stands_alone(right, words):
        return False
    first, second = left.edit, right.edit
    if first.touches(second):
        return _is_about_marks(first, words) == _is_about_marks(second, words)
    if second.start - first.end > _FARTHEST_LINK:
        return False
    if _is_a_move(first, second, words) or _is_a_move(second, first, words):
        return True
    if first.start == first.end or second.start == second.end:
        return False
    if _only_adds_apostrophe(first, words) or _only_adds_apostrophe(second, words):
        return False
    one, other = parse.node_of(first.start), parse.node_of(second.start)
    return any(
        parse.nodes[dependant].relation in _BOUND_TO_HEAD
        and (
            parse.nodes[dependant].head == head
            or (
                parse.nodes[head].relation in _BOUND_TO_HEAD - {"det"}
                and parse.nodes[dependant].relation != "det"
                and parse.nodes[dependant].head == parse.nodes[head].head
            )
        )
        for dependant, head in ((one, other), (other, one))
    )


def _only_adds_apostrophe(edit: Edit, words: Sequence[str]) -> bool:
    return tuple(word.replace("'", "") for word in edit.words) == tuple(
        words[edit.start : edit.end]
    )


def _is_a_move(deletion: Edit, insertion: Edit, words: Sequence[str]) -> bool:
    taken = words[deletion.start : deletion.end]
    return not deletion.words and tuple(taken) == insertion.words and taken[0].isalpha()


def _stands_alone(candidate: Candidate, words: Sequence[str]) -> bool:
    """Spelling and capitals are right or wrong whatever happens beside them."""
    edit, evidence = candidate.edit, candidate.steps[0].evidence
    recased = " ".join(words[edit.start : edit.end]).lower() == " ".join(edit.words).lower()
    return recased or (evidence.speller > 0 and evidence.source == "speller")


def _is_about_marks(edit: Edit, words: Sequence[str]) -> bool:
    core = difference(words[edit.start : edit.end], edit.words, ignore_case=True)
    changed = (*words[edit.start + core.start : edit.start + core.end], *core.words)
    return all(word in (",", ".", ";", ":", "?", "!") for word in changed)


def _traced_back(
    later: Candidate,
    earlier: Sequence[tuple[Candidate, Edit]],
    words: Sequence[str],
    mended: Sequence[str],
) -> Candidate | None:
    """A second-pass edit in terms of the original words, with the edits that it builds on."""
    edit = later.edit
    built_on = [
        (candidate, there)
        for candidate, there in earlier
        if edit.clashes(there)
        or (
            edit.touches(there)
            and not _stands_alone(candidate, words)
            and not _stands_alone(later, mended)
            and _is_about_marks(edit, mended) == _is_about_marks(candidate.edit, words)
        )
    ]
    start = min([edit.start, *(there.start for _, there in built_on)])
    end = max([edit.end, *(there.end for _, there in built_on)])
    shift = sum(
        candidate.edit.growth
        for candidate, there in earlier
        if there.end <= start and (candidate, there) not in built_on
    )
    growth = sum(candidate.edit.growth for candidate, _ in built_on)
    new = (*mended[start : edit.start], *edit.words, *mended[edit.end : end])
    whole = difference(words, applied(words, [Edit(start - shift, end - shift - growth, new)]))
    if whole.start == whole.end and not whole.words:
        return None
    steps = (*(step for candidate, _ in built_on for step in candidate.steps), *later.steps)
    return Candidate(
        whole, steps, tuple(part for candidate, _ in built_on for part in candidate.parts)
    )
