"""Discourse connectives in four classes (Yannakoudakis & Briscoe 2012, section 4.1.2)."""

from collections.abc import Mapping, Sequence

from draftmark_analysis.encoders.reader import Parse

CLASSES = ("addition", "comparison", "contrast", "conclusion")


def connective_counts(parses: Sequence[Parse], classes: Mapping[str, str]) -> dict[str, float]:
    """`classes` gives each connective's class. The longest match wins: "so that" is not "so"."""
    counts = dict.fromkeys(CLASSES, 0.0)
    longest = max(phrase.count(" ") for phrase in classes) + 1
    for parse in parses:
        words = [node.word.lower() for node in parse.nodes]
        place = 0
        while place < len(words):
            phrases = (" ".join(words[place : place + size]) for size in range(longest, 0, -1))
            found = next((phrase for phrase in phrases if phrase in classes), "")
            if found:
                counts[classes[found]] += 1
            place += found.count(" ") + 1
    return {f"connectives_{name}": count for name, count in counts.items()}
