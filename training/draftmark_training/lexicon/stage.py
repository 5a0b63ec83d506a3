"""The dictionary, from SCOWL, AGID and VarCon, with counts from the background."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

from draftmark_training.corpora.background import read_background
from draftmark_training.publishing import publish
from draftmark_training.workspace import Workspace

_CLASSES = {"N": "noun", "V": "verb", "A": "adjective"}
_MODALS = {("V", "can"), ("V", "will")}
_NAME_SHARE = 0.97
_VARIETY_TAGS = {"american": {"A"}, "british": {"B", "Z"}}
_VARIANT_TAG = re.compile(r"[ABZ_][.v]?")


def train(workspace: Workspace) -> None:
    folder = workspace.data / "lexicons"
    listed = _word_lists(folder, "-large")
    everyday = {word.lower() for word in _word_lists(folder, "")}
    inside: Counter[str] = Counter()
    anywhere: Counter[str] = Counter()
    for document in read_background(workspace):
        for words in document:
            inside.update(words[1:])
            anywhere[words[0].lower()] += 1
    for word, count in inside.items():
        anywhere[word.lower()] += count
    respellings, variants = _varieties(folder / "agid-varcon/varcon/varcon.txt", listed)
    # The large lists hold oddities that are far more often misspellings, so those must be attested.
    counts = {
        lower: anywhere[lower]
        for lower in sorted({word.lower() for word in listed})
        if lower in everyday or anywhere[lower] or anywhere[variants.get(lower, "")]
    }
    paradigms: dict[str, list[list[str]]] = {name: [] for name in _CLASSES.values()}
    for word_class, forms in _paradigms(folder / "agid-varcon/agid/infl.txt", counts):
        if forms[0] in everyday:
            paradigms[word_class].append(forms)
    lexicon = {
        "counts": counts,
        "names": _names(listed, counts, inside),
        "paradigms": {
            word_class: [" ".join(forms) for forms in sorted(found, key=lambda f: -_use(f, counts))]
            for word_class, found in paradigms.items()
        },
        "respellings": respellings,
        "variants": variants,
    }
    publish(workspace.models, "lexicon", {"lexicon.json": lexicon}, data=["lexicons", "background"])


def _word_lists(folder: Path, size: str) -> set[str]:
    words = {
        word
        for variety in _VARIETY_TAGS
        for word in (folder / "scowl" / f"{variety}-english{size}").read_text("utf-8").split()
    }
    return {word for word in words if word.removesuffix("'s") == word}


def _names(listed: set[str], counts: Mapping[str, int], inside: Counter[str]) -> dict[str, str]:
    names = {}
    for word in sorted(listed, key=lambda word: (inside[word], word)):
        lower = word.lower()
        mostly = inside[word] > max(20, _NAME_SHARE * (inside[word] + inside[lower]))
        if word != lower and lower in counts and (lower not in listed or mostly):
            names[lower] = word
    return names | {"i": "I"}


def _use(forms: list[str], counts: Mapping[str, int]) -> int:
    """The count of all forms but the commonest, which may owe it to another lemma (saw, found)."""
    return sum(sorted(counts[form] for form in set(forms))[:-1])


def _paradigms(path: Path, counts: Mapping[str, int]) -> Iterator[tuple[str, list[str]]]:
    for line in path.read_text("utf-8").splitlines():
        head, _, tail = line.partition(": ")
        lemma, kind = head.split()
        slots = [
            re.findall(r"(?:^|, )([a-z]+)[~<!?]*(?: [01](?:\.\d)?)?(?: \{[^}]*\})?(?=,|$)", slot)
            for slot in tail.strip().split(" | ")
        ]
        forms = [next((form for form in slot if form in counts), "") for slot in slots]
        if kind[0] == "V" and len(forms) == 3:
            forms.insert(0, forms[0])
        whole = len(forms) == {"N": 1, "V": 4, "A": 2}[kind[0]] and all(forms)
        if whole and lemma in counts and len(lemma) > 1 and (kind[0], lemma) not in _MODALS:
            yield _CLASSES[kind[0]], [lemma, *forms]


def _varieties(path: Path, listed: set[str]) -> tuple[dict[str, dict[str, str]], dict[str, str]]:
    accepted: dict[str, set[str]] = {variety: set() for variety in _VARIETY_TAGS}
    respellings: dict[str, dict[str, str]] = {variety: {} for variety in _VARIETY_TAGS}
    variants: dict[str, str] = {}
    for line in path.read_text("latin-1").splitlines():
        entries = [
            (word, set(filter(_VARIANT_TAG.fullmatch, tags.split())))
            for tags, word in re.findall(r"([^/:]+): (\S+)", re.split("[|#]", line)[0])
            if word in listed and word.islower()
        ]
        spellings = [word for word, tags in entries if tags]
        for variety, letters in _VARIETY_TAGS.items():
            used = [word for word, tags in entries if any(tag[0] in letters for tag in tags)]
            accepted[variety].update(used)
            preferred = [word for word, tags in entries if min(letters) in tags]
            if preferred:
                respellings[variety].update(dict.fromkeys(spellings, preferred[0]))
        if len(spellings) > 1:
            variants.update(dict.fromkeys(spellings[1:], spellings[0]))
    return {
        variety: {word: respelt for word, respelt in pairs.items() if word not in accepted[variety]}
        for variety, pairs in respellings.items()
    }, variants
