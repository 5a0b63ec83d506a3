"""Each source of findings three ways: it fires, its fix is right, and it spares correct text."""

import re
from itertools import pairwise, product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from draftmark_analysis.registry import ModelRegistry
from draftmark_analysis.text.segmentation import segment
from draftmark_contract.categories import CATEGORIES
from draftmark_contract.messages import CATALOGUE
from draftmark_error_detector.edits import Edit, applied
from draftmark_error_detector.explaining.explain import explain
from samples import ADVANCED, BEGINNER, CLEAN_PROSE, INTERMEDIATE, LETTER, SPANISH, mended


@pytest.fixture(scope="module")
def errors(feedback):
    return lambda text, **options: feedback(text, include=["errors"], **options)["errors"]


@pytest.mark.parametrize(
    ("wrong", "right", "source"),
    [
        ("We went to a nice resturant.", "We went to a nice restaurant.", "speller"),
        ("We cooked a delisious dinner.", "We cooked a delicious dinner.", "speller"),
        ("I saw an elefant at the zoo.", "I saw an elephant at the zoo.", "speller"),
        ("Please weight for me here.", "Please wait for me here.", "homophone"),
        ("I am agree with you.", "I agree with you.", "grammar"),
        ("I will go there in the weekend.", "I will go there at the weekend.", "ngram"),
        ("He catched the ball.", "He caught the ball.", "word_rule"),
        ("The farmer saw three wolfs.", "The farmer saw three wolves.", "word_rule"),
        ("It is unpossible to sleep here.", "It is impossible to sleep here.", "derivation"),
        ("I am tired because is late.", "I am tired because it is late.", "grammar"),
        ("Thank you for you letter.", "Thank you for your letter.", "editor"),
        ("The boys in my class likes football.", "The boys in my class like football.", "grammar"),
        ("I like tea ,but I hate coffee.", "I like tea, but I hate coffee.", "spacing"),
    ],
)
def test_each_source(errors, wrong, right, source):
    found = errors(wrong)
    assert [error["source"] for error in found] == [source]
    assert mended(wrong, found) == right
    assert errors(right) == []


@pytest.mark.parametrize("name", CATEGORIES)
def test_each_categorys_published_example_is_true(errors, name):
    category = CATEGORIES[name]
    variety = "british" if name == "variety" else "any"
    found = errors(category.wrong, variety=variety)
    assert [error["category"] for error in found] == [name]
    assert mended(category.wrong, found) == category.right
    assert errors(category.right, variety=variety) == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("She have a new job.", "With “She”, a verb in the present ends in -s: “has”."),
        ("Thank you for the informations.", "“information” is uncountable, so it has no plural."),
        ("I ate a apple.", "“apple” starts with a vowel sound, so use “an”."),
        (
            "Yesterday I walk to school.",
            "“Yesterday” is in the past, so use the past form “walked”.",
        ),
        (
            "I can swimming very well.",
            "After “can”, use the base form of the verb, with no “to”: “can swim very well”.",
        ),
        (
            "My birthday is on July.",
            "Use “in” with months, seasons and years, and in “in the morning”: “is in July”.",
        ),
        ("We had a beautifull day.", "“beautiful” has only one “l” at this place."),
    ],
)
def test_messages_say_why_in_the_learners_words(errors, text, message):
    assert [error["message"] for error in errors(text)] == [message]


@pytest.mark.parametrize(
    ("text", "fixed"),
    [
        ("🎉🎉 My sister love 🍕 pizza.", "🎉🎉 My sister loves 🍕 pizza."),
        ("Hi Jo,\r\n\r\nHe have a bike.\r\n", "Hi Jo,\r\n\r\nHe has a bike.\r\n"),
        ("I’m sorry, but she doesnt know.", "I’m sorry, but she doesn’t know."),
        ("MY FREIND LIVES IN PERU.", "MY FRIEND LIVES IN PERU."),
        (
            "Chidi and Siobhan flew to Wroclaw in Febuary.",
            "Chidi and Siobhan flew to Wroclaw in February.",
        ),
        (
            "My favorite color is red, like my neigbor's car.",
            "My favorite color is red, like my neighbor's car.",
        ),
        (
            "My favourite colour is red, like my neigbor's car.",
            "My favourite colour is red, like my neighbour's car.",
        ),
        ("Send it to jo_99@exampel.com or www.exampel.com/frend.", None),
        ("We met in the after\u00adnoon at a well\u2011known café.", None),
        ("We had a long conver-\nsation about it.", None),
    ],
)
def test_text_as_people_type_it(errors, text, fixed):
    assert mended(text, errors(text)) == (fixed or text)


