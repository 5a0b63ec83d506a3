"""Tenses, auxiliaries and the forms of verbs."""

from draftmark_training.editor.generators import tables
from draftmark_training.editor.generators.words import Slip, Slips, Word, among, swap, table


def _is_finite_after_subject(word: Word) -> bool:
    return word.whole and bool(word.before) and word.before is _predicate(word).subject


def _predicate(word: Word) -> Word:
    return word.head if word.relation in among("aux cop aux:pass") else word


def _with_will(word: Word) -> str:
    return f"will {'be' if word.low in among('am is are') else word.lemma}"


def conditionals(word: Word) -> Slips:
    clause = _predicate(word)
    if not clause.has("if") or not _is_finite_after_subject(word) or word.after.low == "not":
        return
    main = clause.head
    if clause.relation != "advcl" or main.lemma in among(tables.ASKING + " see mind appreciate"):
        yield Slip("whether", {})
    elif word.tag == "VBD" and main.has("would 'd could"):
        if word.low == "had" and word.relation == "aux":
            yield Slip("had", {word: "would have"})
        elif word.relation != "aux" and word.before.low != "you":
            yield Slip(word.lemma, {word: f"would {word.lemma}"})
        would = main.child("aux")
        if word.low in among("were had") and would.form == "would" and not main.has("have"):
            yield swap(would, "will")
    elif word.tag in among("VBP VBZ") and main.has("will 'll wo") and word.relation != "aux":
        # "If you will help" can be a request.
        request = word.before.low == "you" and word.lemma not in among("be have get want need")
        if not request:
            yield Slip(f"will {word.lemma}", {word: _with_will(word)})


def time_clauses(word: Word) -> Slips:
    clause = _predicate(word)
    if not _is_finite_after_subject(word):
        return
    opener = clause.subject.phrase[0].before
    soon = opener.low == "as" and opener.before.low == "soon"
    if not soon and opener.low not in among("when until before after unless while once till"):
        return
    if word.low == "will" or opener.before.lemma in among(tables.ASKING):
        yield Slip("question", {})
    elif clause.relation == "advcl" and word.tag in among("VBP VBZ") and word.relation != "aux":
        main = clause.head.head if clause.head.low == "soon" else clause.head
        if main.has("will 'll wo"):
            yield Slip(opener.low, {word: _with_will(word)})


def since_and_for(word: Word) -> Slips:
    noun, verb = word.head, word.head.head
    perfect = verb.has("have has 've") and (verb.tag == "VBN" or verb.has("been"))
    if word.relation != "case" or not perfect:
        return
    if word.low == "for" and noun.low in among(tables.PERIODS) and not noun.has("last past"):
        yield swap(word, "since")
        if noun.child("nummod"):
            yield from (swap(word, wrong) for wrong in ("during", "from"))
    if word.low == "since" and (noun.pos == "NUM" or noun.has("last")):
        yield from (swap(word, wrong) for wrong in ("for", "from"))
    have = verb.child("aux")
    if word.low == "since" and have.form in among("have has") and have.after.low == "been":
        be = "am" if verb.subject.low == "i" else "is" if have.low == "has" else "are"
        yield Slip("present", {have: be, have.after: ""})
    elif (
        have.form in among("have has")
        and have.after is verb
        and word.low in among("since for")
        and verb.lemma in among("know live work")
        and (word.low == "since" or noun.low == "years")
    ):
        present = verb.inflected("third" if have.low == "has" else "base")
        if word.low == "since" or verb.lemma == "know":
            yield Slip(verb.lemma, {have: "", verb: present})


def past_times(word: Word) -> Slips:
    if (
        word.low == "ago"
        and word.before.low in among(tables.PERIODS)
        and word.before.before.pos == "NUM"
        and word.before.before.before.pos != "ADP"
    ):
        number = word.before.before
        yield Slip("before", {word: "", number: f"before {number.text}"})
    if word.tag != "VBD" or word.relation != "root" or not _is_finite_after_subject(word):
        return
    for time in word.children:
        last = time.has("last") and not time.child("det case") and time.relation[:3] == "obl"
        if time.low in among("yesterday ago") or last:
            single = word.before.low in among("he she it") or word.before.tag in among("NN NNP")
            have = "has" if single else "have"
            yield Slip(f"perfect {time.low}", {word: f"{have} {word.inflected('participle')}"})
            if word.lemma != "be":
                yield Slip(
                    f"present {time.low}", {word: word.inflected("third") if single else word.lemma}
                )


