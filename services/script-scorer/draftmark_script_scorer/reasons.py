"""Strengths and things to work on. Each is given only with the words that show it."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from draftmark_analysis.encoders.reader import ROOT
from draftmark_analysis.resources.lemmas import CONTENT_CLASSES
from draftmark_analysis.sentence_facts import MISSPELT, SentenceFacts
from draftmark_analysis.text.essay import Sentence, Token
from draftmark_contract.api import Reason, Span
from draftmark_contract.levels import LEVELS, Level
from draftmark_contract.messages import say
from draftmark_script_scorer.vocabulary import UNLISTED_LEVEL, WordUse

_MOST = 3
# The editor's probability of an error: enough to blame a word, to bar praise of the whole text,
# and to bar praise of the word itself.
_SURE, _DOUBTFUL, _SLIGHT = 0.75, 0.35, 0.12
_WORDS_A_SLIP = 150
_LONG_WORD, _SHORT_SENTENCE = 9, 7
_CATEGORY_OF_KIND = {"spelling": "spelling", "capital": "capitalisation", "mark": "punctuation"}
_SUBORDINATORS = frozenset({
    "after", "although", "because", "before", "if", "since", "though", "unless", "until", "when",
    "whereas", "which", "while", "who", "whom", "whose",
})  # fmt: skip
_GENERAL_WORDS = frozenset({"good", "bad", "nice", "big", "thing", "stuff"})
# English has no ready substitute for these.
_UNAVOIDABLE = frozenset({"be", "have", "do", "go", "not", "so", "more", "when", "how", "other"})


class ReadSentence(NamedTuple):
    sentence: Sentence
    facts: SentenceFacts
    uses: Sequence[WordUse]
    spacing_faults: int

    def is_clean(self, below: float) -> bool:
        faulty = self.spacing_faults or MISSPELT in self.facts.plain
        return not faulty and bool(self.facts.wrong.max() < below)


def reasons_for(
    text: str,
    sentences: Sequence[ReadSentence],
    level: Level,
    task_words: Collection[str] = (),
    known_words: Collection[str] = (),
) -> list[Reason]:
    """The task's words earn neither praise nor blame. Known words are never misspelt."""
    reasons = _Reasons(text, sentences, level, task_words, known_words)
    return [*islice(reasons.strengths(), _MOST), *islice(reasons.advice(), _MOST)]


