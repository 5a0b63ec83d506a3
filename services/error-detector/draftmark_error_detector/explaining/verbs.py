"""Agreement and verb form."""

from draftmark_analysis.encoders.reader import Node
from draftmark_error_detector.explaining import word_lists as lists
from draftmark_error_detector.explaining.case import Case, Explanation
from draftmark_error_detector.explaining.tenses import tense

_PLURAL_PRONOUNS = frozenset({"you", "we", "they"})
_SINGULAR_PRONOUNS = frozenset({"he", "she", "it"})
_FEELINGS = (
    "bor", "interest", "excit", "tir", "surpris", "disappoint", "confus", "annoy", "amaz", "worr",
    "frighten", "embarrass", "shock", "relax", "exhaust", "fascinat", "satisf", "depress", "terrif",
    "amus", "frustrat", "impress", "thrill", "disgust", "astonish", "irritat", "overwhelm", "puzzl",
)  # fmt: skip
_BEFORE_PREPOSITION_TO = frozenset(
    {"forward", "addition", "addicted", "accustomed", "object", "committed", "due", "comes", "key"}
)
_TAKE_TO = frozenset({"want", "try", "decide", "hope", "like", "learn", "begin", "start"})
_GOVERNING = lists.AUXILIARIES | lists.PREPOSITIONS
# "My hobby is swimming" is no action in progress.
_ACTIVITIES = frozenset({"hobby", "hobbies", "job", "dream", "sport", "activity", "thing"})
_TENSED = frozenset({"base", "third", "present", "past"})


def verbs(case: Case) -> Explanation | None:
    if {case.was, case.now} == {"", "to"} or (case.now == "to" and case.was in lists.PREPOSITIONS):
        return _infinitive_marker(case)
    if len(case.old) == len(case.new) == 1 and (found := _one_verb(case)):
        return found
    if len(case.old) == len(case.new) == 2 and (case.old[0], case.new[0]) == ("don't", "doesn't"):
        return case.because("verb_agreement", "agreement.other")
    changed = (*case.old, *case.new)
    helping = [word for word in changed if word in lists.AUXILIARIES or word in ("to", "for")]
    main = {case.lexicon.lemma(word, "verb") for word in changed if word not in helping}
    if case.was.endswith(("'ve", "'ll")) and case.was[:-3] == case.now:
        return tense(case)
    if main:
        if len(case.old) > 1 and case.node(case.start).tag == "NNS":
            return None
        one_verb = len(main) == 1 and len(changed) - len(helping) == 2 and helping
        if not one_verb or not case.lexicon.paradigm(main.pop(), "verb"):
            return None
    elif not _only_helps(case):
        return None
    if "to" in changed or "for" in changed:
        return _governed_form(case) or _other_form(case)
    if case.before in lists.MODALS and (found := _governed_form(case)):
        return found
    return tense(case)


def complement(case: Case) -> Explanation | None:
    """An infinitive that completes the word before it, and so says nothing of a purpose."""
    before = case.words[case.start - 1].lower() if case.start else ""
    is_completed = (
        case.lexicon.lemma(before, "noun") in lists.COMPLETED_BY_INFINITIVE
        or case.lemma(before) in _TAKE_TO
        or case.node(case.start - 1).word_class == "ADJ"
    )
    if not before or not is_completed:
        return None
    if len(case.old) > 1:
        return _other_form(case)
    return case.because("verb_form", "verb.purpose")._replace(lesson=None)


def purpose(case: Case) -> Explanation:
    if len(case.old) > 1:
        return complement(case) or case.by_topic("purpose")
    return complement(case) or case.because("verb_form", "verb.purpose")


def _other_form(case: Case) -> Explanation:
    return case.because("verb_form", "verb.other", phrase=case.phrase(1, 1))


