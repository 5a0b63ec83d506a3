"""The wrong word: confused verbs, prepositions, homophones and apostrophes."""

from draftmark_training.editor.generators import tables
from draftmark_training.editor.generators.words import Slip, Slips, Word, among, swap, table


def confused_verbs(word: Word) -> Slips:
    if word.pos != "VERB" or not word.whole or word.child("aux:pass"):
        return
    after, thing = word.after, word.child("obj")
    person = after.form in among("me you him us them") or after.relation == "iobj"
    person = person or (thing.at > word.at and word.child("iobj").at > word.at)
    prepositions = {w.child("case").low for w in word.children if w.relation == "obl"}
    wrong = ""
    match word.lemma:
        case "lend" if (person and after is not thing) or "to" in prepositions:
            wrong = "borrow"
        case "borrow" if "from" in prepositions:
            wrong = "lend"
        case "borrow" if word.subject.low == "i" and thing.has("your"):
            wrong = "lend"
        case "teach" if person and after.low != "them":
            wrong = "learn"
        case "tell" if person and after.after.low != "apart":
            wrong = "say"
        case "say" if after.low in among("that i he she they we hello goodbye sorry"):
            wrong = "tell" if after.relation != "obj" or after.low != "that" else ""
        case "say" if after.low == "to" and after.after.low in among(tables.PERSONS):
            wrong = "tell" if not thing else ""
        case "remind" if person and after.after.low in among("to of that about"):
            wrong = "remember"
        case "listen" if after.low == "to":
            wrong = "hear"
        case "hear" if thing.low in among("noise sound voice news scream"):
            wrong = "listen"
        case "look" if after.low == "at":
            wrong = "see"
        case "rise" if not thing:
            wrong = "raise"
        case "steal" if thing.low in among("money wallet bike bicycle car purse bag watch phone"):
            wrong = "rob"
        case "beat" if after.form in among("me him us") and word.tag == "VB":
            wrong = "win" if any(w.low in among("at chess tennis") for w in word.sentence) else ""
        case "lie" if after.low == "down" and word.tag in among("VB VBG"):
            wrong = "lay"
        case "wait" if after.low == "for" and after.after.pos in among("PRON PROPN"):
            wrong = "expect"
    if wrong:
        yield Slip(f"{word.lemma} {word.tag}", {word: word.like(wrong)})


def collocations(word: Word) -> Slips:
    noun = word.child("obj")
    if word.pos != "VERB" or noun.at < word.at or not word.whole or word.child("xcomp"):
        return
    pair = f"{word.lemma} {word.lexicon.lemma(noun.low, 'noun')}"
    for wrong in table(tables.COLLOCATIONS).get(pair, ()):
        yield Slip(pair, {word: word.like(wrong)})


def having_for_being(word: Word) -> Slips:
    """Age and hunger, which many languages "have"."""
    have = table("am,are:have is:has i'm:I_have").get(word.form)
    if not have or word.relation != "cop" or word.in_question:
        return
    state = word.head
    if state.low == "old" and state.before.low == "years":
        yield Slip("years old", {word: have[0]})
        yield Slip("years", {word: have[0], state: ""})
    elif state is word.after and state.low in among("hungry thirsty afraid right cold lucky"):
        yield Slip(state.low, {word: have[0]})


def dependent_prepositions(word: Word) -> Slips:
    before = word.before
    if word.pos in among("ADP SCONJ") and word.head.at > word.at:
        # "Wait two hours" and "look what I found" are correct.
        if word.head.low in among(tables.PERIODS + " while moment time minute second long bit"):
            return
        if word.after.low in among(tables.WH_WORDS):
            return
        for governor in dict.fromkeys((before.lemma, before.low)):
            pair = f"{governor} {word.low}"
            for wrong in dict.fromkeys(table(tables.PREPOSITIONS).get(pair, ())):
                if wrong or before.pos != "NOUN":
                    yield Slip(pair, {word: wrong})


def extra_prepositions(word: Word) -> Slips:
    after = word.after
    if word.pos != "VERB" or not word.whole:
        return
    taken = word.child("obj iobj")
    if taken and taken.phrase[0] is after and not word.child("xcomp aux:pass"):
        for wrong in table(tables.NO_PREPOSITION).get(word.lemma, ()):
            yield Slip(word.lemma, {word: f"{word.text} {wrong}"})
    if word.lemma in among("go come get arrive return"):
        if after.low in among("home abroad there downstairs upstairs shopping swimming"):
            yield Slip(after.low, {word: f"{word.text} to"})
        elif word.lemma == "go" and after.low == "to" and after.relation == "case":
            yield Slip("go", {after: ""})


def time_prepositions(word: Word) -> Slips:
    noun = word.head
    if word.relation == "case" and noun.whole and not noun.child("amod compound nmod"):
        pair = f"{word.low} {noun.low}"
        yield from (Slip(pair, {word: w}) for w in table(tables.TIME_PREPOSITIONS).get(pair, ()))
    if (
        word.low in among("next last every")
        and noun.relation[:4] == "obl:"
        and noun.low in among("week year month day")
        and word.before.pos not in among("DET ADP")
    ):
        yield Slip(word.low, {word: f"in {word.text}"})


def homophones(word: Word) -> Slips:
    if word.before.at == word.at or word.pos == "PROPN":
        return
    if word.form == "there" and word.relation == "expl":
        yield from (swap(word, wrong) for wrong in ("their", "they're"))
    if word.form == "to" and word.after.pos in among("VERB DET"):
        yield swap(word, "too")
    if word.form == "then" and word.before.low == "and":
        yield swap(word, "than")
    if word.form == "an":
        yield swap(word, "a")
    if word.form == "a" and word.after.low[:1] in among("b c d g p t"):
        yield swap(word, "an")
    # "I chose" would be correct.
    if word.form != "choose" or word.tag == "VB":
        yield from (swap(word, wrong) for wrong in table(tables.HOMOPHONES).get(word.form, ()))


def apostrophes(word: Word) -> Slips:
    if word.form in among(tables.NO_APOSTROPHE) and word.before.at != word.at:
        yield swap(word, word.text.replace("'", ""))
    if word.tag == "POS" and word.low == "'s" and word.after.pos in among("NOUN ADJ"):
        owner = word.before
        if owner.at == word.at:
            yield Slip(f"no apostrophe {owner.pos}", {owner: owner.text.replace("'", "")})
            if owner.pos == "PROPN" or owner.low in among("mother father brother sister friend"):
                yield Slip(f"no s {owner.pos}", {owner: owner.text[:-2]})
            if owner.low in among("children women men people"):
                yield swap(owner, f"{owner.low}s'")
    if (
        word.tag == "NNS"
        and word.whole
        and word.low == word.inflected("singular") + "s"
        and word.after.pos in among("PUNCT ADP AUX")
        and word.child("nummod amod")
    ):
        yield Slip("plural", {word: f"{word.text[:-1]}'s"})
    if word.form in among("yours hers ours theirs"):
        yield swap(word, f"{word.low[:-1]}'s")


GENERATORS = (
    confused_verbs, collocations, having_for_being, dependent_prepositions, extra_prepositions,
    time_prepositions, homophones, apostrophes,
)  # fmt: skip