@pytest.mark.parametrize("text", [CLEAN_PROSE, ADVANCED])
def test_clean_prose_raises_no_alarm(errors, text):
    assert [(error["text"], error["suggestions"]) for error in errors(text)] == []


def test_snapshot_over_clean_prose(feedback):
    """A new alarm shows here as a diff. Those in the snapshot are known false alarms."""
    essays = Path(__file__).parents[1] / "essays"
    reply = feedback((essays / "clean_everyday.txt").read_text("utf-8"), include=["errors"])
    alarms = [f"{error['text']} -> {error['suggestions'][0]}" for error in reply["errors"]]
    alarms += [f"{suspect['text']} -> ?" for suspect in reply["suspects"]]
    assert alarms == (essays / "clean_everyday.alarms.txt").read_text("utf-8").splitlines()


@pytest.mark.parametrize(
    ("text", "fixed"),
    [
        ("We don't have enuff chairs.", "We don't have enough chairs."),
        ("He has a lot of nolej about trains.", "He has a lot of knowledge about trains."),
        ("My frend is realy nise.", "My friend is really nice."),
        ("We saw a gnu and a yak.", None),
        ("They walked along the rode.", "They walked along the road."),
        ("I don't no his name.", "I don't know his name."),
        ("She rode her bike to the road's end.", None),
        ("I think shes at home.", "I think she's at home."),
        ("Peters dog is big.", "Peter's dog is big."),
        ("The pool is shut on Monday's.", "The pool is shut on Mondays."),
        ("It was on Monday's news.", None),
        ("We play chess on saturdays.", "We play chess on Saturdays."),
        ("I go skating on sundays.", "I go skating on Sundays."),
        ("We bought six egg's.", "We bought six eggs."),
        ("The children' playground is new.", "The children's playground is new."),
        ("The childrens' ward is upstairs.", "The children's ward is upstairs."),
        ("I have never swam in a lake.", "I have never swum in a lake."),
        ("He sawed the plank in half.", None),
        ("She is a 18-year-old student.", "She is an 18-year-old student."),
        ("We need an USB stick.", "We need a USB stick."),
        (
            "It's a very intresting and beatiful plase.",
            "It's a very interesting and beautiful place.",
        ),
        ("I don't know weather he is coming.", "I don't know whether he is coming."),
        ("Few of the seats were taken.", None),
    ],
)
def test_slips_in_a_word(errors, text, fixed):
    assert mended(text, errors(text)) == (fixed or text)


@pytest.mark.parametrize(
    ("before", "verb"),
    [("Tomorrow is my birthday.", "makes"), ("Yesterday was my birthday.", "made")],
)
def test_tense_follows_the_text_around_it(errors, before, verb):
    text = f"{before} My mother make a cake."
    assert mended(text, errors(text)) == f"{before} My mother {verb} a cake."


@pytest.mark.parametrize(
    ("text", "fixed"),
    [
        ("After school，I play chess。", "After school, I play chess."),
        ("SHE TEACHED US TWO SONG.", "SHE TAUGHT US TWO SONGS."),
        ("I NEED A GOOD IELTS SCORE.", None),
        (
            "My Brother Live In A Small Flat In London.",
            "My brother lives in a small flat in London.",
        ),
        ("We follow a few influencers and vloggers.", None),
        ("My bestie is a youtuber, and she loves matcha.", None),
        ("Last May I rided a camel.", "Last May I rode a camel."),
        ("Parking is the difficultest thing.", "Parking is the most difficult thing."),
        ("Everyone must recycle their trushes at home.", None),
        ("We were very hopefull.", "We were very hopeful."),
        ("It is essential that every worker attend the course.", None),
        ("I go to the post office on Monday. I send a letter to my mother.", None),
        ("I've opened the box you sent me, and the lens is cracked.", None),
        ("It isn 't far.", "It isn't far."),
        ("im tired and i wont come on sundays.", "I'm tired and I won't come on Sundays."),
        (
            "The sun is low above the sea,\nThe gulls are calling out to me,\n"
            "And all the boats are coming home\nAcross the bright and silver foam",
            None,
        ),
        ("My favourite city\n\nI live in Porto. It is by the sea.", None),
        ("Sleep helps memory (Okafor et al., 2019, p. 4). See notes.pdf for more.", None),
    ],
)
def test_layout_and_keyboards(errors, text, fixed):
    assert mended(text, errors(text)) == (fixed or text)