def _only_helps(case: Case) -> bool:
    """Whether an edit of auxiliaries alone is about the tense of a verb that follows."""
    changed = {*case.old, *case.new}
    if {"to", "for"} & changed:
        return bool(case.old and case.new) and bool(changed - {"to", "for"})
    if not case.old and case.now in lists.FORMS_OF_BE:
        return False
    if not case.new and case.was in lists.FORMS_OF_DO and case.after in lists.SUBJECTS:
        return False
    ahead = (case.node(place).word_class for place in range(case.end, case.end + 2))
    perfect = "been" in changed or ("had" in changed and len(changed) > 1 and len(case.new) > 1)
    return not {"VERB", "AUX"}.isdisjoint(ahead) or bool(lists.MODALS & changed) or perfect


def _one_verb(case: Case) -> Explanation | None:
    was, now = case.slots(case.was, case.now), case.slots(case.now)
    pair = {case.was, case.now}
    agreeing = pair in map(set, lists.AGREEING_FORMS) or pair in ({"am", "is"}, {"am", "are"})
    if not agreeing and not (was and now):
        return None
    node = case.node(case.start)
    by_number = not agreeing and {"third", "base"} <= was | now and "gerund" not in was | now
    is_verb = node.word_class in ("VERB", "AUX") or case.before in lists.SUBJECTS | lists.MODALS
    if by_number and not is_verb and case.before != "to":
        return None
    if case.was.startswith(_FEELINGS) and case.was[-2:] + case.now[-2:] in ("edng", "nged"):
        return case.because("word_form", "form.feeling" if case.now[-1] == "d" else "form.cause")
    is_personal = case.lower(0) in lists.SUBJECTS - {"it", "there"}
    after_be = not lists.FORMS_OF_BE.isdisjoint(case.words[: case.start][-2:])
    if (case.was, case.now, case.after) == ("use", "used", "to") and is_personal and after_be:
        return _other_form(case)._replace(lesson="used-to")
    if "base" in now and (found := _after_added_do(case)):
        return found
    if not agreeing and (found := _governed_form(case)):
        return found
    if agreeing or by_number:
        return _agreement(case, node) if is_verb or agreeing else None
    if (case.was, case.now, case.after) == ("use", "used", "to"):
        return case.by_topic("used_to", phrase=case.phrase(1, 2))
    if "participle" in now and "base" in was and (found := _after_get_or_have(case)):
        return found
    if not is_verb and "gerund" not in now:
        return case.because("word_form", "form.other")
    if "gerund" in now and node.relation.startswith(("csubj", "nsubj")):
        return case.because("verb_form", "verb.gerund_subject")
    helped = any(
        other.relation.startswith("aux") and other.token < node.token
        for other in case.parse.dependants(case.clause_head(node))
    )
    if "past" in now and was == {"participle"} and not helped:
        return case.because("inflection", "inflection.past", lemma=case.lemma(case.now))
    if was & _TENSED and now & _TENSED and not helped:
        return tense(case)
    return _other_form(case)


def _after_added_do(case: Case) -> Explanation | None:
    """In "how much it costs", the -s goes only because another fix puts in "does"."""
    helper = next((word for word in case.added_before(2) if word in ("do", "does", "did")), None)
    if helper and case.before == "not":
        return case.by_topic("base_after_not", x=helper)
    return case.by_topic("base_after_do", x=helper) if helper and "?" in case.words else None


