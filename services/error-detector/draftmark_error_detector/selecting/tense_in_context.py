"""The editor reads one sentence at a time. This makes a tense follow the sentences around it."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from draftmark_analysis.encoders.reader import Node, Parse
from draftmark_analysis.resources.lexicon import Lexicon, in_case_of
from draftmark_error_detector.edits import Edit
from draftmark_error_detector.explaining.case import because
from draftmark_error_detector.explaining.word_lists import STATE_VERBS
from draftmark_error_detector.selecting.choice import Choice
from draftmark_error_detector.time_words import past_time

Time = Literal["past", "not past", "unmarked"]
# "no past": the sentences near it show no time, or none that is past.
Setting = Time | Literal["no past"]

_NOT_PAST = frozenset(
    "always every usually often sometimes now nowadays today tomorrow tonight never".split()  # noqa: SIM905
)
_PRESENT_HELPERS = frozenset({"am", "are", "'m", "'re", "will", "'ll", "wo", "can", "ca", "must"})
# A story may turn to what is always true, so the present stays as the second suggestion.
_PAST_IS_MEANT = 0.7
_MAIN = ("root", "conj", "parataxis")
_SENTENCES_BACK = 3


class Tenses(NamedTuple):
    """What a sentence shows of its own time, and its corrections in each kind of text."""

    time: Time
    in_the_past: list[Choice]
    outside_the_past: list[Choice]
    with_no_past: list[Choice]


def tenses_of(words: Sequence[str], parse: Parse, chosen: list[Choice], lexicon: Lexicon) -> Tenses:
    time = _time_of(words, parse)
    if time == "past":
        chosen = [choice for choice in chosen if not _follows_the_present(choice, parse)]
        return Tenses(time, chosen, chosen, chosen)
    past = chosen
    if time == "unmarked":
        past = [_in_past(choice, words, parse, lexicon) for choice in chosen]
        if changed := [new for old, new in zip(chosen, past, strict=True) if old is not new]:
            past += _rest_in_past(changed[0], chosen, parse, lexicon)
    present = [one for c in chosen for one in _outside_past(c, words, parse, lexicon)]
    # A verb that is right as it stands needs some sign of the past before it is changed.
    needed = [c for c in chosen if any(_outside_past(c, words, parse, lexicon))]
    return Tenses(time, past, present, needed)


def times_around(times: Sequence[Time], paragraphs: Sequence[int]) -> Iterator[Setting]:
    """For each sentence, the time that those near it in its paragraph agree on."""
    for at, paragraph in enumerate(paragraphs):
        before, after = (
            next(
                (times[n] for n in near if paragraphs[n] == paragraph and times[n] != "unmarked"),
                None,
            )
            for near in (range(at)[: -_SENTENCES_BACK - 1 : -1], range(len(times))[at + 1 : at + 2])
        )
        if before and (after in (None, before) or before == "past"):
            yield before
        elif len(times) == 1 and times[0] == "not past":
            yield "not past"
        elif len(times) > 1 and "past" not in times[max(0, at - _SENTENCES_BACK) : at + 2]:
            yield "no past"
        else:
            yield "unmarked"


def _time_of(words: Sequence[str], parse: Parse) -> Time:
    """A bare verb shows nothing, since it is what a learner writes for every tense."""
    if any(node.tag == "VBD" for node in parse.nodes) or any(
        past_time(words, place) for place in range(len(words))
    ):
        return "past"
    for node in parse.nodes:
        word = node.word.lower()
        if node.tag == "VBZ" or word in _PRESENT_HELPERS or word in _NOT_PAST:
            return "not past"
    return "unmarked"


def _follows_the_present(choice: Choice, parse: Parse) -> bool:
    """A sentence may hold both times: "I have found the bag you lost, and it is wet"."""
    if choice.why.message_id != "tense.past":
        return False
    verb = parse.nodes[parse.node_of(choice.edit.start)]
    clause = parse.nodes[verb.head] if verb.relation in ("cop", "aux", "aux:pass") else verb
    if clause.relation != "conj" or verb.tag not in ("VBZ", "VBP"):
        return False
    helpers = (n for n in parse.dependants(clause.head) if n.relation in ("aux", "cop"))
    first = next(helpers, parse.nodes[clause.head])
    return first.tag == "VBZ" or first.word.lower() in _PRESENT_HELPERS | {"have", "'ve"}


def _verb_changed(
    choice: Choice, words: Sequence[str], lexicon: Lexicon
) -> tuple[str, list[str]] | None:
    """The written verb and its forms, where the edit only puts another form in its place."""
    start, end, new = choice.edit
    if end - start == len(new) == 1 and choice.why.category in ("verb_tense", "verb_agreement"):
        forms = lexicon.paradigm(words[start], "verb") or []
        if new[0].lower() in forms:
            return words[start], forms
    return None


def _in_past(choice: Choice, words: Sequence[str], parse: Parse, lexicon: Lexicon) -> Choice:
    changed = _verb_changed(choice, words, lexicon)
    if not changed or choice.why.category != "verb_agreement" or changed[1][0] in STATE_VERBS:
        return choice
    if parse.nodes[parse.node_of(choice.edit.start)].relation not in _MAIN:
        return choice
    fix = in_case_of(changed[0], changed[1][1])
    return choice._replace(
        edit=choice.edit._replace(words=(fix,)),
        alternatives=(choice.edit,),
        why=because("verb_tense", "tense.past", fix=fix),
        confidence=choice.confidence * _PAST_IS_MEANT,
    )


def _rest_in_past(
    first: Choice, chosen: Sequence[Choice], parse: Parse, lexicon: Lexicon
) -> Iterator[Choice]:
    """Once one main verb goes into the past, those joined to it must follow."""
    for node in parse.nodes:
        forms = lexicon.paradigm(node.word, "verb")
        if node.tag == "VBP" and node.relation in _MAIN and forms and forms[0] not in STATE_VERBS:
            edit = Edit(node.token, node.token + 1, (in_case_of(node.word, forms[1]),))
            if forms[0] != forms[1] and not any(edit.clashes(other.edit) for other in chosen):
                why = because("verb_tense", "tense.past", fix=edit.words[0])
                yield first._replace(edit=edit, alternatives=(), why=why)


def _outside_past(
    choice: Choice, words: Sequence[str], parse: Parse, lexicon: Lexicon
) -> Iterator[Choice]:
    """A change to the past becomes one of agreement, or none."""
    changed = _verb_changed(choice, words, lexicon)
    if not changed or choice.why.message_id != "tense.past":
        yield choice
    elif subject := _subject_of(parse.node_of(choice.edit.start), parse):
        written, (base, *_, third) = changed
        singular = subject.tag in ("NN", "NNP") or subject.word.lower() in ("he", "she", "it")
        joined = any(n.relation == "conj" for n in parse.dependants(parse.nodes.index(subject)))
        fix = in_case_of(written, third if singular and not joined else base)
        if fix != written and subject.tag not in ("WDT", "WP"):
            edit = Edit(choice.edit.start, choice.edit.end, (fix,))
            reason = "pronoun" if subject.tag == "PRP" else "third_person" if singular else "plural"
            reason = "joined" if joined else reason
            why = because("verb_agreement", f"agreement.{reason}", subject=subject.word, fix=fix)
            yield choice._replace(edit=edit, alternatives=(), why=why)


def _subject_of(verb: int, parse: Parse) -> Node | None:
    """Its own, or else that of the verb that "and" joins it to."""
    node = parse.nodes[verb]
    heads = (verb, node.head) if node.relation == "conj" else (verb,)
    return next((n for h in heads for n in parse.dependants(h) if n.relation == "nsubj"), None)