def modals(word: Word) -> Slips:
    verb = word.after.after if word.after.low in among("n't not") else word.after
    if word.relation != "aux" or verb.tag != "VB" or not verb.whole:
        return
    modal = word.low in among(tables.MODALS)
    if modal:
        yield Slip(f"{word.form} to", {verb: f"to {verb.text}"})
    if modal or word.low in among("do does did"):
        for slot in ("past", "third", "gerund") if modal else ("past", "third"):
            if verb.low != "be" and (wrong := verb.inflected(slot)) != verb.low:
                yield Slip(f"{word.form} {slot}", {verb: wrong})
    if modal and verb.low == "have" and verb.relation == "aux" and word.low != "will":
        yield swap(verb, "of")
    if word.form in among("can must") and word.before.low in among("he she"):
        yield swap(word, f"{word.low}s")
    if (
        modal
        and verb.low == "be"
        and verb.after.low == "able"
        and verb.after.after.low == "to"
        and word.form in among("will won't i'll")
    ):
        yield Slip("will can", {verb: "can", verb.after: "", verb.after.after: ""})


def passives(word: Word) -> Slips:
    be = word.child("aux:pass")
    if word.tag == "VBN" and be.lemma == "be" and word.whole:
        if word.lemma != word.low and word.low != "born":
            yield Slip(f"{be.low} base", {word: word.lemma})
        dropped = word.low == "born" or bool(word.child("obl:agent"))
        dropped = dropped or (be.low == "be" and word.subject.pos == "NOUN")
        if (
            dropped
            and be.whole
            and word.relation == "root"
            and be.after is word
            and (be.low != "been" or word.child("obl:agent"))
        ):
            yield Slip(f"no {be.low} {word.low == 'born'}", {be: ""})
        if word.low == "born" and be.form == "was" and be.before.low == "i":
            yield swap(be, "am")
    if (
        word.tag == "VBD"
        and word.lemma in among(tables.INTRANSITIVE)
        and _is_finite_after_subject(word)
        and word.low == word.inflected("participle")
    ):
        plural = word.before.tag == "NNS" or word.before.low in among("we you they")
        yield Slip(word.low, {word: f"{'were' if plural else 'was'} {word.text}"})


def extra_be(word: Word) -> Slips:
    be = table("i:am he,she,it:is we,you,they:are").get(word.before.low)
    if not be or word.pos != "VERB" or word.lemma == "be" or not _is_finite_after_subject(word):
        return
    if word.tag in among("VBP VBZ") and word.low != word.inflected("participle"):
        if word.lemma not in among("like mean"):
            trigger = word.lemma if word.lemma in among(tables.STATIVE + " live come") else be[0]
            yield Slip(trigger, {word: f"{be[0]} {word.text}"})
        if word.lemma in among(tables.STATIVE) - {"agree"} and word.relation == "root":
            yield Slip(f"{word.lemma}ing", {word: f"{be[0]} {word.inflected('gerund')}"})
    elif word.tag == "VBD" and word.low in among("went came saw took ate gave wrote began"):
        yield Slip(word.low, {word: f"{'were' if be == ['are'] else 'was'} {word.text}"})


def missing_be(word: Word) -> Slips:
    head = word.head
    if word.form in among("am is are") and _is_finite_after_subject(word) and not word.in_question:
        fits = head.tag == "VBG" or (word.relation == "cop" and head.tag in among("JJ NN JJR"))
        if fits and head.relation == "root" and not head.low.endswith("ed"):
            if word.after.low != "not" and head.lexicon.paradigm(word.after.low, "verb") is None:
                yield Slip(f"{word.low} {head.tag}", {word: ""})
            elif head.tag == "VBG":
                yield Slip(f"{word.low} VBG", {word: ""})


def missing_subject(word: Word) -> Slips:
    verb = word.after
    if word.form not in among("it there") or word.head.subject is not word or word.in_question:
        return
    opens = not word.at or word.before.low in among("because if when , think")
    if opens and verb.form in among("is was are") and (word.at == 0 or word.before.low != ","):
        yield Slip(f"{word.low} {word.before.low} {verb.low}", {word: ""})
    if word.low == "there" and not word.at and verb.form in among("is are"):
        yield Slip("there have", {verb: "has" if verb.low == "is" else "have"})


def gerunds(word: Word) -> Slips:
    before = word.before
    if word.tag != "VBG" or word.lemma == word.low or word.pos not in among("VERB AUX"):
        return
    if (
        before.lemma in among(tables.TAKE_GERUND) and before.pos == "VERB"
    ) or before.low == "worth":
        yield Slip(before.lemma, {word: f"to {word.lemma}"})
        yield Slip(f"{before.lemma} bare", {word: word.lemma})
    elif before.low == "to" and before.before.low in among("forward used accustomed"):
        if before.before.low != "used" or before.before.subject.pos == "PRON":
            yield Slip(before.before.low, {word: word.lemma})
    elif (
        before.low in among("of in at about without for by before after instead on")
        and before.relation == "mark"
        and (word.child("obj") or before.low in among("at without"))
    ):
        yield Slip(before.low, {word: word.lemma})
        yield Slip(f"{before.low} to", {word: f"to {word.lemma}"})


