"""What the editor, the mined rules, the speller and the dictionary each propose for a sentence."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import OSA

from draftmark_analysis.encoders import edit_tags
from draftmark_analysis.encoders.editor import INSERT, Option, Review
from draftmark_analysis.encoders.reader import Parse
from draftmark_analysis.resources.lexicon import Lexicon, in_case_of
from draftmark_analysis.resources.ngram_rules import NgramRules
from draftmark_analysis.text.tokens import ends_sentence, is_address
from draftmark_error_detector.edits import Edit, applied, difference, opens_sentence, with_capitals
from draftmark_error_detector.explaining.word_lists import DAYS, MONTHS, NEVER_SUGGESTED
from draftmark_error_detector.proposing.homophones import Homophones
from draftmark_error_detector.proposing.morphology import wrongly_inflected
from draftmark_error_detector.proposing.speller import Speller, can_be_misspelt
from draftmark_error_detector.proposing.word_rules import WordRules

# The editor must find a capitalised word this likely to be misspelt, or it is taken for a name.
_NOT_A_NAME, _SURELY_WRONG = 0.5, 0.9
_ALSO_NAMES = MONTHS | {"china", "earth", "god", "polish", "turkey"}
_SCARCE = (("few", "of"), ("little", "of"))
_ASKS_SPELLER = 0.15
# Chosen on the dev essays: weaker edits cost a second pass, and add nothing to the figures.
WORTH_TRYING = 0.39
# Chosen on the dev essays and clean prose: below this, a teacher could not tell what was meant.
_SURE_RESPELLING = 0.42
_PLAIN_SLIP, _CLEAR_LEAD = 0.2, 2.5
_LONG_ENOUGH = 5  # a shorter word is one letter from too many others
_COMMON = 200  # uses in the background


@dataclass
class Evidence:
    """Each source's probability for one edit; 0 where it did not propose it."""

    editor: float = 0.0
    rule: float = 0.0
    rule_uses: int = 0
    speller: float = 0.0
    source: str = "editor"
    homophone_gain: float = 0.0
    word_rule: str = ""
    # Whether to show it even if the selector would not.
    is_sure: bool = False

    @property
    def strength(self) -> float:
        """A first, rough combination, which decides only what is worth a second look."""
        doubts = (
            1 - min(self.editor, 0.999),
            1 - 0.6 * self.rule,
            1 - 0.6 * self.speller,
            0.72**self.homophone_gain,
            0.1 if self.word_rule else 1,
        )
        return 1 - math.prod(doubts)


def _same_person(earlier: Sequence[str], phrase: tuple[str, ...]) -> tuple[str, ...]:
    """The editor guesses "he" or "she" for a missing subject, though the sentence may say which."""
    named = {word.lower() for word in earlier} & {"he", "she"}
    return tuple(named) if phrase in (("he",), ("she",)) and len(named) == 1 else phrase


