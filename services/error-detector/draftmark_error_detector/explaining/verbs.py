"""Agreement, tense and verb form."""

from draftmark_analysis.encoders.reader import Node
from draftmark_analysis.resources.lexicon import SLOTS
from draftmark_error_detector.explaining import word_lists as lists
from draftmark_error_detector.explaining.case import Case, Explanation, joined

_BE = {
    "be": {"base"},
    "am": {"present"},
    "is": {"third"},
    "are": {"present"},
    "was": {"past"},
    "were": {"past"},
    "been": {"participle"},
    "being": {"gerund"},
}
_PLURAL_PRONOUNS = frozenset({"you", "we", "they"})
_SINGULAR_PRONOUNS = frozenset({"he", "she", "it"})
_PAST_PERIODS = frozenset({"night", "week", "weekend", "month", "year", *lists.SEASONS})
_FEELINGS = ("bor", "interest", "excit", "tir", "surpris", "disappoint", "confus", "annoy", "amaz")


def verbs(case: Case) -> Explanation | None:
    if {case.was, case.now} == {"", "to"} or (case.now == "to" and case.was in lists.PREPOSITIONS):
        return _infinitive_marker(case)
    if len(case.old) == len(case.new) == 1 and (found := _one_verb(case)):
        return found
    changed = (*case.old, *case.new)
    helping = [word for word in changed if word in lists.AUXILIARIES or word == "to"]
    main = {case.lexicon.lemma(word, "verb") for word in changed if word not in helping}
    if main:
        one_verb = len(main) == 1 and len(changed) - len(helping) == 2 and helping
        if not one_verb or not case.lexicon.paradigm(main.pop(), "verb"):
            return None
    elif not _only_helps(case):
        return None
    if case.old and any(
        {case.old[0], *case.new[:1]} == set(forms) for forms in lists.AGREEING_FORMS
    ):
        return case.because("verb_agreement", "agreement.other")
    if "to" in changed:
        return _governed_form(case) or case.because(
            "verb_form", "verb.other", phrase=case.phrase(1, 0)
        )
    return _other_tense(case)


def _other_tense(case: Case) -> Explanation:
    verb_follows = case.node(case.end).word_class in ("VERB", "AUX")
    return case.because("verb_tense", "tense.other", phrase=case.phrase(1, verb_follows))


def _only_helps(case: Case) -> bool:
    """Whether an edit of auxiliaries alone is about the tense of a verb that follows."""
    if "to" in (*case.old, *case.new) or (not case.old and case.now in lists.FORMS_OF_BE):
        return False
    ahead = (case.node(place).word_class for place in range(case.end, case.end + 2))
    return not {"VERB", "AUX"}.isdisjoint(ahead) or bool(lists.MODALS & {*case.old, *case.new})


def _slots(case: Case, word: str, of: str) -> set[str]:
    """The places of `word` in the paradigm of the verb `of`."""
    if of in _BE:
        return _BE.get(word, set())
    forms = case.lexicon.paradigm(of, "verb") or []
    same = (case.lexicon.neutral(form) == case.lexicon.neutral(word) for form in forms)
    return {slot for slot, found in zip(SLOTS["verb"], same, strict=False) if found}


def _one_verb(case: Case) -> Explanation | None:
    was, now = _slots(case, case.was, case.now), _slots(case, case.now, case.now)
    pair = {case.was, case.now}
    agreeing = any(pair == set(forms) for forms in lists.AGREEING_FORMS) or pair in (
        {"am", "is"},
        {"am", "are"},
    )
    if not agreeing and not (was and now):
        return None
    node = case.node(case.start)
    by_number = (
        not agreeing
        and was | now <= {"base", "third", "past", "participle"}
        and "third" in was | now
        and "base" in was | now
    )
    if by_number and node.word_class not in ("VERB", "AUX"):
        return None
    if case.was.startswith(_FEELINGS) and {case.was[-2:], case.now[-2:]} == {"ed", "ng"}:
        return case.because(
            "word_form", "form.feeling" if case.now.endswith("ed") else "form.cause"
        )
    if not agreeing and (found := _governed_form(case)):
        return found
    if agreeing or by_number:
        return _agreement(case, node)
    if node.word_class not in ("VERB", "AUX") and "gerund" not in now:
        return case.because("word_form", "form.other")
    finite = _subject(case, node) is not None and not _helpers(case, node)
    if finite and "past" in now and was & {"base", "third", "present"}:
        time = _past_time(case, node)
        return case.because("verb_tense", "tense.past_time" if time else "tense.past", time=time)
    if finite and "past" in was and now & {"base", "third", "present"}:
        return case.because("verb_tense", "tense.present")
    if "gerund" in now and case.start == 0 and node.relation.startswith(("csubj", "nsubj")):
        return case.because("verb_form", "verb.gerund_subject")
    tensed = {"base", "third", "present", "past"}
    if was & tensed and now & tensed and node.relation == "conj":
        return _other_tense(case)
    return case.because("verb_form", "verb.other", phrase=case.phrase(1, 0))