def _governed_form(case: Case) -> Explanation | None:
    """Where the word before, adverbs and a pronoun aside, dictates the form."""
    if not case.new:
        return None
    place = case.start - 1
    while place > 0 and (case.node(place).word_class == "ADV" or case.lower(place) == "not"):
        place -= 1
    if case.lower(place) in lists.SUBJECTS and case.lower(place - 1) in lists.AUXILIARIES:
        place -= 1
    elif case.lower(place) not in _GOVERNING:
        place = _helper_of_question(case, place)
    if not (before := case.lower(place)):
        return None
    if case.new[0] == "to" and len(case.new) == 2:
        return _needs_to(case)
    now = case.slots(case.now) if len(case.new) == 1 else set()
    helps = case.node(place).word_class == "AUX" or before.endswith(("'ve", "'m", "'re", "'ll"))
    helps = helps or case.lower(place - 1) in lists.MODALS or place < case.start - 1
    category, reason, said = "verb_form", "", case.words[place]
    if "base" in now and (before in lists.MODALS or before.endswith("'ll")):
        reason = "verb.base"
    elif "base" in now and _after_had_better(case):
        reason, said = "verb.base", "had better"
    elif "base" in now and before == "to":
        reason = "verb.after_to"
    elif "base" in now and helps and before in lists.FORMS_OF_DO:
        reason = "verb.after_negative_do" if case.words[-1] != "?" else "verb.after_asking_do"
    elif "base" in now and (causative := _causative(case)):
        reason, said = "verb.causative", causative
    elif "participle" in now and helps and (before in lists.FORMS_OF_HAVE or "'ve" in before):
        reason = "verb.participle"
    elif (
        "participle" in now
        and helps
        and (before in lists.FORMS_OF_BE or before.endswith(("'m", "'re")))
    ):
        category, reason = "passive", "passive.participle"
    elif "gerund" in now and before == "to":
        earlier = case.lower(place - 1)
        if earlier == "used" or earlier in _BEFORE_PREPOSITION_TO:
            reason = "verb.used_to" if earlier == "used" else "verb.to_as_preposition"
        said = f"{case.words[place - 1]} to" if earlier else said
    elif "gerund" in now and before in lists.PREPOSITIONS:
        reason = "verb.after_preposition"
    elif "gerund" in now and (before, case.lower(place - 1)[-3:]) == ("help", "n't"):
        reason, said = "verb.gerund", f"{case.words[place - 1]} help"
    elif "gerund" in now and case.lemma(before) in lists.TAKE_GERUND:
        reason = "verb.gerund"
    elif "gerund" in now and case.lemma(before) in lists.TAKE_GERUND_OR_TO:
        reason = "verb.ing_or_to"
    elif case.lower(place - 1) in _ACTIVITIES:
        return None
    elif "gerund" in now and helps and case.node(place).relation == "aux":
        reason = "verb.ing_after_be" if case.lemma(before) == "be" or "'" in before else ""
    return case.because(category, reason, before=said) if reason else None


def _helper_of_question(case: Case, place: int) -> int:
    """Where the helping verb stands, if only the subject parts it from the edit. Else `place`."""
    if case.words[-1] == "?":
        for at in range(place, max(-1, place - 5), -1):
            if case.lower(at) in lists.AUXILIARIES:
                return at if not at or case.node(0).tag.startswith("W") else place
            if case.node(at).word_class not in ("NOUN", "PROPN", "PRON", "DET", "ADJ", "NUM"):
                break
    return place


def _after_had_better(case: Case) -> bool:
    return case.before == "better" and case.lower(case.start - 2).endswith(("had", "'d"))


def _after_get_or_have(case: Case) -> Explanation | None:
    """A past participle, as in "got cancelled" and "had my hair cut"."""
    if case.lemma(case.before) == "get":
        return case.because("verb_form", "verb.participle")
    owned = case.lower(case.start - 2) in lists.POSSESSIVES | {"the"}
    if owned and case.lemma(case.lower(case.start - 3)) in ("have", "get"):
        return case.by_topic("causative", phrase=case.phrase(3, 0))
    return None


def _causative(case: Case) -> str:
    """The "make" or "let" whose object stands just before the edit."""
    places = range(case.start - 2, max(-1, case.start - 5), -1)
    return next((case.words[p] for p in places if case.lemma(case.lower(p)) in ("make", "let")), "")


