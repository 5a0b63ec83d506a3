"""Applies the written rules to one sentence."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from draftmark_analysis.encoders.editor import Review
from draftmark_analysis.encoders.reader import Parse
from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_error_detector.edits import Edit, difference
from draftmark_error_detector.explaining.case import Explanation, joined
from draftmark_error_detector.grammar.patterns import CLOSE, OPEN, WHOLE, Capture
from draftmark_error_detector.grammar.rewriting import Rewriter
from draftmark_error_detector.grammar.rule_files import Rule, read_classes, read_rules
from draftmark_error_detector.grammar.words import TaggedSentence, Tagger
from draftmark_error_detector.selecting.wholeness import broken_by
from draftmark_error_detector.time_words import past_time

_MOST_CONTEXT = 2  # words on each side of a fix, in its message
# A capture is one word, and these linking phrases are quoted whole.
_LINKS = {
    "time": "by the time", "soon": "as soon as", "long": "as long as", "case": "in case",
    "moment": "the moment", "minute": "the minute",
}  # fmt: skip


class RuleMatch(NamedTuple):
    rule: str
    edit: Edit
    alternatives: tuple[Edit, ...]
    explanation: Explanation  # with no phrase, since that rests on the sentence's other fixes
    context: tuple[int, int]  # the words of the match before and after the fix, for the phrase


class GrammarRules:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._tagger = Tagger(lexicon, read_classes())
        self.rules = read_rules()
        self._triggered_by: dict[str, list[int]] = defaultdict(list)
        for number, rule in enumerate(self.rules):
            for feature in rule.pattern.trigger:
                self._triggered_by[feature].append(number)

    def matches(self, review: Review, parse: Parse) -> list[RuleMatch]:
        """Where two rules touch the same words, the earlier one wins."""
        chosen: list[RuleMatch] = []
        for rule, match in self.every_match(review, parse):
            # A verb must agree with its subject whatever is mended just after it.
            agrees = rule.topic.category == "verb_agreement"
            rivals = (o.edit for o in chosen if not agrees or o.edit.start != match.edit.end)
            if not any(map(match.edit.touches, rivals)):
                chosen.append(match)
        return sorted(chosen, key=lambda match: match.edit)

    def every_match(self, review: Review, parse: Parse) -> Iterator[tuple[Rule, RuleMatch]]:
        sentence = self._tagger(parse, review.words)
        doubt = float(review.wrong.max())
        triggers = sentence.features & self._triggered_by.keys()
        for number in sorted({number for one in triggers for number in self._triggered_by[one]}):
            rule = self.rules[number]
            if doubt < rule.least_doubt:
                continue
            if (found := rule.pattern.matches(sentence)) and _conditions_hold(rule, sentence):
                for captures in found:
                    if match := self._match(rule, sentence, captures, review, parse):
                        yield rule, match

    def _match(
        self,
        rule: Rule,
        sentence: TaggedSentence,
        captures: dict[str, Capture],
        review: Review,
        parse: Parse,
    ) -> RuleMatch | None:
        words = review.words
        rewriter = Rewriter(sentence.words, captures, self._lexicon)
        mended, *others = map(rewriter.tokens, rule.templates)
        if not mended or mended == words:
            return None
        edit = difference(words, mended)
        if review.wrong[max(0, edit.start - 1) : edit.end + 1].max() < rule.least_doubt:
            return None
        if _splits_a_word(sentence, captures) or broken_by(words, [edit]):
            return None
        args = {name: _quoted(sentence, capture) for name, capture in captures.items()}
        if "t" in captures:
            # A rule finds only the "ago" of "two days ago", or the "last" of "last week".
            at = sentence.words[captures["t"].head].token
            args["t"] = past_time(words, at + (words[at].lower() == "last")) or args["t"]
        if rule.topic.name == "object_order":
            args["a"] = " ".join(filter(None, (args.get("d"), args["a"])))
        if rule.topic.name in ("time_clause", "first_conditional"):
            args["c"] = _LINKS.get(args["c"].lower(), args["c"])
        core = difference(words, mended, ignore_case=True)
        args |= {"word": joined(words[core.start : core.end]), "fix": joined(core.words)}
        first, last = (sentence.words[at].token for at in captures[WHOLE][:2])
        topic = rule.topic
        # A preposition opens its phrase, so the word before it is quoted only if the rule names it.
        before = max(core.start - first, not (topic.category == "preposition" and core.words))
        after = max(last - core.end, 1)
        return RuleMatch(
            topic.name,
            edit,
            tuple(difference(words, other) for other in others if other and other != mended),
            Explanation(topic.category, f"grammar.{topic.name}", args, topic.lesson),
            (min(before, _MOST_CONTEXT), min(after, _MOST_CONTEXT)),
        )


def _splits_a_word(sentence: TaggedSentence, captures: dict[str, Capture]) -> bool:
    """Whether the fix parts a noun or a verb from its 's, which may be a stray apostrophe."""
    start, end = captures[OPEN].start, captures[CLOSE].start
    return any(
        word.is_clitic
        and word.text == "'s"
        and not {"NOUN", "VERB"}.isdisjoint(sentence.words[at - 1].features)
        for at in (start, end)
        for word in sentence.words[at : at + 1]
    )


def _quoted(sentence: TaggedSentence, capture: Capture) -> str:
    """A short form is written out, since "'ll" means little by itself."""
    words = sentence.words[capture.start : capture.end]
    texts = [word.full if word.is_clitic or "MD" in word.features else word.text for word in words]
    return joined(["not" if text == "n't" else text for text in texts])


def _conditions_hold(rule: Rule, sentence: TaggedSentence) -> bool:
    return all(pattern.matches(sentence) for pattern in rule.required) and not any(
        pattern.matches(sentence) for pattern in rule.excluded
    )
