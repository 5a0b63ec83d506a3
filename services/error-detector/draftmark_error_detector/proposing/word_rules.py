"""Slips in one word that the dictionary and the parse show: apostrophes, irregular verbs, a/an."""

from collections.abc import Iterator

from draftmark_analysis.encoders.edit_tags import DELETE, REPLACE
from draftmark_analysis.encoders.editor import Review
from draftmark_analysis.encoders.reader import Parse
from draftmark_analysis.resources.lexicon import Lexicon, in_case_of
from draftmark_error_detector.edits import Edit
from draftmark_error_detector.explaining import word_lists as lists
from draftmark_error_detector.proposing.morphology import inflections_meant
from draftmark_error_detector.proposing.sounds import article_before

_CONTRACTIONS = {word.replace("'", "").lower(): word for word in lists.CONTRACTIONS}
# These are everyday words without their apostrophe too, so they need a verb after them.
_ALSO_WORDS = frozenset({"ill", "id", "well", "wed", "shell", "hell", "shed", "lets"})
_OWNED = frozenset({"your's", "her's", "our's", "their's"})
_PLURALS_WITH_NO_S = frozenset({"children", "men", "women"})
_CONJUNCTIVE_ADVERBS = frozenset({"However", "Moreover", "Furthermore", "Nevertheless"})
_OBJECTS = (("me",), ("him",), ("her",), ("them",), ("you",))
_ARTICLES = ("a", "an")
# The editor's error probability, where a rule needs its support.
_FAINTLY_DOUBTED, _DOUBTED, _MUCH_DOUBTED = 0.05, 0.3, 0.6
_MOST_RIVALRY = 0.4
# "James" is a name in its own right, since it is not this much rarer than "Jame".
_RARER = 5
_RARE = 20  # uses in the background