class Proposer:
    def __init__(
        self, lexicon: Lexicon, rules: NgramRules, speller: Speller, homophones: Homophones
    ) -> None:
        self._lexicon, self._rules = lexicon, rules
        self._speller, self._homophones = speller, homophones

    def propose(
        self, review: Review, known: frozenset[str], parse: Parse | None = None
    ) -> dict[Edit, Evidence]:
        """The edits that are worth trying, and their rivals. A second pass has no parse."""
        words = review.words
        found: dict[Edit, Evidence] = defaultdict(Evidence)

        def about(edit: Edit) -> Evidence:
            return found[with_capitals(words, edit, self._lexicon)]

        for option in review.options:
            if edit := self._edit_of(words, option):
                recased = option.tag in edit_tags.CASE_TAGS
                (found[edit] if recased else about(edit)).editor += option.probability
        asked = {o.place: o.probability for o in review.options if o.tag == edit_tags.SPELL}
        for place, (word, wrong) in enumerate(zip(words, review.wrong.tolist(), strict=False)):
            # A day in lower case is doubted for its capital, not for its letters.
            trusted = word.lower().removesuffix("s") in DAYS or (
                wrong < _ASKS_SPELLER
                and asked.get(place, 0) < _ASKS_SPELLER
                and word in self._lexicon
            )
            if not trusted and can_be_misspelt(word) and word.lower() not in known:
                respellings = list(self._respellings(review, place, asked.get(place, 0)))
                for edit, source, probability in respellings:
                    evidence = about(edit)
                    evidence.editor += probability * asked.get(place, 0)
                    evidence.speller, evidence.source = probability, source
                    is_non_word = word not in self._lexicon and word[1:].islower()
                    evidence.is_sure = is_non_word and (
                        probability >= _SURE_RESPELLING
                        or self._is_plain_slip(word, edit, respellings)
                    )
        # Slips in one word are looked for once, in the words that the writer typed.
        for place, word, gain in self._homophones.gains(review) if parse else ():
            evidence = about(Edit(place, place + 1, (in_case_of(words[place], word),)))
            evidence.homophone_gain, evidence.source = gain, "homophone"
        for rule, edit in WordRules(review, parse, self._lexicon).matches() if parse else ():
            if words[edit.start].lower() not in known:
                evidence = found[edit]
                evidence.word_rule, evidence.source, evidence.is_sure = rule, "word_rule", True
        for match in self._rules.matches(words):
            evidence = about(Edit(match.start, match.end, match.words))
            if match.share > evidence.rule:
                evidence.rule, evidence.rule_uses = match.share, match.uses
                evidence.source = "ngram" if evidence.source == "editor" else evidence.source
        strong = [
            edit
            for edit, evidence in found.items()
            if evidence.is_sure or evidence.strength >= WORTH_TRYING
        ]
        for edit in [e for e in strong if found[e].word_rule and "'" in e.words[0]]:
            # The editor misread the word, so it judges the neighbours again in the second pass.
            for other in [o for o in found if o.touches(edit) and not found[o].is_sure]:
                del found[other]
        for edit in strong:
            # The editor may both put a word in and put it in place of its neighbour.
            for gap in (edit.start, edit.end) if edit.end > edit.start and edit.words else ():
                found.pop(Edit(gap, gap, edit.words), None)
        return {
            edit: evidence
            for edit, evidence in found.items()
            if any(map(edit.clashes, strong)) and self._is_allowed(words, edit, evidence, known)
        }

    def _edit_of(self, words: Sequence[str], option: Option) -> Edit | None:
        place, tag = option.place, option.tag
        phrase = tuple(option.phrase.split())
        if tag == INSERT:
            return Edit(place, place, _same_person(words[:place], phrase))
        if tag == edit_tags.DELETE:
            return Edit(place, place + 1, ())
        if tag == edit_tags.REPLACE:
            after_mark = place > 0 and words[place - 1] in ('"', ":") and words[place] != "I"
            first = in_case_of(words[place][0], phrase[0]) if after_mark else phrase[0]
            return Edit(place, place + 1, (first, *phrase[1:]))
        if tag == edit_tags.MERGE:
            joined = words[place] + "".join(words[place + 1 : place + 2]).lower()
            whole = place + 1 < len(words) and joined in self._lexicon
            return Edit(place, place + 2, (joined,)) if whole else None
        if tag in edit_tags.MOVES:
            start, order = edit_tags.moved(words, place, tag) or (place, ())
            is_words = order and all(word[0].isalnum() for word in order)
            return Edit(start, start + len(order), order) if is_words else None
        if tag in edit_tags.FOLDS:
            form = edit_tags.folded(words[place : place + 2], tag, self._lexicon)
            return Edit(place, place + 2, (form,)) if form else None
        if tag == edit_tags.SPELL:
            return None
        word = edit_tags.transform(words[place], tag, self._lexicon)
        return Edit(place, place + 1, (word,)) if word else None

    def _respellings(
        self, review: Review, place: int, asked: float
    ) -> Iterator[tuple[Edit, str, float]]:
        words, lexicon = review.words, self._lexicon
        word, lower = words[place], words[place].lower()
        found: list[tuple[str, str, float]] = []
        # The first word has its capital anyway, so the editor need only be sure of an error.
        is_wrong_opener = not place and review.wrong[0] >= _SURELY_WRONG and word not in lexicon
        is_name = word[0].isupper() and asked < _NOT_A_NAME and not is_wrong_opener
        if is_name and not any(f"{lower[:at]}'{lower[at:]}" in lexicon for at in range(len(lower))):
            return
        if (word not in lexicon or asked >= _ASKS_SPELLER) and not self._is_part_of_word(
            words, place
        ):
            found = list(self._speller.respell(words, place))
            if lower.endswith("'s"):
                # An owner's name is misspelt, not its ending.
                bare = [*words[:place], word[:-2], *words[place + 1 :]]
                owners = self._speller.respell(bare, place) if word[:-2] not in lexicon else []
                found = [
                    (f"{text}'s", source, probability) for text, source, probability in owners
                ] or found
        if is_name:
            # "Im" is no name, whatever the editor thinks.
            found = [one for one in found[:1] if one[0].replace("'", "") == lower]
        doubted = word in lexicon and word.islower() and review.wrong[place] >= _ASKS_SPELLER
        if doubted and (form := wrongly_inflected(lower, lexicon)):
            found = [(form, "inflection", float(review.wrong[place]))]
        for text, source, probability in found:
            unasked = place or asked < _NOT_A_NAME
            if word[0].isupper() and unasked and OSA.distance(lower, text) > 1 + len(word) // 7:
                continue
            first, *rest = map(lexicon.usual_case, text.split())
            yield Edit(place, place + 1, (in_case_of(word, first), *rest)), source, probability

    def _is_plain_slip(
        self, word: str, edit: Edit, respellings: Sequence[tuple[Edit, str, float]]
    ) -> bool:
        """One letter from an everyday word that has no close rival: "suger"."""
        (best, _, probability), *rivals = respellings
        fix = " ".join(edit.words)
        return (
            edit == best
            and probability >= _PLAIN_SLIP
            and all(probability >= _CLEAR_LEAD * rival for _, _, rival in rivals)
            and len(word) >= _LONG_ENOUGH
            and OSA.distance(word, fix) == 1
            and not word.startswith(fix)  # more likely a rare word: "skint"
            and self._lexicon.counts.get(fix, 0) >= _COMMON
        )

    def _is_part_of_word(self, words: Sequence[str], place: int) -> bool:
        """Whether a hyphen joins it to the rest of a word: "co-operate", or at a line end."""
        return any(
            0 < hyphen < len(words) - 1
            and words[hyphen] == "-"
            and words[hyphen - 1] + words[hyphen + 1] in self._lexicon
            for hyphen in (place - 1, place + 1)
        )

    def _is_allowed(
        self, words: Sequence[str], edit: Edit, evidence: Evidence, known: frozenset[str]
    ) -> bool:
        mended = applied(words, [edit])
        if mended == tuple(words) or not any(word[0].isalnum() for word in mended):
            return False
        # Joining two sentences, or pairing a quotation mark, cannot be done from inside one.
        if ends_sentence(words[-1]) and not ends_sentence(mended[-1]):
            return False
        if any(words.count(mark) != mended.count(mark) for mark in '"()'):
            return False
        if words[0][0].isupper() and mended[0][0].islower():
            return False
        core = difference(words, mended, ignore_case=True)
        old, new = words[core.start : core.end], [word.lower() for word in core.words]
        # "Few of them" and "a few of them" are both right, and mean different things.
        if new == ["a"] and not old and words[core.end : core.end + 2] in _SCARCE:
            return False
        if not old and not new:
            return evidence.is_sure or (
                not any(map(is_address, words[edit.start : edit.end]))
                and not self._guesses_a_name(words, edit)
            )
        if list(map(self._lexicon.neutral, old)) == list(map(self._lexicon.neutral, new)):
            return False
        stems = {word.removesuffix("'s") for word in new}
        return NEVER_SUGGESTED.isdisjoint(new) and not any(
            word.lower().removesuffix("'s") not in stems
            and self.is_protected(
                words, place, known, misspelt=evidence.speller > 0 or evidence.is_sure
            )
            for place, word in enumerate(old, core.start)
        )

    def _guesses_a_name(self, words: Sequence[str], edit: Edit) -> bool:
        """Whether an everyday word gets a capital, with no other name beside it to show why."""
        word, place = words[edit.start], edit.start
        everyday = word in self._lexicon.counts and word not in self._lexicon.names
        if (
            not everyday
            or word in _ALSO_NAMES
            or opens_sentence(words, place)
            or words[place - 1] in '":'
        ):
            return False
        return not any(
            other.istitle() and other != "I" for other in words[max(1, place - 1) : place + 2]
        )

    def is_protected(
        self, words: Sequence[str], place: int, known: frozenset[str], *, misspelt: bool = False
    ) -> bool:
        """Names, numbers, addresses and the caller's own words are the writer's business."""
        word, lower = words[place], words[place].lower()
        if is_address(word) or word.isdigit():
            return True
        if word == "-" or word not in self._lexicon:
            halves = (place - 1, place + 1) if word == "-" else (place,)
            cut = (
                0 <= at < len(words)
                and words[at] not in self._lexicon
                and self._is_part_of_word(words, at)
                for at in halves
            )
            if any(cut):
                return True
        if word in self._lexicon:
            return False
        return lower in known or (
            word[0].isupper() and not misspelt and not opens_sentence(words, place)
        )
