"""Nouns, adjectives and the clauses that describe them."""

from draftmark_training.editor.generators import tables
from draftmark_training.editor.generators.words import Slip, Slips, Word, among, swap, table


def comparatives(word: Word) -> Slips:
    before, after = word.before, word.after
    compared = any(other.low == "than" for other in word.sentence if other.at > word.at)
    positive = word.inflected("positive")
    if word.tag in among("JJR RBR JJS") and word.low not in among("more less most least"):
        more = "most" if word.tag == "JJS" else "more"
        if before.low in among("more most had 'd an at") or not (compared or more == "most"):
            return
        if wrongs := table(tables.IRREGULAR_DEGREES).get(word.low):
            yield from (swap(word, wrong) for wrong in wrongs)
        elif positive != word.low:
            yield Slip(f"{more} twice", {word: f"{more} {word.text}"})
            if len(positive) < 6 or positive.endswith("y"):
                yield Slip(f"{more} short", {word: f"{more} {positive}"})
            if after.low == "than":
                yield Slip("positive", {word: positive})
                yield Slip("superlative", {word: word.inflected("superlative")})
        if before.low == "much" and before.before.low not in among("very so how"):
            yield swap(before, "very")
        if more == "most" and before.low == "the" and word.head.child("cop"):
            yield Slip("no the", {before: ""})
    if word.low == "more" and after.tag == "JJ" and after.after.low == "than":
        yield from (swap(word, wrong) for wrong in ("", "most"))
        if after.low + "er" not in word.lexicon and len(after.low) > 6:
            yield Slip("long", {word: "", after: after.low.removesuffix("e") + "er"})
    if (
        word.low == "most"
        and before.low == "the"
        and after.tag == "JJ"
        and any(other.low in among("ever world") for other in word.sentence)
    ):
        yield swap(word, "more")


def comparisons(word: Word) -> Slips:
    before = word.before
    if word.low == "than" and (before.tag in among("JJR RBR") or before.before.low == "more"):
        yield from (swap(word, wrong) for wrong in ("that", "as", "then"))
        if word.after.pos in among("PRON PROPN") and before.low not in among("more less"):
            yield from (swap(word, wrong) for wrong in ("of", "from"))
    if (
        word.low == "as"
        and before.before.low == "as"
        and before.pos in among("ADJ ADV")
        and before.low not in among("soon well long far")
    ):
        yield from (Slip(f"as {wrong}", {word: wrong}) for wrong in ("than", "like"))
        if before.tag == "JJ" and before.low not in among("much many"):
            yield Slip("as comparative", {before: before.inflected("comparative")})
    if word.low == "as" and "same" in (before.low, before.before.low):
        yield from (Slip(f"same {wrong}", {word: wrong}) for wrong in ("than", "like"))


def quantifiers(word: Word) -> Slips:
    noun, after = word.head, word.after
    modifies = word.relation in among("amod det") and noun.at > word.at
    plural = noun.tag == "NNS"
    mass = noun.low in among(tables.UNCOUNTABLE + " time water food milk sugar work coffee")
    if modifies and plural and word.low in among("many few fewer these those several"):
        for wrong in table("many:much few:little these:this those:that").get(word.low, ()):
            if word.low != "few" or (word.before.low == "a" and after is noun):
                yield Slip(f"{word.before.low in among('how too so')} {word.low}", {word: wrong})
        if word.low == "many" and after is noun:
            yield swap(word, "many of")
    if modifies and mass and after is noun:
        yield from (
            swap(word, w) for w in table("much:many little:few less:fewer").get(word.low, ())
        )
    counted = word.relation == "nummod" and word.low != "one" and word.low.isalpha()
    if (
        plural
        and after is noun
        and noun.whole
        and (singular := noun.inflected("singular"))
        and (counted or (modifies and word.low in among("many several few both")))
    ):
        yield Slip(f"{word.low} singular", {noun: singular})
    if (
        modifies
        and word.low in among("every each another")
        and after is noun
        and noun.whole
        and noun.tag == "NN"
    ):
        yield Slip(f"{word.low} plural", {noun: noun.inflected("plural")})
    if modifies and plural and after is noun and word.before.pos != "DET":
        wrongs = table("most:most_of,the_most_of other:others,another all:all_of some:some_of")
        yield from (swap(word, wrong) for wrong in wrongs.get(word.low, ()))
    if (
        word.low == "one"
        and after.low == "of"
        and (group := word.child("nmod")).tag == "NNS"
        and group.whole
        and group.low != "people"
    ):
        yield Slip("one of", {group: group.inflected("singular")})
    if word.low == "a" and after.low == "lot" and after.after.low == "of":
        yield Slip("a lot", {after.after: ""})
    if (
        word.low in among("too so")
        and after.tag == "JJ"
        and after.child("cop")
        and after.low not in among("much many few little")
    ):
        yield swap(word, f"{word.low} much")