def infinitives(word: Word) -> Slips:
    verb, governor = word.after, word.before
    if word.low != "to" or verb.tag != "VB" or not verb.whole:
        return
    if governor.pos == "VERB" and governor.lemma in among(tables.TAKE_INFINITIVE):
        yield Slip(f"{governor.lemma} bare", {word: ""})
        if governor.lemma != "learn":
            yield Slip(f"{governor.lemma} ing", {word: "", verb: verb.inflected("gerund")})
        yield Slip("to ing", {verb: verb.inflected("gerund")})
        if governor.tag == "VBD" and verb.low != "be":
            yield Slip("to past", {verb: verb.inflected("past")})
    elif governor.lemma in among("have need able ought going like") and governor.pos != "ADP":
        yield Slip(f"{governor.lemma} bare", {word: ""})
    elif verb.relation == "advcl" and verb.head.lemma in among("go come") and governor.at > 1:
        yield Slip("for", {word: "for"})
        yield Slip("for to", {word: "for to"})


def verb_patterns(word: Word) -> Slips:
    person, following = word.after, word.after.after
    if word.pos != "VERB" or not word.whole:
        return
    if person.form in among(tables.PERSONS):
        if word.lemma in among("let make") and following.tag == "VB" and word.tag != "VBN":
            yield Slip(word.lemma, {following: f"to {following.text}"})
        if following.low == "to" and following.after.tag == "VB":
            if word.lemma in among("want tell ask allow advise like need expect encourage"):
                yield Slip(f"{word.lemma} bare", {following: ""})
            subject = table("me:I you:you us:we them:they").get(person.low)
            if word.lemma == "want" and subject:
                yield Slip("want that", {person: f"that {subject[0]}", following: ""})
    to_person = person.low == "to" and following.form in among(tables.PERSONS)
    if to_person and word.lemma in among("explain say suggest describe speak listen"):
        yield Slip(f"{word.lemma} me", {person: ""})
    if word.low == "had" and person.low == "better" and following.tag == "VB":
        yield Slip("had better", {following: f"to {following.text}"})


def agreement(word: Word) -> Slips:
    subject = _predicate(word).subject
    if not subject or word.tag not in among("VBZ VBP VBD") or subject.child("conj"):
        return
    if subject.low == "there":
        subject = word.child("nsubj")
    clear = subject.low in among(tables.SUBJECTS + " everyone everybody nobody people this")
    clear = clear or (
        subject.tag in among("NN NNS")
        and subject.lemma
        not in among(tables.COLLECTIVE + " couple number lot majority half media data")
    )
    if not clear or subject.child("conj nummod") or word.before.before.low in among("if wish"):
        return
    if _predicate(word).has("if") or (_predicate(word).relation == "ccomp" and word.tag == "VBD"):
        return
    kind = subject.low if subject.pos == "PRON" else f"{subject.tag} {word.before is subject}"
    if wrongs := table(tables.AGREEMENT).get(word.form):
        yield from (Slip(f"{kind} {word.form}", {word: wrong}) for wrong in wrongs)
    elif word.whole and word.tag != "VBD" and word.inflected("past") != word.lemma:
        wrong = word.lemma if word.tag == "VBZ" else word.inflected("third")
        yield Slip(f"{kind} {word.tag}", {word: wrong})


def irregular_forms(word: Word) -> Slips:
    if word.tag in among("NNS PRP") and word.whole:
        yield from (swap(word, w) for w in table(tables.IRREGULAR_PLURALS).get(word.low, ()))
    if word.pos != "VERB" or word.tag not in among("VBD VBN") or word.lemma in among("be have do"):
        return
    past, participle = word.inflected("past"), word.inflected("participle")
    regular = word.lemma.removesuffix("e") + "ed"
    if (
        word.whole
        and word.low in (past, participle)
        and not past.endswith("ed")
        and regular not in word.lexicon
    ):
        yield swap(word, regular)
    if word.low == participle and word.has("have has had 've was been") and word.tag == "VBN":
        if participle != past and word.low != "got":
            yield swap(word, past)
        if word.low != word.lemma and word.before.low in among("have has 've never already"):
            yield Slip("perfect base", {word: word.lemma})
    elif (
        word.low == past != participle != word.lemma
        and _is_finite_after_subject(word)
        and word.before.pos == "PRON"
        and word.low != "got"
    ):
        yield swap(word, participle)


GENERATORS = (
    conditionals, time_clauses, since_and_for, past_times, modals, passives, extra_be, missing_be,
    missing_subject, gerunds, infinitives, verb_patterns, agreement, irregular_forms,
)  # fmt: skip
