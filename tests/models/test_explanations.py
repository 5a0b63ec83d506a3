"""The reason and the lesson for a given edit, over the real parse."""

import re
from string import Formatter

import pytest

from draftmark_analysis.registry import ModelRegistry
from draftmark_analysis.text.tokens import tokenise
from draftmark_contract.messages import CATALOGUE
from draftmark_error_detector.edits import difference
from draftmark_error_detector.explaining.case import Case
from draftmark_error_detector.explaining.explain import explain
from draftmark_error_detector.explaining.lessons import LESSON_OF
from draftmark_error_detector.selecting.misreadings import is_misreading
from draftmark_teaching.lessons import lessons
from draftmark_training.corpora.textbook import parse_line


@pytest.fixture(scope="module")
def arguments():
    registry = ModelRegistry()

    def of(line):
        sentence = parse_line("", line)
        old, new = (tuple(t.text for t in tokenise(s)) for s in (sentence.text, *sentence.fixed))
        (parse,) = registry.reader.parse([old])
        return difference(old, new), old, (), parse, registry.lexicon

    return of


@pytest.fixture(scope="module")
def why(arguments):
    return lambda line: explain(*arguments(line))


@pytest.mark.parametrize(
    ("line", "category", "lesson"),
    [
        ("I [am |]agree with you.", "verb_form", "extra-be"),
        ("Where [|do ]you live?", "question", "questions-with-do"),
        ("Why [you are|are you] sad?", "question", "question-word-order"),
        ("Tell me where [is she|she is].", "question", "indirect-questions"),
        ("I [|do ]not like rain.", "negation", "negatives-with-do"),
        ("We didn't see [nothing|anything].", "negation", "double-negatives"),
        ("It [was |]happened at noon.", "passive", "verbs-with-no-passive"),
        ("The letter was [send|sent] on Monday.", "passive", "passive-voice"),
        ("Tea is [more cheap|cheaper] than coffee.", "comparison", "comparatives"),
        ("Tea is cheaper [that|than] coffee.", "comparison", "than-and-as"),
        ("I am used to [get|getting] up early.", "verb_form", "used-to"),
        ("She let me [to |]drive.", "verb_form", "make-and-let"),
        ("If it [will rain|rains], we will stay in.", "verb_tense", "first-conditional"),
        ("If I had a boat I [will|would] sail.", "verb_tense", "unreal-conditionals"),
        ("I [live|have lived] here since May.", "verb_tense", "since-for-ago"),
        ("I [have seen|saw] him yesterday.", "verb_tense", "present-perfect-or-past"),
        ("There [are a|is an] old bridge.", "verb_agreement", "there-is-there-are"),
        ("She is good [in|at] chess.", "preposition", "dependent-prepositions"),
        ("We discussed [about |]the plan.", "preposition", "verbs-without-prepositions"),
        ("He [made|did] his homework.", "collocation", "make-and-do"),
        ("I like it[, it|. It] is cheap.", "sentence_boundary", "comma-splices"),
        ("We had [enuff|enough] time.", "spelling", "spelling-by-sound"),
        ("The bus [stoped|stopped] here.", "inflection", "spelling-endings"),
        ("He has [teached|taught] us a lot.", "inflection", "past-participles"),
        ("[Is|Does] your uncle play chess?", "question", "questions-with-do"),
        ("When will [start the show|the show start]?", "question", "question-word-order"),
        ("Did the bus [stopped|stop]?", "verb_form", "questions-with-do"),
        ("I wonder [is he|if he is] ill.", "question", "indirect-questions"),
        ("What a big dog [have you|you have]!", "word_order", None),
        ("He told us [don't|not to] run.", "negation", None),
        ("If the key [will|does] not fit, call me.", "verb_tense", "first-conditional"),
        ("If I [would have|had] seen it, I would have run.", "verb_tense", "unreal-conditionals"),
        (
            "By the time she [will come|comes], it will be dark.",
            "verb_tense",
            "future-time-clauses",
        ),
        ("It [is depend|depends] on the day.", "verb_form", "extra-be"),
        ("I was [impressing|impressed] by the view.", "word_form", "ed-and-ing-adjectives"),
        ("We couldn't help [to smile|smiling].", "verb_form", "verb-plus-ing"),
        ("She wants [that I|me to] stay.", "verb_form", "verb-patterns"),
        ("Near us there [has|is] a lake.", "pronoun", "there-is-there-are"),
        ("The cars [which|] parked here are old.", "pronoun", None),
        ("Please turn [off it|it off].", "word_order", "verb-and-object"),
        ("We had [strong|heavy] rain.", "collocation", "collocations"),
        ("Do you want a [peace|piece] of cake?", "confused_words", "sound-alikes"),
        ("I [works|work] in a shop.", "verb_agreement", "third-person-s"),
        ("She [dont|doesn't] eat meat.", "verb_agreement", "subject-verb-agreement"),
        ("I [brang|brought] my lunch.", "inflection", "irregular-past"),
        ("It was a lovely [weding|wedding].", "spelling", "double-letters"),
        ("The town was [destroed|destroyed].", "spelling", None),
        ("It [don't works|doesn't work].", "verb_agreement", "subject-verb-agreement"),
        ("We helped [in |]backstage.", "preposition", "place-prepositions"),
        ("I dont want [nothing|anything].", "negation", "double-negatives"),
        ("I am not [use|used] to the cold.", "verb_form", "used-to"),
        ("My dream is [|to ]help animals.", "verb_form", None),
        ("We had the chance [for|to] see it.", "verb_form", None),
        ("I look forward [|to ]your reply.", "preposition", "dependent-prepositions"),
        ("We took a different [way|route].", "word_choice", None),
    ],
)
def test_category_and_lesson(why, line, category, lesson):
    found = why(line)
    assert (found.category, found.lesson) == (category, lesson)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("She [have|has] a new job.", "After “She”, use “has”."),
        (
            "I can [swimming|swim] very well.",
            "After “can”, use the base form of the verb: “swim”.",
        ),
        (
            "My birthday is [on|in] July.",
            "Use “in” with months, seasons and years: “in July”.",
        ),
        (
            "I am used to [get|getting] up early.",
            "“Be used to” and “get used to” take the -ing form: “getting”.",
        ),
    ],
)
def test_the_message_states_the_rule(why, line, message):
    found = why(line)
    assert CATALOGUE[found.message_id].format(**found.args) == message


