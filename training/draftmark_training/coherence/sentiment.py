"""Fit a probe of sentiment on sentence vectors, labelled by a list of good and bad words."""

from collections.abc import Sequence

from sklearn.linear_model import LogisticRegression

from draftmark_analysis.registry import ModelRegistry
from draftmark_analysis.text.segmentation import segment
from draftmark_coherence.notes.sentiment import NEGATION, signs_in

# Chosen so that under 1% of the linkers in real training essays get a note.
LIMITS = {"sentiment_with_a_word_above": 0.73, "sentiment_above": 0.86}
_LONGEST = 24  # tokens
_TURNS = frozenset({"but", "however", "although", "if"})


def fit_sentiment(texts: Sequence[str], registry: ModelRegistry) -> LogisticRegression:
    sentences, labels = [], []
    for words in (words for text in texts for words in segment(text).words):
        line, signs = " ".join(words).lower(), signs_in(words)
        denied = bool(NEGATION.search(line))
        plain = len(words) <= _LONGEST and _TURNS.isdisjoint(line.split())
        # "Not good" is bad, but "not bad" is hardly good.
        if plain and (signs == {1} or (signs == {-1} and not denied)):
            sentences.append(words)
            labels.append(signs == {1} and not denied)
    vectors = [parse.vector for parse in registry.reader.parse(sentences)]
    return LogisticRegression(C=10, class_weight="balanced", max_iter=300).fit(vectors, labels)
