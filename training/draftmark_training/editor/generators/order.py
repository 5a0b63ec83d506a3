"""Word order, questions and negation."""

from draftmark_training.editor.generators import tables
from draftmark_training.editor.generators.words import Slip, Slips, Word, among, move, swap, table

_DO = {"do": "base", "does": "third", "did": "past"}


def frequency_adverbs(word: Word) -> Slips:
    if word.low not in among(tables.FREQUENCY) or word.relation != "advmod" or not word.at:
        return
    verb, before = word.after, word.before
    if verb is word.head and verb.pos == "VERB" and verb.whole and verb.subject:
        # "He goes often to" is correct.
        if verb.child("obj").at > verb.at or (
            word.low in among("always never")
            and verb.after.pos in among("ADP ADV")
            and verb.tag != "VBN"
        ):
            yield move(word.low, word, verb)
        subject = verb.subject
        if before is subject and subject.at == 0 and word.low in among("always never"):
            yield Slip(f"{word.low} first", {subject: word.text, word: subject.text})
    if before.relation == "cop" and before.whole and before.before is word.head.subject:
        yield move(f"{word.low} be", before, word)


def adverb_before_object(word: Word) -> Slips:
    verb = word.head
    if word.relation != "obj" or verb.after is not word.phrase[0] or len(word.phrase) > 3:
        return
    rest = [other for other in verb.sentence if other.at > word.phrase[-1].at]
    for length in (1, 2):
        adverb = " ".join(other.form for other in rest[:length])
        known = adverb in among(tables.MANNER) or adverb in table(
            "very_much,a_lot,very_well,well,yesterday,every_day,today,tomorrow,often,again:"
        )
        if known and rest[length:] and rest[length].pos in among("PUNCT CCONJ SCONJ"):
            edits = dict.fromkeys(rest[:length], "") | {verb: f"{verb.text} {adverb}"}
            yield Slip(adverb, edits)


def adjective_after_noun(word: Word) -> Slips:
    noun = word.after
    if (
        word.relation == "amod"
        and word.tag == "JJ"
        and noun is word.head
        and noun.pos == "NOUN"
        and noun.whole
        and (word.before.low in among("a the my") and noun.after.pos == "PUNCT")
        and (word.before.low != "a" or noun.low[0] not in "aeiou")
        and noun.head.lemma not in among("make find keep leave get paint consider want")
        and not word.low.endswith("ble")
        and word.lexicon.lemma(word.low, "verb") == word.low
    ):
        yield move(word.low, word, noun)
    if word.before.low in among("something anything nothing") and word.relation == "amod":
        yield move(word.before.low, word.before, word)


def enough(word: Word) -> Slips:
    if word.low != "enough":
        return
    if word.before is word.head and word.head.pos in among("ADJ ADV") and word.head.at:
        yield move(word.head.low, word.head, word)
    else:
        yield Slip("enough", {})


def indirect_questions(word: Word) -> Slips:
    subject = word.subject
    if not subject or not subject.whole:
        return
    # In "where she lives", the parser may make the clause depend on "where".
    opening = [other for other in word.phrase if other.at < subject.phrase[0].at]
    if not opening and word.relation.endswith(":relcl"):
        opening = [word.head]
    if not opening or opening[0].low not in among(tables.WH_WORDS) or len(opening) > 3:
        return
    wh, first, last = opening[0], subject.phrase[0], subject.phrase[-1]
    asking = wh.before.before if wh.before.low in among(tables.PERSONS) else wh.before
    if asking.lemma not in among(tables.ASKING) or not wh.whole or not last.whole:
        return
    verb = last.after
    if not verb.whole or first.before is not opening[-1] or len(subject.phrase) > 4:
        return
    if wh.low == "when" and asking.lemma not in among("know wonder"):
        return
    if verb.pos == "AUX" or verb.lemma == "be":
        edits = {verb: "", opening[-1]: f"{opening[-1].text} {verb.text}"}
        yield Slip(f"{wh.low} {verb.low}", edits)
    elif (
        verb is word
        and verb.lemma != "do"
        and (do := table("VBP:do VBZ:does VBD:did").get(verb.tag))
    ):
        edits = {verb: verb.lemma, opening[-1]: f"{opening[-1].text} {do[0]}"}
        yield Slip(f"{wh.low} {do[0]}", edits)


