"""Today's words, from wordfreq. It also lists common misspellings, which are sifted out."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA
from wordfreq import freq_to_zipf, get_frequency_dict

from draftmark_analysis.model_folder import ModelFolder
from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_analysis.text.word_lists import SENTENCE_OPENERS
from draftmark_training.corpora.learners import LearnerEssay, read_learners
from draftmark_training.corpora.prose import read_misspellings
from draftmark_training.publishing import publish
from draftmark_training.workspace import Workspace

# Frequencies are on the Zipf scale: 3 is once in a million words, and 2 once in ten million.
_LEAST_ZIPF = 1.95
_LEAST_ZIPF_OF_A_FORM = 1.5  # of a word that is already accepted
_ESTABLISHED = 2.7
_COMMON = 4.3
_COMMON_COUNT = 100  # in the background
_MISSPELLING_GAP = 1.0  # a misspelling is at least this much rarer than its word
_SHORT, _LONG = 4, 6  # letters
_BATCH = 2000
_WORD = re.compile(r"(?=.*[aeiouy])(?!.*(.)\1\1)[a-z]{4,}")


def train(workspace: Workspace) -> None:
    lexicon = Lexicon.load(ModelFolder(workspace.models, "lexicon"))
    zipf = {word: freq_to_zipf(share) for word, share in get_frequency_dict("en").items()}
    misspelt = _misspellings(read_learners(workspace.data, "train"), lexicon)
    misspelt.update(typed for typed, _ in read_misspellings(workspace.data))
    words = newer_words(lexicon, zipf, frozenset(misspelt))
    held_out = _misspellings(read_learners(workspace.data, "dev"), lexicon)
    publish(
        workspace.models,
        "supplement",
        {"words.json": sorted(words)},
        data=["wordfreq", "fce-edits", "write-and-improve", "spelling"],
        hyperparameters={"least_zipf": _LEAST_ZIPF, "misspelling_gap": _MISSPELLING_GAP},
        figures={
            "words": len(words),
            "misspellings_on_dev": held_out.total(),
            "misspellings_accepted_on_dev": sum(held_out[word] for word in words),
        },
    )


def newer_words(lexicon: Lexicon, zipf: Mapping[str, float], misspelt: frozenset[str]) -> set[str]:
    def is_new(word: str, least: float) -> bool:
        return zipf.get(word, 0) >= least and word not in lexicon and bool(_WORD.fullmatch(word))

    candidates = [
        word
        for word in zipf
        if is_new(word, _ESTABLISHED if len(word) <= _SHORT else _LEAST_ZIPF)
        and word not in misspelt
        and not _is_malformed(word, lexicon, zipf)
    ]
    words = set(candidates) - set(_near_commoner_words(candidates, lexicon, zipf))
    # An agent noun, such as influencer, is always close to its verb.
    gerunds = {lexicon.inflect(word, "gerund") or "" for word in lexicon.counts}
    agents = (gerund.removesuffix("ing") + "er" for gerund in gerunds)
    words |= {word for word in agents if is_new(word, _ESTABLISHED) and word + "s" in zipf}
    forms = (form for word in words if zipf[word] >= _ESTABLISHED for form in _forms(word))
    words |= {form for form in forms if is_new(form, _LEAST_ZIPF_OF_A_FORM)}
    # Teachers add the accent to "cafe", but both spellings are right.
    plain = (_without_accents(word) for word in lexicon.counts if word not in lexicon.names)
    return (words - misspelt) | {word for word in plain if is_new(word, _LEAST_ZIPF)}


def _misspellings(essays: Sequence[LearnerEssay], lexicon: Lexicon) -> Counter[str]:
    """The unknown words that annotators changed, by more than a capital or the hyphen of e-book."""
    found: Counter[str] = Counter()
    for essay in essays:
        for start, end, replacement in essay.edits:
            typed, meant = essay.text[start:end].lower(), (replacement or "").lower()
            same = _without_accents(re.sub("^e-", "e", meant)) == typed
            if typed.isalpha() and meant and not same and typed not in lexicon:
                found[typed] += 1
    return found


def _without_accents(word: str) -> str:
    return unicodedata.normalize("NFKD", word).encode("ascii", "ignore").decode()


def _is_malformed(word: str, lexicon: Lexicon, zipf: Mapping[str, float]) -> bool:
    """A lost apostrophe or space (theyre, everytime), or a wrong ending (teached, advices)."""
    for cut in range(1, len(word)):
        left, right = word[:cut], word[cut:]
        if right != "s" and f"{left}'{right}" in lexicon.counts:
            return True
        is_phrase = left in SENTENCE_OPENERS or right in SENTENCE_OPENERS
        if is_phrase and min(zipf.get(left, 0), zipf.get(right, 0)) > _COMMON:
            return True
    return _has_wrong_ending(word, lexicon)


def _has_wrong_ending(word: str, lexicon: Lexicon) -> bool:
    """The dictionary has every right form of a common word."""
    stems = {
        word.removesuffix(ending) for ending in ("s", "es", "d", "ed", "ing", "er", "est", "ly")
    }
    return any(lexicon.counts.get(stem, 0) >= _COMMON_COUNT for stem in stems)


def _near_commoner_words(
    words: Sequence[str], lexicon: Lexicon, zipf: Mapping[str, float]
) -> Iterator[str]:
    """Those that are a slip from a far commoner word, or two slips if they are long."""
    known = [word for word in lexicon.counts if zipf.get(word, 0) >= _LEAST_ZIPF + _MISSPELLING_GAP]
    for start in range(0, len(words), _BATCH):
        batch = words[start : start + _BATCH]
        distances = process.cdist(batch, known, scorer=OSA.distance, score_cutoff=2, dtype=np.uint8)
        for word, row in zip(batch, distances, strict=True):
            for place in np.flatnonzero(row <= (2 if len(word) >= _LONG else 1)):
                other, slips = known[place], int(row[place])
                # Few misspellings have a wrong first letter, and many new words do: ebook, vlog.
                is_coined = (
                    word[0] != other[0] and len(word) >= len(other) and zipf[word] >= _ESTABLISHED
                )
                is_close = slips == 1 or (word[0] == other[0] and zipf[word] < _ESTABLISHED)
                is_rarer = zipf[other] - zipf[word] >= _MISSPELLING_GAP * (1 + slips) / 2
                if is_close and is_rarer and not is_coined:
                    yield word
                    break


def _forms(word: str) -> Iterator[str]:
    yield word + "s"
    for stem in (word.removesuffix("e"), word + word[-1]):
        yield from (stem + ending for ending in ("ed", "ing", "er", "ers"))
