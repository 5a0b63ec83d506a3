"""A general word that is used again and again, with more exact words to put in its place."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from importlib.resources import files
from typing import NamedTuple

from draftmark_analysis.encoders.reader import Node, Parse
from draftmark_analysis.resources.lemmas import lemma_of
from draftmark_analysis.resources.lexicon import in_case_of
from draftmark_analysis.text.essay import Token
from draftmark_coherence.notes.draft import Draft
from draftmark_coherence.notes.phrases import SLOT_OF_TAG, can_follow
from draftmark_contract.api import Note
from draftmark_contract.levels import LEVELS

# A run is so many uses within so many words. Any one of a word's runs earns a note.
_RUNS, _RUNS_OF_COMMONEST, _RUNS_OF_UNLISTED = [(4, 100)], [(5, 100), (4, 40)], [(5, 70)]
_COMMONEST = frozenset({"very", "get", "thing", "say", "like", "go", "think"})
_MOST_SUGGESTIONS = 3
# After or before these, the word is part of a fixed phrase.
_FIXED_AFTER = {
    "good": {"morning", "afternoon", "evening", "night", "luck", "at", "bye"},
    "bad": {"at", "luck"},
    "great": {"deal", "grandmother", "grandfather", "-"},
    "big": {"brother", "sister"},
    "happy": {"birthday", "new"},
    "very": {"much", "first", "last", "same", "best"},
    "go": {"on"},
    "like": {"to"},
    "think": {"about", "of"},
    "get": {"up", "married", "dressed", "rid", "used"},
}
_GRAMMATICAL = frozenset(
    {
        "only",
        "early",
        "other",
        "many",
        "much",
        "same",
        "own",
        "few",
        "such",
        "first",
        "last",
        "next",
    }
)
# A word is the text's subject if it keeps to one noun, as in "a good teacher" or "big data".
_TOPIC_SHARE = 0.6
# The mean letters in a word at which each level from A2 starts, for want of a target level.
_WORD_LENGTHS = (3.7, 4.0, 4.3, 4.7)


def _is_in_a_fixed_phrase(before: str, word: str, after: str) -> bool:
    """To have "a good morning" is no greeting."""
    return after in _FIXED_AFTER.get(word, ()) and (before, word) != ("a", "good")


class _Use(NamedTuple):
    tokens: Sequence[Token]
    place: int  # in words from the start
    before: str
    noun: str | None  # that it describes
    replaceable: bool
    slot: str | None  # its inflection


class RepetitionNotes:
    def __init__(self) -> None:
        self._senses: dict[str, str] = {}
        self._choices: dict[tuple[str, str], dict[str, list[list[str]]]] = defaultdict(dict)
        for line in files(__package__).joinpath("general_words.txt").read_text().splitlines():
            head, _, rest = line.partition(":")
            if line.startswith("@"):
                self._senses |= dict.fromkeys(rest.split(), head[1:])
            elif not line.startswith("#"):
                word, word_class, sense = head.split()
                self._choices[word, word_class][sense] = [c.split() for c in rest.split(",") if c]

    def __call__(self, draft: Draft) -> Iterator[Note]:
        for key, uses in sorted(self._uses(draft).items(), key=lambda pair: -len(pair[1])):
            listed = _RUNS_OF_COMMONEST if key[0] in _COMMONEST else _RUNS
            starts = (
                start
                for count, words in (listed if key in self._choices else _RUNS_OF_UNLISTED)
                for start, end in zip(uses, uses[count - 1 :], strict=False)
                if end.place - start.place <= words
            )
            first = uses[0] if any(starts) else None
            if first and not _is_topic(uses, key in self._choices):
                suggestions = self._suggestions(self._choices.get(key, {}), first, draft)
                yield draft.note(
                    "repetition", first.tokens, "repetition", suggestions, count=str(len(uses))
                )

    def _uses(self, draft: Draft) -> dict[tuple[str, str], list[_Use]]:
        titles = (s.words for s in draft.essay.sentences if s.block == "heading")
        topic = draft.task_words | {word.lower() for words in titles for word in words}
        uses, passed = defaultdict(list), 0
        for sentence, parse in draft.body:
            words = ["", *map(str.lower, sentence.words), ""]
            for place, node in enumerate(parse.nodes):
                is_inflected = node.word_class in ("NOUN", "VERB")
                word = lemma_of(node, draft.lexicon) if is_inflected else node.word.lower()
                if not self._is_general(word, node) or sentence.block == "verse":
                    continue
                if word == "go" and node.tag == "VBG":
                    continue  # "going to" is a tense
                token, after = sentence.tokens[node.token], words[node.token + 2]
                if not (
                    topic & {word, node.word.lower()}
                    or token in draft.quoted
                    or _is_in_a_fixed_phrase(words[node.token], word, after)
                    or (node.token and node.word.istitle())
                ):
                    is_a_lot = (words[node.token], word) == ("a", "lot")
                    noun = _described(parse, place)
                    uses[word, node.word_class].append(
                        _Use(
                            sentence.tokens[node.token - is_a_lot : node.token + 1],
                            passed + node.token,
                            words[node.token],
                            noun and lemma_of(noun, draft.lexicon),
                            _is_replaceable(parse, node, after),
                            SLOT_OF_TAG.get(node.tag),
                        )
                    )
            passed += len(sentence.words)
        return uses

    def _is_general(self, word: str, node: Node) -> bool:
        """Nouns and verbs name the topic, unless they are listed. Describing words seldom do."""
        describes = node.tag == "JJ" or (node.word_class == "ADV" and word.endswith("ly"))
        return (word, node.word_class) in self._choices or (describes and word not in _GRAMMATICAL)

    def _suggestions(
        self, senses: dict[str, list[list[str]]], use: _Use, draft: Draft
    ) -> list[str]:
        """The nearest at or above the learner's level, or failing that the hardest."""
        level, lexicon = _level(draft), draft.lexicon
        choices = senses.get(self._senses.get(use.noun or "", "*"), senses.get("*", []))
        fitting = [pair for pair in choices if use.replaceable and can_follow(use.before, pair[0])]
        near = [word for word, its in fitting if 0 <= LEVELS.index(its) - level <= 1]
        fallback = fitting[-1:] if level > 1 else fitting[:1]
        chosen = near or [word for word, _ in fallback]
        forms = (lexicon.inflect(word, use.slot) if use.slot else word for word in chosen)
        return [in_case_of(use.tokens[0].text, form) for form in forms if form][:_MOST_SUGGESTIONS]