def test_edits_that_only_work_together_are_one_finding(errors):
    text = "She gave me a good advices."
    (found,) = errors(text)
    assert mended(text, [found]) in ("She gave me good advice.", "She gave me some good advice.")


@pytest.mark.parametrize(
    ("variety", "fixed"),
    [
        ("any", "The colour of the center"),
        ("british", "The colour of the centre"),
        ("american", "The color of the center"),
    ],
)
def test_variety(errors, variety, fixed):
    text = "The colour of the center of Pearl Harbor is blue."
    assert mended(text, errors(text, variety=variety)) == f"{fixed} of Pearl Harbor is blue."


def test_known_words_are_neither_errors_nor_suspects(feedback):
    text = "We cooked a delisious dinner."
    assert feedback(text)["errors"]
    reply = feedback(text, known_words=["Delisious"])
    assert reply["errors"] == reply["suspects"] == []


def test_a_skipped_category_does_not_return_as_a_suspect(feedback):
    reply = feedback("She have a beautifull house.", skip_categories=["spelling"])
    assert [(error["text"], error["priority"]) for error in reply["errors"]] == [("have", 1)]
    assert reply["suspects"] == []


def test_an_error_is_found_however_long_the_sentence(errors):
    text = "I like the sea and " * 60 + "my freind likes it too."
    assert "freind" in [error["text"] for error in errors(text)]


def test_another_language_is_not_corrected(feedback):
    reply = feedback(SPANISH)
    assert set(reply["parts"].values()) == {"withheld"}
    assert [flag["code"] for flag in reply["flags"]] == ["not_english"]


WORDS = st.sampled_from(
    [*f"{BEGINNER} {LETTER}".split(), "🐕", "\n", "\n\n", '"', "'", "-", "(", "DONT", "a\u0301"]
)


@given(
    st.lists(WORDS, min_size=1, max_size=20).map(" ".join).filter(str.strip)
    | st.sampled_from([BEGINNER, INTERMEDIATE, LETTER])
)
def test_findings_keep_the_contract(server, feedback, text):
    reply = feedback(text)
    assert reply["status"] == "complete"
    found = reply["errors"] or []
    spans = sorted([*found, *(reply["suspects"] or [])], key=lambda span: span["start"])
    assert all(span["text"] == text[span["start"] : span["end"]] != "" for span in spans)
    assert all(first["end"] <= second["start"] for first, second in pairwise(spans))
    assert sorted(error["priority"] for error in found) == list(range(1, len(found) + 1))
    catalogue = server.get("/v1/messages").json()
    for error in found:
        assert all(error["suggestions"]) and error["text"] not in error["suggestions"]
        assert error["message"] == catalogue[error["message_id"]].format(**error["args"])
        assert not re.search("“”|  ", error["message"])


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("She is a engineer.", "She is an engineer."),
        ("We waited for a hour.", "We waited for an hour."),
        ("It is an useful book.", "It is a useful book."),
        ("A old man helped us.", "An old man helped us."),
        *((text, text) for text in ("It was a unanimous vote.", "It is an onerous task.")),
    ],
)
def test_a_and_an_follow_the_sound(feedback, text, right):
    assert mended(text, feedback(text)["errors"]) == right


@pytest.mark.parametrize(
    ("text", "fixed"),
    [
        ("We saw a elefant at the zoo.", "We saw an elephant at the zoo."),
        ("The room was dirty and the staff was rude.", None),
        ("My family are coming to stay.", None),
        ("I lost my train of thought.", None),
    ],
)
def test_an_article_follows_a_respelling_and_right_usage_stays(text, fixed, errors):
    assert mended(text, errors(text)) == (fixed or text)


@pytest.fixture(scope="module")
def parsed():
    registry = ModelRegistry()
    sentences = segment(f"{LETTER}\n\n{INTERMEDIATE}\n\nIn Monday\n\nGo").sentences
    return registry.lexicon, list(zip(sentences, registry.parses(sentences), strict=True))


@pytest.mark.parametrize("new", ["", "on", "the", "is", "do not", "it", "went", ",", ".", "more"])
def test_an_edit_at_any_place_can_be_explained(parsed, new):
    lexicon, sentences = parsed
    for sentence, parse in sentences:
        words = sentence.words
        for start, width in product(range(len(words) + 1), (0, 1)):
            edit = Edit(start, min(start + width, len(words)), tuple(new.split()))
            if applied(words, [edit]) not in (words, ()):
                assert explain(edit, words, (), parse, lexicon).message_id in CATALOGUE