def _infinitive_marker(case: Case) -> Explanation | None:
    node = case.node(case.end)
    if not case.new and node.tag == "VBG":
        return _other_form(case)
    # The parse takes the verb in "my aim is help people" for a noun.
    after_be = not case.old and case.before in ("is", "was")
    # So it does after a wrong preposition: "something for eat", "hesitate in contact".
    is_forced = not case.lexicon.paradigm(case.after, "noun") or case.before == "hesitate"
    is_verb = node.word_class in ("VERB", "AUX") or bool(case.old and case.new and is_forced)
    if not (after_be or is_verb) or "base" not in case.slots(case.after):
        return None
    if case.old and case.new:
        return purpose(case) if case.was == "for" else case.because("verb_form", "verb.to_before")
    if case.new:
        return _needs_to(case)
    if _after_had_better(case):
        return case.because("verb_form", "verb.no_to", before="had better")
    modal = next(
        (
            p
            for p in (1, 2, 3)[: 2 + (case.before == "please")]
            if case.lower(case.start - p) in lists.MODALS
        ),
        0,
    )
    if modal:
        return case.because("verb_form", "verb.no_to", before=case.words[case.start - modal])
    if causative := _causative(case):
        return case.because("verb_form", "verb.causative", before=causative)
    return _other_form(case)


def _needs_to(case: Case) -> Explanation:
    kind = case.node(case.start - 1).word_class if case.before else ""
    phrase = case.phrase(1, not case.old)
    if case.old[:1] == ("for",):
        return purpose(case)
    if kind == "VERB" or case.before in ("able", "ought", "have", "has", "had"):
        return case.because("verb_form", "verb.needs_to")
    if kind == "ADJ":
        return case.because("verb_form", "verb.to_after_adjective", phrase=phrase)
    for place in range(case.start - 2, max(-1, case.start - 5), -1):
        if case.lemma(case.lower(place)) in lists.TAKE_OBJECT_AND_TO:
            return case.because("verb_form", "verb.object_and_to", before=case.words[place])
    return _other_form(case)


def _agreement(case: Case, verb: Node) -> Explanation:
    singular = case.now in (forms[0] for forms in lists.AGREEING_FORMS)
    singular = singular or "third" in case.slots(case.now)
    subject = _subject(case, verb)
    reason, word = "other", subject.word.lower() if subject else ""
    if case.before == "there" or (case.after == "there" and case.words[-1] == "?"):
        reason = "there_is" if singular else "there_are"
    elif subject and case.is_settled(subject.token):
        joined = case.parse.dependants(case.parse.nodes.index(subject))
        if any(node.relation == "conj" for node in joined):
            with_and = "and" in map(str.lower, case.words[subject.token : verb.token])
            reason = "joined" if with_and and not singular else "other"
        elif word == "i" or word in (_SINGULAR_PRONOUNS if singular else _PLURAL_PRONOUNS):
            reason = "pronoun_be" if case.now in lists.FORMS_OF_BE else "pronoun"
        elif singular and (subject.tag in ("NN", "NNP") or word in ("this", "that", "one")):
            plain = case.now not in lists.FORMS_OF_BE and not word.startswith(("every", "news"))
            reason = "third_person" if plain else "singular"
        elif not singular and subject.tag in ("NNS", "NNPS"):
            reason = "plural"
    name = subject.word if subject else ""
    return case.because("verb_agreement", f"agreement.{reason}", subject=name)


def _subject(case: Case, verb: Node) -> Node | None:
    """A relative pronoun stands for the noun before it."""
    clause = case.clause_head(verb)
    subjects = (n for n in case.parse.dependants(clause) if n.relation.startswith("nsubj"))
    subject = next(subjects, None)
    if subject and subject.tag in ("WDT", "WP"):
        noun = case.head(case.parse.nodes[clause])
        return noun if noun and noun.token == subject.token - 1 else None
    if not subject and case.before in lists.SUBJECTS - {"it", "you"}:
        return case.node(case.start - 1)
    return subject
