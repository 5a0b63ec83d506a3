"""The good and bad things that a sentence names, from a list of words and what reverses them."""

from importlib.resources import files
from typing import NamedTuple

from draftmark_analysis.encoders.reader import Node, Parse
from draftmark_analysis.resources.lexicon import Lexicon, WordClass

_LINES = files(__package__).joinpath("sentiment.txt").read_text("utf-8").splitlines()
_GOOD, _BAD, _LESS, _WANTED, _COST = (
    frozenset(word for line in map(str.split, _LINES) if line[0] == name for word in line[1:])
    for name in ("good", "bad", "less", "wanted", "cost")
)
NEGATIONS = frozenset(
    {"not", "n't", "no", "never", "nobody", "nothing", "none", "without", "hardly", "rarely"}
    | {"seldom", "dont", "cant", "didnt", "doesnt"}
)
_MORE = frozenset(
    {"high", "rise", "increase", "raise", "more", "gain", "earn", "create", "bring", "give", "save"}
    | {"offer", "provide", "make", "build", "double", "grow"}
)
_FALLS = frozenset({"low", "fall", "drop", "decrease", "decline"})
_CLAUSE_ENDS = frozenset({",", ";", "and", "but", "so", "because", "which", "when"})
_WORD_CLASSES: dict[str, WordClass] = {"NOUN": "noun", "VERB": "verb", "ADJ": "adjective"}
_REACH = 4  # of a `less` word


class Sentiment(NamedTuple):
    good: int
    bad: int
    negated: bool


def lemmas_of(parse: Parse, lexicon: Lexicon) -> list[str]:
    def lemma(node: Node) -> str:
        word = lexicon.spelt_in("british", node.word.lower())
        if word in _GOOD or word in _BAD or word in _LESS:
            return word
        word_class = _WORD_CLASSES.get(node.word_class)
        return lexicon.lemma(word, word_class) if word_class else word

    return list(map(lemma, parse.nodes))


def sentiment_of(parse: Parse, lexicon: Lexicon) -> Sentiment:
    lemmas, signs, negated = lemmas_of(parse, lexicon), [], False
    values = [_value(place, lemmas, parse) for place in range(len(lemmas))]
    for place, lemma in enumerate(lemmas):
        following = lemmas[place + 1 : place + 1 + _REACH]
        if lemma in _LESS:
            for n, word in enumerate(following, place + 1):
                if word in _CLAUSE_ENDS:
                    break
                if value := values[n] or (word in _WANTED) - (word in _COST):
                    # To save or protect a good thing is good, and to lose a bad one is seldom said.
                    values[n] = (lemma in ("save", "protect")) or (-1 if lemma in _BAD else -value)
                    values[place] = 0
                    break
        if lemma in _CLAUSE_ENDS:
            negated = False
        elif lemma in NEGATIONS and following[:1] != ["only"]:
            negated = True
        elif values[place]:
            signs.append(-values[place] if negated else values[place])
    return Sentiment(signs.count(1), signs.count(-1), not NEGATIONS.isdisjoint(lemmas))


def _value(place: int, lemmas: list[str], parse: Parse) -> int:
    lemma, node = lemmas[place], parse.nodes[place]
    before, after = lemmas[place - 1] if place else "", lemmas[place + 1 : place + 2]
    if (lemma, after) == ("fast", ["food"]) or (before, lemma) == ("as", "well"):
        return 0
    if lemma == "too" and after and parse.nodes[place + 1].word_class in ("ADJ", "ADV"):
        return -1
    if before == "too" or node.word_class == "PROPN":
        return 0
    if lemma == "like":
        return node.word_class == "VERB" and before not in ("would", "'d")
    if lemma in ("kind", "hard"):
        return (node.word_class == "ADJ") * (1 if lemma == "kind" else -1)
    if worth := (lemma in _WANTED) - (lemma in _COST):
        near = {lemmas[node.head] if node.head >= 0 else "", before}
        if lemma in _COST and "save" in near:
            return 1
        return worth * (bool(near & _MORE) - (node.relation == "nsubj" and bool(near & _FALLS)))
    has_fallen = node.relation == "nsubj" and lemmas[node.head] in _FALLS
    is_avoided = lemmas[max(place - 2, 0) : place] in (["out", "of"], ["away", "from"])
    return ((lemma in _GOOD) - (lemma in _BAD)) * (-1 if has_fallen or is_avoided else 1)