def uncountables(word: Word) -> Slips:
    if word.low not in among(tables.UNCOUNTABLE) or word.pos != "NOUN" or not word.whole:
        return
    if word.relation == "compound" or word.child("compound"):
        return
    if (
        word.low not in among("news progress fun luck")
        and not word.relation.startswith("nsubj")
        and not word.has("this that much little a")
        and word.before.low != "of"
    ):
        yield swap(word, f"{word.low}s")
    first = word.phrase[0]
    article = "an" if (first.after if first.low == "some" else first).low[0] in "aeiou" else "a"
    if word.low in among("knowledge fun") or not (word.relation == "obj" or word.child("cop")):
        return
    if first.low == "some":
        yield Slip(f"a {word.low}", {first: article})
    elif (first is word or (first.after is word and first.tag == "JJ")) and first.low not in among(
        "much little enough more such other"
    ):
        yield Slip(f"a {word.low}", {first: f"{article} {first.text}"})


def adjectives_and_adverbs(word: Word) -> Slips:
    verb = word.head
    if (
        word.relation == "advmod"
        and verb.pos == "VERB"
        and word.at > verb.at
        and verb.lemma not in among(tables.LINKING)
        and word.before.low != "as"
    ):
        closes = word.after.pos in among("PUNCT ADP CCONJ")
        stem = word.low[:-3] + "y" if word.low.endswith("ily") else word.low[:-2]
        if closes and word.low in among(tables.MANNER):
            yield swap(word, "gentle" if word.low == "gently" else stem)
        elif closes and word.low == "well" and verb.lemma != "do":
            yield Slip(f"well {verb.lemma}", {word: "good"})
        elif word.low == "fast" or (word.low == "hard" and closes):
            yield swap(word, f"{word.low}ly")
    if word.tag == "JJ" and word.whole:
        adverb = word.low[:-1] + "ily" if word.low.endswith("y") else word.low + "ly"
        linked = word.relation == "xcomp" and verb.lemma in among("look smell taste sound seem")
        described = word.child("cop") or (word.relation == "amod" and word.after is verb)
        if adverb in among(tables.MANNER) and (linked or described):
            yield swap(word, adverb)
        if (
            word.relation == "amod"
            and word.after is verb
            and verb.tag == "NNS"
            and word.low in among("different important interesting beautiful new big other")
        ):
            yield Slip("plural", {word: f"{word.text}s"})


def participle_adjectives(word: Word) -> Slips:
    ending = word.low.removesuffix("ing")
    subject = (word.head if word.relation == "xcomp" else word).subject
    if word.low in among(tables.ED_ADJECTIVES) and subject.low in among("i we he she they you"):
        # "He is boring" is correct, but not "He is boring with it".
        completed = word.after.low in among("in about with by of at that")
        explained = subject.low in among("i we") and word.child("advcl ccomp xcomp")
        if (completed or explained) and not word.has("have 've had has"):
            yield swap(word, word.lexicon.inflect(word.low, "gerund") or word.low)
    elif word.low.endswith("ing") and f"{ending}ed" in among(tables.ED_ADJECTIVES):
        noun = word.head if word.relation == "amod" else subject
        things = "it this that book film movie story news game trip day job experience place idea"
        if word.pos == "ADJ" and noun.low in among(things + " thing things lesson class work"):
            yield swap(word, f"{ending}ed")