class WordRules:
    def __init__(self, review: Review, parse: Parse, lexicon: Lexicon) -> None:
        self._options, self._parse, self._lexicon = review.options, parse, lexicon
        self._words, self._wrong = review.words, review.wrong.tolist()
        self._nodes = {node.token: node for node in reversed(parse.nodes)}

    def matches(self) -> Iterator[tuple[str, Edit]]:
        """Each rule's name, and its edit."""
        rules = {
            "contraction": self._contraction,
            "capital": self._capital,
            "a_or_an": self._article,
            "extra_apostrophe": self._extra_apostrophe,
            "owner": self._owner,
            "irregular_noun": self._irregular_noun,
            "irregular_verb": self._irregular_verb,
        }
        if self._lacks_comma():
            yield "opener", Edit(1, 1, (",",))
        for place, word in enumerate(self._words):
            if fix := self._misplaced_apostrophe(word, place):
                yield "misplaced_apostrophe", Edit(place, place + 2, (fix,))
                continue
            for name, rule in rules.items() if word[0].isalpha() else ():
                if (fix := rule(word, place)) and (fix := in_case_of(word[0], fix)) != word:
                    yield (
                        name,
                        Edit(place, place + 1, (fix if place else fix[0].upper() + fix[1:],)),
                    )
                    break

    def _lacks_comma(self) -> bool:
        """Not "However hard I try", where it belongs to the next word."""
        return (
            len(self._words) > 3
            and self._words[0] in _CONJUNCTIVE_ADVERBS
            and self._nodes[1].tag in ("PRP", "PRP$", "DT", "EX")
            and "," not in self._words
        )

    def _contraction(self, word: str, place: int) -> str | None:
        lower = word.lower()
        fix = _CONTRACTIONS.get(lower.replace("'", ""))
        is_name = word != lower and (word[1:] != lower[1:] or (place and word[0] != "I"))
        if not fix or is_name or fix.lower() == lower:
            return None
        before = self._nodes[place - 1].tag if place else ","
        ahead = (w for w in self._words[place + 1 :][:3] if w not in lists.ADVERBS_BEFORE_VERB)
        after = next(ahead, ".").lower()
        if lower in ("wont", "cant"):
            return None if before in ("PRP$", "DT", "JJ", "IN") or after == "to" else fix
        if lower not in _ALSO_WORDS:
            return fix
        is_verb = after in ("be", "rather") or self._lexicon.inflect(after, "base") == after
        opens = before in (",", "CC", "IN", "UH") or (before[:2] == "VB" and lower[0] == "i")
        doubted = self._wrong[place] >= _DOUBTED or (lower, place) == ("lets", 0)
        return fix if is_verb and opens and doubted else None

    def _capital(self, word: str, place: int) -> str | None:
        is_pronoun = word == "i" and self._nodes[place].relation.startswith("nsubj")
        return word.capitalize() if is_pronoun or word.removesuffix("s") in lists.DAYS else None

    def _article(self, word: str, place: int) -> str | None:
        """The right article in the wrong form."""
        node = self._nodes[place]
        if (word if place else word.lower()) not in _ARTICLES or place + 1 == len(self._words):
            return None
        following = self._words[place + 1]
        is_known = following in self._lexicon or not following[1:].islower()
        if node.relation != "det" or not (is_known or following[0].isdigit()):
            return None
        # Another article, or none, may be what is needed; or the next word may itself be wrong.
        rivalry = sum(
            probability
            for at, tag, phrase, probability in self._options
            if at == place + 1
            or (at == place and tag in (DELETE, REPLACE) and phrase.lower() not in _ARTICLES)
        )
        noun = self._parse.nodes[node.head]
        is_one = noun.tag not in ("NNS", "NNPS") and noun.word not in lists.UNCOUNTABLE
        return article_before(following) if is_one and rivalry < _MOST_RIVALRY else None

    def _extra_apostrophe(self, word: str, place: int) -> str | None:
        stem = word[:-2].lower()
        if not word.endswith("'s") or (place and word[0].isupper() and stem not in lists.DAYS):
            return None
        if stem == "let" and self._words[place + 1 : place + 2] in _OBJECTS:
            return "lets" if place else None
        if word.lower() in _OWNED:
            return stem + "s"
        if stem in lists.PRONOUNS or f"{stem}s" in _CONTRACTIONS:
            return None
        before = [other.lower() for other in self._words[max(0, place - 2) : place]]
        if before[-1:] in (["he"], ["she"], ["it"]) and self._nodes[place - 1].relation == "nsubj":
            return self._lexicon.inflect(stem, "third")
        after = self._nodes.get(place + 1)
        if after and after.word_class in ("NOUN", "PROPN", "ADJ", "NUM"):
            return None
        if stem in lists.DAYS and before[-1:] == ["on"] and not (after and after.tag[:2] == "VB"):
            return stem + "s"
        if not lists.MORE_THAN_ONE.isdisjoint(before) or (after and after.word in ("are", "were")):
            sure = self._wrong[place] >= _FAINTLY_DOUBTED
        else:
            may_be_is = after and after.tag in ("VBG", "VBN", "RB", "DT")
            sure = self._wrong[place] >= _MUCH_DOUBTED and not may_be_is
        return self._lexicon.inflect(stem, "plural") if sure else None

    def _misplaced_apostrophe(self, word: str, place: int) -> str | None:
        """Children', mens' and its'."""
        if self._words[place + 1 : place + 2] != ("'",) or self._words.count("'") > 1:
            return None
        if word.lower() in ("its", "yours", "hers", "ours", "theirs"):
            return word
        stem = word.removesuffix("s")
        return f"{stem}'s" if stem.lower() in _PLURALS_WITH_NO_S else None

    def _owner(self, word: str, place: int) -> str | None:
        """An -s with no apostrophe, before the noun that is owned."""
        stem, lower, after = word[:-1], word[:-1].lower(), self._nodes.get(place + 1)
        if word[-1] != "s" or "'" in word or len(stem) < 3 or stem not in self._lexicon:
            return None
        if not after or not after.word.islower() or self._nodes[place].word_class == "VERB":
            return None
        is_owned = after.word_class == "NOUN" or after.relation == "amod" or after.word == "most"
        is_owned |= self._words[place - 1] in _ARTICLES and after.word_class != "ADP"
        if not is_owned or self._wrong[place] < _FAINTLY_DOUBTED:
            return None
        counts = self._lexicon.counts
        if stem.istitle() and (place or lower in self._lexicon.names) and lower not in lists.DAYS:
            sure = counts.get(word.lower(), 0) * _RARER < counts.get(lower, 0)
        elif lower in lists.RELATIVES:
            sure = self._nodes[place].relation in ("compound", "nmod:poss")
        else:
            plural = self._lexicon.inflect(lower, "plural")
            sure = lower in lists.OWNERS_WITH_NO_PLURAL or (
                plural not in (None, word.lower()) and word not in self._lexicon
            )
        return f"{stem}'s" if sure else None

    def _irregular_noun(self, word: str, place: int) -> str | None:
        is_noun = word[-1] == "s" and self._nodes[place].word_class == "NOUN"
        return self._regularised(word, place, ("plural", "uncountable")) if is_noun else None

    def _irregular_verb(self, word: str, place: int) -> str | None:
        """Buyed, or the past form where "have" needs the participle: have ate."""
        if self._nodes[place].word_class != "VERB":
            return None
        forms = self._lexicon.paradigm(word, "verb")
        is_past = forms and word == forms[1] not in (forms[0], forms[2], "got")
        if not is_past and not word.endswith("ed"):
            return None
        helpers = {
            node.word.lower()
            for node in self._parse.dependants(self._parse.node_of(place))
            if node.relation.startswith("aux") and node.token < place
        }
        perfect = bool(helpers & (lists.FORMS_OF_HAVE | {"'ve"}))
        if forms and not word.endswith("ed"):
            return forms[2] if perfect else None
        if perfect or helpers & lists.FORMS_OF_BE:
            return self._regularised(word, place, ("participle",))
        return None if helpers else self._regularised(word, place, ("past",))

    def _regularised(self, word: str, place: int, slots: tuple[str, ...]) -> str | None:
        """The irregular form for which a regular ending was written."""
        uses = self._lexicon.counts.get(word.lower(), 0)
        if uses > _RARE or (place and word[0].isupper()) or self._wrong[place] < _FAINTLY_DOUBTED:
            return None
        # "Felled" and "singed" are the right forms of other verbs.
        if self._lexicon.paradigm(word, "verb") and self._wrong[place] < _MUCH_DOUBTED:
            return None
        for lemma, slot, form in inflections_meant(word.lower(), self._lexicon):
            is_regular = form.startswith(lemma[:-1]) and form.endswith(("ed", "ies", lemma + "s"))
            least = _RARER * _RARE if uses else _RARE
            if slot in slots and not is_regular and self._lexicon.counts.get(form, 0) > least:
                return form
        return None