@pytest.mark.parametrize(
    ("line", "phrase"),
    [
        ("She [|can ]swim very well.", "She can swim"),
        ("He is married [with|to] my older sister.", "married to my older sister"),
        ("She has [|a ]part-time job.", "a part-time job"),
        ("Is there anything else [do |]I need?", "else I need"),
        ("My little brother [|is ]in the garden.", "My little brother is in the garden"),
    ],
)
def test_a_quotation_ends_where_a_phrase_does(why, line, phrase):
    assert why(line).args["phrase"] == phrase


@pytest.mark.parametrize(
    ("line", "misreads"),
    [
        ("I can't wait until I [see|saw] you.", True),
        ("I waited until I [see|saw] you.", False),
        ("Childern [like|likes] sweets.", True),
        ("Nobdy [like|likes] rain.", False),
        ("It has grown since I [have |]last seen it.", True),
        ("It has grown since I [have |]last visited it.", False),
        ("I'm [going|go] to the gym.", True),
        ("I can [going|go] to the gym.", False),
        ("They like to [swim|swimming].", True),
        ("They look forward to [swim|swimming].", False),
        ("We slept in [|a ]log cabins.", True),
        ("We slept in [|a ]log cabin.", False),
    ],
)
def test_an_edit_that_misreads_its_sentence(arguments, line, misreads):
    edit, words, *rest = arguments(line)
    assert is_misreading(explain(edit, words, *rest), Case(words, edit, *rest)) == misreads


def test_each_lesson_and_message_exists():
    assert set(LESSON_OF.values()) <= set(lessons())
    assert set(LESSON_OF) <= set(CATALOGUE)


def test_no_message_only_says_that_something_fits_better():
    texts = ("".join(part[0] for part in Formatter().parse(t)) for t in CATALOGUE.values())
    assert [text for text in texts if re.search(r"fits? (here )?better", text)] == []
