"""Collects one essay's findings so that none overlap, and ranks them."""

from collections import Counter
from collections.abc import Iterable
from string import Formatter

from draftmark_contract.api import Finding
from draftmark_contract.categories import CATEGORIES
from draftmark_contract.messages import CATALOGUE, say
from draftmark_error_detector.explaining.case import Explanation
from draftmark_error_detector.rendering import Replacement

# Each earlier finding of the same category counts this much against a finding's priority, so that
# a beginner's first five teach different things.
_REPEAT_DISCOUNT = 0.75


class Findings:
    def __init__(self, text: str, skipped_categories: Iterable[str]) -> None:
        self._text, self._skipped = text, frozenset(skipped_categories)
        self._taken = bytearray(len(text))
        self._found: list[Finding] = []

    def is_free(self, start: int, end: int) -> bool:
        return not any(self._taken[start:end])

    def add(
        self, ways: Iterable[Replacement], why: Explanation, confidence: float, source: str
    ) -> None:
        """Add a finding in the first of `ways` that is still free, if there is one."""
        way = next((way for way in ways if self.is_free(way.start, way.end)), None)
        if way is None:
            return
        self._taken[way.start : way.end] = b"\1" * (way.end - way.start)
        used = (name for _, name, _, _ in Formatter().parse(CATALOGUE[why.message_id]) if name)
        self._found.append(
            Finding(
                start=way.start,
                end=way.end,
                text=self._text[way.start : way.end],
                suggestions=way.suggestions,
                category=why.category,
                hint=CATALOGUE[f"hint.{why.category}"],
                hint_id=f"hint.{why.category}",
                confidence=confidence,
                priority=0,
                source=source,
                lesson=why.lesson,
                **say(why.message_id, **{name: why.args[name] for name in used}),
            )
        )

    def ranked(self) -> list[Finding]:
        """The wanted findings in the order of the text, each with its priority."""
        wanted = [finding for finding in self._found if finding.category not in self._skipped]
        seen: Counter[str] = Counter()
        worth = {}
        for finding in sorted(wanted, key=lambda finding: -finding.confidence):
            discount = _REPEAT_DISCOUNT ** seen[finding.category]
            worth[finding.start] = (
                CATEGORIES[finding.category].weight * finding.confidence * discount
            )
            seen[finding.category] += 1
        for rank, finding in enumerate(sorted(wanted, key=lambda f: (-worth[f.start], f.start)), 1):
            finding.priority = rank
        return sorted(wanted, key=lambda finding: finding.start)