def _governed_form(case: Case) -> Explanation | None:
    """Where the word before, adverbs aside, dictates the form."""
    if len(case.new) != 1:
        return None
    place = case.start - 1
    while place > 0 and (case.node(place).word_class == "ADV" or case.lower(place) == "not"):
        place -= 1
    before, now = case.lower(place), _slots(case, case.now, case.now)
    if not before:
        return None
    node = case.node(place)
    helps = node.word_class == "AUX" and node.head == case.parse.node_of(case.start)
    if "base" in now and (
        before in lists.MODALS or before == "to" or (helps and before in lists.FORMS_OF_DO)
    ):
        reason = "base"
    elif "participle" in now and helps and before in lists.FORMS_OF_HAVE | lists.FORMS_OF_BE:
        reason = "participle"
    elif "gerund" in now and before == "to":
        return case.because(
            "verb_form", "verb.gerund", before=joined(case.words[max(0, place - 1) : place + 1])
        )
    elif "gerund" in now and (
        before in lists.PREPOSITIONS or case.lexicon.lemma(before, "verb") in lists.TAKE_GERUND
    ):
        reason = "gerund"
    else:
        return None
    return case.because("verb_form", f"verb.{reason}", before=case.words[place])


def _infinitive_marker(case: Case) -> Explanation | None:
    node = case.node(case.end)
    if node.word_class not in ("VERB", "AUX") or "base" not in _slots(case, case.after, case.after):
        return None
    if case.old and case.new:
        return case.because("verb_form", "verb.to_before")
    if case.old and case.before in lists.MODALS:
        return case.because("verb_form", "verb.no_to")
    if case.new and case.before and case.node(case.start - 1).word_class == "VERB":
        return case.because("verb_form", "verb.needs_to")
    return case.because("verb_form", "verb.other", phrase=case.phrase(1, 1))


def _clause_head(case: Case, verb: Node) -> int:
    helps = verb.relation in ("aux", "aux:pass", "cop")
    return verb.head if helps else case.parse.node_of(verb.token)


def _subject(case: Case, verb: Node) -> Node | None:
    dependants = case.parse.dependants(_clause_head(case, verb))
    return next((node for node in dependants if node.relation.startswith("nsubj")), None)


def _helpers(case: Case, verb: Node) -> list[Node]:
    dependants = case.parse.dependants(_clause_head(case, verb))
    return [n for n in dependants if n.relation.startswith("aux") and n.token < verb.token]


def _agreement(case: Case, verb: Node) -> Explanation:
    subject = _subject(case, verb)
    singular = case.now in (forms[0] for forms in lists.AGREEING_FORMS) or "third" in _slots(
        case, case.now, case.now
    )
    reason = "other"
    if subject and case.is_settled(subject.token):
        word = subject.word.lower()
        own = case.parse.dependants(case.parse.nodes.index(subject))
        if any(node.relation == "conj" for node in own):
            with_and = "and" in map(str.lower, case.words[subject.token : verb.token])
            reason = "joined" if with_and and not singular else "other"
        elif word == "i" or word in (_SINGULAR_PRONOUNS if singular else _PLURAL_PRONOUNS):
            reason = "pronoun"
        elif singular and (
            subject.tag in ("NN", "NNP") or word in ("this", "everyone", "everybody")
        ):
            reason = "singular"
        elif not singular and subject.tag in ("NNS", "NNPS"):
            reason = "plural"
    return case.because(
        "verb_agreement", f"agreement.{reason}", subject=subject.word if subject else ""
    )


def _past_time(case: Case, verb: Node) -> str:
    """Words in the verb's own clause that put it in the past."""
    for node in case.parse.dependants(_clause_head(case, verb)):
        word, place = node.word.lower(), node.token
        if node.relation.startswith(("obl", "advmod")) and "since" not in case.words[:place][-3:]:
            if word == "yesterday":
                return node.word
            if word == "ago" and place >= 2:
                return joined(case.words[place - 2 - (case.lower(place - 3) == "a") : place + 1])
            periods = _PAST_PERIODS | lists.DAYS | lists.MONTHS
            if (
                word in periods
                and case.lower(place - 1) == "last"
                and case.lower(place - 2) != "the"
            ):
                return joined(case.words[place - 1 : place + 1])
    return ""