def questions(word: Word) -> Slips:
    if word.relation not in among("aux cop aux:pass") or not word.in_question or not word.whole:
        return
    verb, subject, opening = word.head, word.head.subject, word.sentence[0]
    if not subject or subject.phrase[0] is not word.after or verb.relation != "root":
        return
    asks = opening.low in among(tables.WH_WORDS) and word.at > 0
    last = subject.phrase[-1]
    if word.low in _DO and verb.tag == "VB" and verb.whole:
        if asks and opening.low != "who":
            yield Slip(f"{opening.low} {word.low}", {word: "", verb: verb.inflected(_DO[word.low])})
            if word.low == "does":
                yield Slip(f"{opening.low} bare", {word: ""})
        if word.low != "do" and (inflected := verb.inflected(_DO[word.low])) != verb.low:
            yield Slip(f"{word.low} twice", {verb: inflected})
        if word.low == "do" and subject.low in among("you they"):
            yield swap(word, "are")
    elif asks and last.whole and len(subject.phrase) < 4:
        yield move(f"{opening.low} {word.low}", word, last)
        if verb.tag == "VBG":
            yield Slip(f"{opening.low} no be", {word: ""})
    if word.low == "are" and verb.pos == "ADJ" and not word.at:
        yield swap(word, "do")


def question_tags(word: Word) -> Slips:
    """Also the look-alike "Who called?", which needs no "do"."""
    if not word.in_question:
        return
    if word.low in among("who what") and word.relation == "nsubj" and not word.at:
        yield Slip(word.low, {})
    pronoun = word.after.after
    is_tag = word.before.low == "," and word.after.low == "n't" and pronoun.after.low == "?"
    if is_tag and pronoun.low in among("you he she we they"):
        yield Slip(word.form, {word: "isn't", pronoun: "it"})


def double_negatives(word: Word) -> Slips:
    wrong = table("anything:nothing anybody:nobody anyone:no_one,nobody anywhere:nowhere any:no")
    if word.low not in wrong and word.low != "ever":
        return
    verb = word.head.head if word.low == "any" else word.head
    if not word.whole or verb.at > word.at + 1:
        return
    negated = verb.has("n't not never hardly") or verb.subject.low in among("nobody nothing")
    if negated and word.after.low not in among("more longer but"):
        yield from (swap(word, other) for other in wrong.get(word.low, ["never"]))


def negation(word: Word) -> Slips:
    if word.low in among("nothing nobody never no") and word.head.pos in among("VERB NOUN"):
        yield Slip(word.low, {})
    if (
        word.before.low == "nobody"
        and word.before.relation == "nsubj"
        and word.tag == "VBD"
        and word.pos == "VERB"
        and word.lemma != "be"
    ):
        yield Slip("nobody", {word: f"didn't {word.lemma}"})
    verb = word.head
    if word.low not in _DO or word.relation != "aux" or word.after.low not in among("n't not"):
        return
    if word.before is not verb.subject or word.after.after is not verb or not verb.subject:
        return
    gone = {word.after: ""} if word.whole else {}
    if word.low == "did":
        # The verb keeps the tense, or the fix could as well be "don't".
        if (past := verb.inflected("past")) == verb.low:
            return
        gone[verb] = past
    yield from (Slip(f"{word.form}>{no}", gone | {word: no}) for no in ("not", "no"))
    if (
        (be := table("i:am_not he,she:isn't we,they,you:aren't").get(word.before.low))
        and word.low != "did"
        and verb.inflected("participle") != verb.low
    ):
        yield Slip(f"{word.form}>be", gone | {word: be[0]})


GENERATORS = (
    frequency_adverbs, adverb_before_object, adjective_after_noun, enough, indirect_questions,
    questions, question_tags, double_negatives, negation,
)  # fmt: skip