def relative_clauses(word: Word) -> Slips:
    clause = word.head
    noun = clause.head
    if word.low == "whose" and clause.head.relation == "acl:relcl":
        yield from (swap(word, wrong) for wrong in ("who", "which"))
    if clause.relation != "acl:relcl" or noun.pos not in among("NOUN PRON") or not word.whole:
        return
    if word.low in among("who which that") and word.before is noun:
        if word.low != "who":
            yield swap(word, "what")
        if word.low == "who" and noun.pos == "NOUN" and noun.low not in among(tables.COLLECTIVE):
            yield swap(word, "which")
        if word.low == "which":
            yield swap(word, "who")
        if word is clause.subject and word.after.tag in among("VBZ VBP VBD"):
            person = {"who": "she" if noun.low in among("woman girl lady") else "he"}
            pronoun = "they" if noun.tag == "NNS" else person.get(word.low, "it")
            if word.low != "that" and noun.pos == "NOUN":
                yield Slip(f"{word.low} {pronoun}", {word: f"{word.low} {pronoun}"})
            if word.after.tag == "VBZ" and (noun.relation == "root" or noun.head.lemma == "have"):
                yield Slip(f"no {word.low}", {word: ""})
        if word.relation == "obj" and word.low != "who" and clause.after.pos in among("PUNCT AUX"):
            pronoun = "them" if noun.tag == "NNS" else "it"
            yield Slip(f"object {pronoun}", {clause: f"{clause.text} {pronoun}"})


def linking_words(word: Word) -> Slips:
    if word.low == "despite" and word.after.low != "the":
        yield swap(word, "despite of")
    elif word.low == "despite" and word.after.after.low != "fact":
        yield from (swap(word, wrong) for wrong in ("despite of", "although"))
    if word.low in among("although though because") and word.relation == "mark":
        clause = word.head
        if clause.subject.pos == "PRON" and word.before.low not in among("even as"):
            yield swap(word, "because of" if word.low == "because" else "despite")
        comma = clause.phrase[-1].after
        if not word.at and comma.low == "," and comma.after is clause.head.subject:
            yield Slip(f"{word.low} twice", {comma: ", so" if word.low == "because" else ", but"})
    if word.low == "such" and word.after.low in among("a an") and word.after.after.tag == "JJ":
        yield swap(word, "so")
    if word.low == "so" and word.after.tag == "JJ" and word.after.child("cop"):
        yield swap(word, "such")


def pronouns(word: Word) -> Slips:
    if word.low == "i" and word.before.low == "and" and word.head.relation == "nsubj":
        yield swap(word, "me")
    if word.relation == "nmod:poss" and word.whole:
        yield from (swap(word, w) for w in table("my:mine our:ours his:him").get(word.low, ()))
    if word.before.pos == "ADP" and word.after.pos == "PUNCT" and word.before.low != "than":
        wrongs = table("me:I him:he them:they us:we mine:my")
        yield from (swap(word, wrong) for wrong in wrongs.get(word.form, ()))
    if word.relation == "nsubj" and word.has("my") and word.at == 1 and word.whole:
        twice = table("mother,sister,wife:she father,brother,husband:he parents,friends:they")
        if word.low in twice and word.after.tag[:2] == "VB":
            yield swap(word, f"{word.low} {twice[word.low][0]}")


GENERATORS = (
    comparatives, comparisons, quantifiers, uncountables, adjectives_and_adverbs,
    participle_adjectives, relative_clauses, linking_words, pronouns,
)  # fmt: skip