def _described(parse: Parse, place: int) -> Node | None:
    node = parse.nodes[place]
    if node.word_class not in ("ADJ", "ADV"):
        return None
    if node.relation in ("amod", "advmod"):
        return parse.nodes[node.head]
    return next((one for one in parse.dependants(place) if one.relation == "nsubj"), None)


def _is_replaceable(parse: Parse, node: Node, after: str) -> bool:
    """No other word fits "good for you", and only an adjective takes "extremely"."""
    if node.word_class == "VERB":
        return node.tag != "VBG" and after != "to"
    if node.word_class == "ADV":
        return parse.nodes[node.head].word_class == "ADJ"
    return after not in ("for", "to", "with", "enough")


def _is_topic(uses: list[_Use], is_listed: bool) -> bool:
    nouns = [use.noun for use in uses if use.noun not in (None, "it", "i", "that", "this", "thing")]
    least = _TOPIC_SHARE * len(uses) if is_listed else 2
    return any(nouns.count(noun) >= least for noun in set(nouns))


def _level(draft: Draft) -> int:
    if draft.target_level:
        return LEVELS.index(draft.target_level)
    letters = sum(len(word) for words in draft.essay.words for word in words if word.isalpha())
    return sum(letters / draft.essay.word_count >= length for length in _WORD_LENGTHS)
