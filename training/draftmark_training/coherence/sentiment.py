"""Fit a probe of sentiment on sentence vectors, labelled by a list of good and bad words."""

from collections.abc import Sequence

from sklearn.linear_model import LogisticRegression

from draftmark_analysis.registry import ModelRegistry
from draftmark_analysis.text.segmentation import segment
from draftmark_coherence.notes.sentiment import sentiment_of

_SHORTEST, _LONGEST = 5, 20  # tokens


def fit_sentiment(texts: Sequence[str], registry: ModelRegistry) -> LogisticRegression:
    sentences = dict.fromkeys(words for text in texts for words in segment(text).words)
    vectors, labels = [], []
    for parse in registry.reader.parse([s for s in sentences if _SHORTEST <= len(s) <= _LONGEST]):
        good, bad, _ = sentiment_of(parse, registry.lexicon)
        if bool(good) != bool(bad):
            vectors.append(parse.vector)
            labels.append(bool(good))
    return LogisticRegression(C=10, class_weight="balanced", max_iter=300).fit(vectors, labels)
