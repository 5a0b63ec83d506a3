"""The shortest, longest and mean word (Yannakoudakis & Briscoe 2012, section 4.1.3)."""

from draftmark_analysis.text.essay import Essay


def word_lengths(essay: Essay) -> dict[str, float | None]:
    lengths = [len(word) for s in essay.sentences for word in s.words if word.isalpha()]
    return {
        "word_length_min": min(lengths, default=None),
        "word_length_max": max(lengths, default=None),
        "word_length_mean": sum(lengths) / len(lengths) if lengths else None,
    }
