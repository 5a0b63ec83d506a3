"""A parsed sentence as words and phrases, each with the features that a pattern can test."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from draftmark_analysis.encoders.reader import Node, Parse
from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_error_detector.grammar.forms import slots_of, takes_er, wrongly_compared

Features = frozenset[str]

_FULL_FORMS = {"'m": "am", "'re": "are", "'ve": "have", "'ll": "will"}
_BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall"}
_BEFORE_A_NOUN = frozenset({"det", "det:predet", "amod", "compound", "nummod", "nmod:poss"})
_CLAUSE_CLASSES = frozenset({"VERB", "AUX", "SCONJ", "CCONJ"})
_PLURAL_PRONOUNS = frozenset({"you", "we", "they", "us", "them", "these", "those", "both", "many"})


class Word(NamedTuple):
    """A node of the parse, so "don't" is two words."""

    text: str
    full: str  # in lower case, and "am" for "'m"
    token: int
    is_clitic: bool
    tag: str
    features: Features


class Phrase(NamedTuple):
    end: int
    head: int
    features: Features


class TaggedSentence(NamedTuple):
    """`words` has a marker at each end. `phrases` holds those of each kind by their first word."""

    words: list[Word]
    phrases: dict[str, dict[int, Phrase]]
    features: Features


_MISSPELT = frozenset({"_", "__"})
_START = Word("", "", 0, False, "", frozenset({"^", "START"}))
_END = Word("", "", 0, False, "", frozenset({"$", "STOP"}))


class Tagger:
    def __init__(self, lexicon: Lexicon, classes: Mapping[str, Iterable[str]]) -> None:
        """A member of a class is a word, or "~lemma" for all the forms of one."""
        self._lexicon = lexicon
        self._classes: dict[str, set[str]] = defaultdict(set)
        for name, members in classes.items():
            for member in members:
                self._classes[member].add(f"@{name}")
        self._features = lru_cache(maxsize=20_000)(self._features_of)

    def __call__(self, parse: Parse, tokens: Sequence[str]) -> TaggedSentence:
        """`tokens` are the parsed ones, in the capitals that the editor read them in."""
        nodes = parse.nodes
        words = [_START]
        for index, node in enumerate(nodes):
            full = _full_form(nodes, index)
            features = self._features(full, node.tag, node.word_class, node.relation)
            is_clitic = index > 0 and nodes[index - 1].token == node.token
            token, length = tokens[node.token], len(node.word)
            text = token[-length:] if is_clitic else token[:length]
            words.append(Word(text, full, node.token, is_clitic, node.tag, features))
        words.append(_END._replace(token=len(tokens)))
        phrases: dict[str, dict[int, Phrase]] = {"NP": {}, "WH": {}}
        for index, node in enumerate(nodes):
            if node.tag.startswith("W"):
                end = _wh_phrase_end(nodes, index)
                phrases["WH"][index + 1] = Phrase(end + 1, index + 1, words[index + 1].features)
            elif found := _noun_phrase(nodes, index):
                end, head, person = found
                if words[head + 1].features == _MISSPELT:
                    continue
                features = words[head + 1].features | {
                    f".{person}_subject",
                    f"<{node.word.lower()}",
                }
                phrases["NP"][index + 1] = Phrase(end + 1, head + 1, features)
        every = frozenset().union(
            *[word.features for word in words], *[one.features for one in phrases["NP"].values()]
        )
        return TaggedSentence(words, phrases, every)

    def _features_of(self, word: str, tag: str, word_class: str, relation: str) -> Features:
        slots = slots_of(word, self._lexicon)
        features = {word, self._lexicon.neutral(word), f"~{word}", tag, word_class, f":{relation}"}
        features |= {f".{slot}" for slot in slots} | {f"~{lemma}" for lemma in slots.values()}
        features.update(*(self._classes.get(feature, ()) for feature in list(features)))
        if word == "n't":
            return frozenset({*features, "not", "_", "__"})
        if word[0].isdigit():
            is_year = len(word) == 4 and word.isdigit() and word[:2] in ("17", "18", "19", "20")
            features.add("YEAR" if is_year else "DIGITS")
        if "positive" in slots and takes_er(word, self._lexicon):
            features.add(".takes_er")
        if wrongly_compared(word, self._lexicon):
            features.add(".invented_er" if word.endswith("er") else ".invented_est")
            if word.endswith("lier"):
                features.add(".invented_lier")
        elif word not in self._lexicon and "@uncountable" in self._classes.get(word[:-1], ()):
            features.add(".invented_plural")
        elif word[0].isalpha() and word not in self._lexicon and not tag.startswith("NNP"):
            # The speller comes first. No rule can tell what a misspelt word needs.
            return _MISSPELT
        if word[-1] == "s" and "@mass" in self._classes.get(word[:-1], ()):
            features.add(".mass_plural")
        if word.endswith("ly"):
            features.add(".ly")
        if not any(map(str.isalnum, word)) and word != "-":
            return frozenset({*features, "START", "STOP", *["QM"] * ("?" in word)})
        in_clause = word_class not in _CLAUSE_CLASSES and not tag.startswith("W")
        return frozenset({*features, "__", *["_"] * in_clause})


def _full_form(nodes: Sequence[Node], index: int) -> str:
    word = nodes[index].word.lower()
    ahead = nodes[index + 1 : index + 3]
    if ahead and ahead[0].word.lower() == "n't":
        return _BEFORE_NOT.get(word, word)
    perfect = any(node.tag == "VBN" for node in ahead) and nodes[index].relation == "aux"
    if word == "'s" and nodes[index].tag == "VBZ":
        return "has" if perfect else "is"
    if word == "'d":
        return "had" if perfect or (ahead and ahead[0].word == "better") else "would"
    return _FULL_FORMS.get(word, word)


def _wh_phrase_end(nodes: Sequence[Node], start: int) -> int:
    """Such as "how many books", "what kind of music" or "where"."""
    end, first = start + 1, nodes[start].word.lower()
    if first == "how" and end < len(nodes) and nodes[end].word_class in ("ADJ", "ADV"):
        end += 1
    takes_noun = nodes[end - 1].relation in _BEFORE_A_NOUN and end < len(nodes)
    if (
        takes_noun
        and nodes[end].word_class in ("NOUN", "ADJ")
        and (found := _noun_phrase(nodes, end))
    ):
        return found[0]
    return end


def _noun_phrase(nodes: Sequence[Node], start: int) -> tuple[int, int, str] | None:
    """The end, the head and the person of the noun phrase that begins at `start`."""
    head = start
    while head + 1 < len(nodes) and _leads_to_noun(nodes, head):
        head += 1
    node, end = nodes[head], head + 1
    if node.word_class not in ("NOUN", "PROPN", "PRON", "NUM") or node.tag.startswith("W"):
        return None
    word = node.word.lower()
    plural = node.tag in ("NNS", "NNPS") or word in _PLURAL_PRONOUNS
    person = "first" if word == "i" else "plural" if plural else "singular"
    while end < len(nodes) and nodes[end].relation == "flat":
        end += 1
    if end + 1 < len(nodes) and nodes[end].relation in ("case", "cc"):
        more = _noun_phrase(nodes, end + 1)
        if more and nodes[more[1]].head == head and nodes[more[1]].relation in ("nmod", "conj"):
            return more[0], head, "plural" if nodes[end].word.lower() == "and" else person
    return end, head, person


def _leads_to_noun(nodes: Sequence[Node], index: int) -> bool:
    node, following = nodes[index], nodes[index + 1]
    if node.tag == "POS" or following.tag == "POS" or node.tag == "HYPH":
        return True
    if node.relation == "advmod":
        return node.head == index + 1 and following.relation == "amod"
    return node.relation in _BEFORE_A_NOUN and node.head > index
