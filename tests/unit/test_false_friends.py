"""A false friend's note speaks on the first language's sense, and is silent on the English one."""
# ruff: noqa: E501

import pytest

from draftmark_analysis.text.segmentation import segment
from draftmark_coherence.false_friends import FIRST_LANGUAGES, false_friend_notes

# The first language, the writer's sentence with [the span|its suggestion], and a right use.
CASES = """
fr: [Actually|Currently], I am living in Lyon. / People think I am a nurse. Actually, I work in a bank.
fr-CA: I'm [actually|currently] working in a hotel. / The film was actually quite good.
pt_BR: I lived in Faro before, but [actually|currently] I live in Porto. / It looks new, but actually we live in an old mill.
es: My [actual|current] job is boring. / The actual cost was much higher.
ru: This is a very [actual|topical] problem. / What were his actual words?
de: We could [eventually|possibly] meet on Friday. / After three hours we could eventually go home.
es: I [assisted to|attended] a concert. / She assisted the teacher in class.
es: I can't [assist|attend] the meeting. / He assisted the wedding photographer.
ES: WE [ASSIST TO|ATTEND] ENGLISH CLASSES. / We assist students with lessons.
pt: We [assist|watch] TV at night. / They assist film crews.
de: I [became|got] a new bike for my birthday. / She became a bike mechanic.
de: Can I [become|get] a coffee, please? / My hobby became a job.
de: Yesterday I [became|got] a letter from my aunt. / I became a teacher for the money.
de: I forgot my [handy|mobile phone] at home. / This is a handy tool.
de: They [controlled|checked] our tickets. / They control ticket prices.
fr: The band was on the [scene|stage]. / The police were soon on the scene of the show.
fr: I did [a stage|an internship] in a bank. / We built a stage in the hotel.
fr: I bought a novel at the [library|bookshop]. / I borrowed a novel from the library.
it: We [passed|spent] a week in Rome. / We passed a church in Rome.
es: She is very [sensible|sensitive] and cries a lot. / It is sensible to light a fire.
es: My sister is six months [embarrassed|pregnant]. / I was embarrassed by my mistake.
es: The party was a great [exit|success]. / The hall has a big exit.
pt: I [pretend|intend] to study law next year. / The children pretend to be lions.
es: We [realized|carried out] a survey about sport. / We realized the survey about sport was wrong.
ru: I went to the [magazine|shop] to buy bread. / I went to the shop to buy a magazine.
pl: He works in a [fabric|factory]. / He works in a fabric shop.
ja: I live in a small [mansion|flat]. / The duke lives in a mansion.
zh-Hans: Please [open|turn on] the light. / Please open the light blue box.
ar: He [drinks|smokes] ten cigarettes a day. / He drinks tea with cigarettes.
"""


def notes(text, language):
    return false_friend_notes(segment(text), language)


@pytest.mark.parametrize("case", CASES.strip().splitlines())
def test_a_false_friend_is_noted_and_a_right_use_is_not(case):
    language, marked, right = case.replace(": ", " / ", 1).split(" / ")
    before, wrong, fix, after = marked.replace("[", "|").replace("]", "|").split("|")
    (note,) = notes(before + wrong + after, language)
    assert (note.start, note.end) == (len(before), len(before + wrong))
    assert (note.kind, note.text, note.suggestions) == ("false_friend", wrong, [fix])
    assert notes(before + fix + after, language) == notes(right, language) == []


@pytest.mark.parametrize("language", [None, "en", "ja", "tlh"])
def test_other_writers_get_no_note(language):
    assert notes("I assisted to a concert.", language) == []


def test_the_note_names_both_senses():
    assert notes("I assisted to a concert.", "es")[0].message == (
        "“assisted” looks like “asistir”, but in English it usually means “help”. "
        "Did you mean “attended”?"
    )


@pytest.mark.parametrize("language", sorted(FIRST_LANGUAGES))
def test_every_languages_patterns_compile_and_spare_a_name(language):
    assert notes("We live near the Sea of Geneva.", language) == []