class _Reasons:
    def __init__(
        self,
        text: str,
        sentences: Sequence[ReadSentence],
        level: Level,
        task_words: Collection[str],
        known_words: Collection[str],
    ) -> None:
        self._text, self._level, self._known = text, level, known_words
        self._body = [one for one in sentences if one.sentence.is_body]
        self._words = sum(one.sentence.word_count for one in self._body)
        self._content = [
            (use, one.sentence.tokens[use.place], one.facts.wrong[use.place] < _SLIGHT)
            for one in self._body
            for use in one.uses
            if use.word_class in CONTENT_CLASSES
            and use.lemma not in task_words
            and one.facts.plain[use.place] not in task_words
        ]

    def strengths(self) -> Iterator[Reason]:
        doubts = self._errors(_DOUBTFUL)
        spacing = sum(one.spacing_faults for one in self._body)
        clean = [one.sentence for one in self._body if one.is_clean(_SLIGHT)]
        clean.sort(key=lambda sentence: -sentence.word_count)
        if clean and sum(map(len, doubts.values())) + spacing <= self._words // _WORDS_A_SLIP:
            yield _reason("strength.accuracy", clean[:2])
        elif self._level < "B2":
            for model in [one for one in clean if 5 <= one.word_count <= 20][:1]:
                yield _reason(
                    "strength.sentence", [model], sentence=self._quoted(model).rstrip(".")
                )
        for name, tokens in (("vocabulary", self._good_words()), ("syntax", self._subordinators())):
            if len(tokens) > 1:
                first, second = map(self._quoted, tokens[:2])
                yield _reason(f"strength.{name}", tokens[:2], first=first, second=second)
        spelt = [token for _, token, sure in self._content if sure]
        longest = max(spelt, key=lambda token: len(token.text), default=None)
        if longest and len(longest.text) >= _LONG_WORD and not doubts["spelling"]:
            yield _reason("strength.spelling", [longest], word=self._quoted(longest))
        with_commas = [sentence for sentence in clean if "," in sentence.words]
        if len(with_commas) > 1 and not (
            spacing or doubts["punctuation"] or doubts["capitalisation"]
        ):
            yield _reason("strength.punctuation", with_commas[:2])

    def advice(self) -> Iterator[Reason]:
        for name, tokens in sorted(self._errors(_SURE).items(), key=lambda item: -len(item[1])):
            if len(tokens) > 1:
                quotes = name in ("accuracy", "spelling")
                args = {"words": self._quoted(tokens[0])} if quotes else {}
                yield _reason(f"work_on.{name}", tokens, **args)
        if overused := self._most_overused():
            name, tokens = overused
            yield _reason(f"work_on.{name}", tokens, word=self._quoted(tokens[0]))
        prose = [one.sentence for one in self._body if one.sentence.block == "prose"]
        short = [one for one in prose if one.word_count <= _SHORT_SENTENCE]
        if len(short) >= max(5, 0.7 * len(prose)) and self._level < "B2":
            yield _reason("work_on.syntax", short)

    def _errors(self, least: float) -> dict[str, list[Token]]:
        """By category, or under `accuracy` where the editor's edit does not name one."""
        found = defaultdict(list)
        for sentence, facts, _, _ in self._body:
            likeliest = {e.place: e.kind for e in sorted(facts.edits, key=lambda e: e.probability)}
            for place, probability in enumerate(facts.wrong.tolist()):
                unknown = facts.plain[place : place + 1] == (MISSPELT,)
                if probability < least and not (unknown and least < _SURE):
                    continue
                token = sentence.tokens[min(place, len(sentence.tokens) - 1)]
                kind = likeliest.get(place, "spelling" if unknown else "")
                if token.text.lower() not in self._known:
                    found[_CATEGORY_OF_KIND.get(kind, "accuracy")].append(token)
        return found

    def _good_words(self) -> list[Token]:
        """The hardest first. They are of B1 and up for a beginner, and else of B2 and up."""
        least = LEVELS.index("B1" if self._level < "B1" else "B2")
        # Below C1, a word that the lists lack is more often an everyday one than a rare one.
        most = UNLISTED_LEVEL - (self._level < "C1")
        good = {
            use.lemma: (use.level < UNLISTED_LEVEL, use.level, len(use.lemma), token)
            for use, token, sure in self._content
            if sure and least <= use.level <= most and len(use.lemma) > 5
        }
        return [token for *_, token in sorted(good.values(), reverse=True)]

    def _subordinators(self) -> list[Token]:
        found: dict[str, Token] = {}
        for one in self._body:
            nodes = one.facts.parse.nodes
            for node in nodes:
                if (
                    node.word.lower() in _SUBORDINATORS
                    and node.relation != "case"
                    and node.head != ROOT
                    and nodes[node.head].relation in ("advcl", "acl:relcl")
                    and one.facts.wrong[node.token] < _SLIGHT
                ):
                    found.setdefault(node.word.lower(), one.sentence.tokens[node.token])
        return list(found.values())

    def _most_overused(self) -> tuple[str, list[Token]] | None:
        """A noun that recurs is usually the subject of the text, so only general ones count."""
        uses = defaultdict(list)
        for use, token, _ in self._content:
            if use.lemma in _GENERAL_WORDS or use.word_class not in ("NOUN", "PROPN"):
                uses[use.lemma].append(token)
        for lemma, tokens in sorted(uses.items(), key=lambda item: -len(item[1])):
            if lemma in _GENERAL_WORDS and len(tokens) >= max(3, self._words / 80):
                return "vocabulary", tokens
            if lemma not in _UNAVOIDABLE and len(tokens) >= max(4, self._words / 35):
                return "variety", tokens
        return None

    def _quoted(self, part: Token | Sentence) -> str:
        return " ".join(self._text[part.start : part.end].split())


def _reason(message_id: str, parts: Sequence[Token | Sentence], **args: str) -> Reason:
    spans = sorted({(part.start, part.end) for part in parts})
    return Reason(
        kind=message_id.partition(".")[0],
        evidence=[Span(start=start, end=end) for start, end in spans],
        **say(message_id, **args),
    )
