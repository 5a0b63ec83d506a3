"""Findings that would mislead: changes to right English, wrong fixes and false reasons."""

import pytest

from samples import mended


@pytest.fixture(scope="module")
def errors(feedback):
    return lambda text, **options: feedback(text, include=["errors"], **options)["errors"]


def miss(*case):
    return pytest.param(*case, marks=pytest.mark.xfail(strict=True))


@pytest.mark.parametrize(
    "text",
    [
        "If it will help, I can bring a ladder.",
        "If it will make you happy, we can stay.",
        "If you will just wait here, I'll fetch the manager.",
        "I have to do an exam tomorrow.",
        "She was doing her driving test.",
        "They felled three oaks last winter.",
        "Volunteers spent the night searching the forest.",
        "The peoples of the Andes grow many kinds of potato.",
        "She was more cold than hungry.",
        "My aunt grew up in the '70s.",
        "Sorry, can't make it tonight.",
        "It was a most unusual day.",
        "Fish and chips is my favourite.",
        "I wish you were here!",
        "She is our most hard-working pupil.",
        "The shop refused to give my money back.",
        "If you will follow me, I'll take you to your seats.",
        "If she won't listen, we can do no more.",
        "Two teas and an apple juice, please.",
        "I don't like sitting there with nothing to read.",
        "We can't just do nothing while they wait.",
        "She drove for hours without stopping to rest.",
        "They were afraid for their lives.",
        "We'll call on our neighbours this evening.",
        "Let Tom and me carry it.",
        "She asked what was the matter.",
        "He hopes to found a charity.",
        "She leant against the door.",
        "The firm's headquarters is in Leeds.",
        "Toddlers are so tiring at that age.",
        "I am not good with technology.",
        "There were many mosquitoes and nobody slept.",
        "We are saving for a car, so we never eat out.",
        "My parents are saving money every month to buy a flat.",
        "They are saving some money every week for their wedding.",
        "She is training every morning for the marathon.",
        "I am revising every evening for my exams.",
        miss("I know I'm annoying when I'm hungry."),
        miss("They are a proud people with a long history."),
        miss("Can you saw this plank in half?"),
        miss("We went to the school to meet the head."),
        miss("They didn't train for nothing: they won the cup."),
    ],
)
def test_right_english_that_looks_like_an_error_stays(errors, text):
    assert mended(text, errors(text)) == text


@pytest.mark.parametrize(
    ("text", "fixed"),
    [
        ("If it will snow, we will stay in.", "If it snows, we will stay in."),
        ("Today is more cold than usual.", "Today is colder than usual."),
        ("She falled off her bike.", "She fell off her bike."),
        ("I am searching my keys.", "I am searching for my keys."),
        ("The river freezed last night.", "The river froze last night."),
        ("He pulled a mussle in his leg.", "He pulled a muscle in his leg."),
        ("I forgot the spon.", "I forgot the spoon."),
        ("If I had time, I would to learn Greek.", "If I had time, I would learn Greek."),
        ("We need a other chair.", "We need another chair."),
        ("Im going there three times for week.", "I'm going there three times a week."),
        ("She said that was feeling ill.", "She said that she was feeling ill."),
        miss("I lost a boton from my coat.", "I lost a button from my coat."),
        ("Can you repare my bike?", "Can you repair my bike?"),
        ("I am applying for the potition.", "I am applying for the position."),
        ("Please write neatlier.", "Please write more neatly."),
        ("You must drive carefullier.", "You must drive more carefully."),
        ("I still don't can swim.", "I still can't swim."),
        miss("Please press the red boton", "Please press the red button."),
        miss("My raquet is new.", "My racquet is new."),
        ("He wants to do a MSc next year.", "He wants to do an MSc next year."),
        ("I put suger in my tea.", "I put sugar in my tea."),
        ("He never eat breakfast.", "He never eats breakfast."),
        ("She doesnt can swim.", "She can't swim."),
        ("They wasnt at home.", "They weren't at home."),
        ("We must get up more early.", "We must get up earlier."),
        ("I take the dog for walk every day.", "I take the dog for a walk every day."),
        ("It is getting more and more colder.", "It is getting colder and colder."),
        ("Neither of us didn't sleep well.", "Neither of us slept well."),
        ("I have two heavy luggages.", "I have two heavy pieces of luggage."),
        ("Cut the cake into small peaces.", "Cut the cake into small pieces."),
        ("My parents wants that I study law.", "My parents want me to study law."),
        ("If I would have time I will go.", "If I had time I would go."),
        ("Sory, I am late.", "Sorry, I am late."),
        ("Nex month I start work.", "Next month I start work."),
        ("Today my son no can come to school.", "Today my son can't come to school."),
        ("When I was child I lived in a village.", "When I was a child I lived in a village."),
        ("I stay in because makes cold.", "I stay in because it is cold."),
        ("Every summer we are going to the seaside.", "Every summer we go to the seaside."),
        miss("Usually I am studying for two hours.", "Usually I study for two hours."),
        miss(
            "We went to the lake. My cousin hates water so he stay in the car. It was hot.",
            "We went to the lake. My cousin hates water so he stayed in the car. It was hot.",
        ),
        miss("The waitor was not friendly.", "The waiter was not friendly."),
        miss("He has a bad coff.", "He has a bad cough."),
        miss("He dont must go there.", "He mustn't go there."),
        miss("By the way, I need you book.", "By the way, I need your book."),
    ],
)
def test_the_fix_is_the_one_that_was_meant(errors, text, fixed):
    assert mended(text, errors(text)) == fixed


@pytest.mark.parametrize(
    "text",
    [
        "Didn't see your message, sorry.",
        "Will let you know tomorrow.",
        "Sorry, was in a meeting.",
        "Looks like rain.",
        "Sure, sounds great.",
        miss("Depends on the weather."),
    ],
)
def test_a_message_may_drop_its_subject(feedback, text):
    reply = feedback(text, include=["errors"])
    assert (reply["errors"], reply["suspects"]) == ([], [])


@pytest.mark.parametrize(
    ("text", "word", "suggestions"),
    [
        ("hi teacher sorry i didnt came", "hi", ["Hi"]),
        ("Please close the windo.", "windo", ["window"]),
        ("We goed to the zoo.", "goed", ["went"]),
        ("I don't can swim.", "don't can", ["can't", "cannot"]),
        ("How many furniture do you have?", "many", ["much"]),
        ("this is my dog i love him", "dog i", ["dog. I", "dog; I"]),
        ("We know each other since 2015.", "know", ["have known"]),
        ("Say me if you can come.", "Say", ["Tell"]),
        ("Can you borrow me your raquet?", "borrow", ["lend"]),
        miss("teacher i no understand the homework", "no", ["don't", "do not"]),
    ],
)
def test_every_suggestion_is_right(errors, text, word, suggestions):
    assert {error["text"]: error["suggestions"] for error in errors(text)}[word] == suggestions


def test_a_missing_apostrophe_hides_no_other_error(errors):
    found = errors("I didnt saw you.")
    assert [(error["suggestions"], error["category"]) for error in found] == [
        (["didn't"], "apostrophe"),
        (["see"], "verb_form"),
    ]


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("pls send me the file i need it for tomorrow", "need for"),
        ("teacher i no understand the homework can you explain me", "know"),
        ("Me and him goes to the gym.", "I and I"),
        ("He lost his job and now he is skint.", "skin."),
        ("I can teach you if you wont.", "won't"),
        ("I am available since next Monday.", "have been"),
    ],
)
def test_a_fix_that_would_mislead_is_not_shown(errors, text, wrong):
    assert wrong not in mended(text, errors(text))


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("Can you explain me why the train is late?", "“explain to me”"),
        ("I have 15 years old.", "“I am 15 years old”"),
        ("My father is engineer and he work in a bank.", "is an engineer”"),
        ("I explained him the plan but he didn't listened.", "“explained the plan to him”"),
        ("We can going to the casle.", "“can go to the castle”"),
        ("She asked me where do I live.", "“where I live”"),
        ("Nobody in the street didn't know the way.", "“knew the way”"),
    ],
)
def test_a_quotation_ends_with_its_phrase(errors, text, quoted):
    assert quoted in errors(text)[0]["message"]


@pytest.mark.parametrize(
    ("text", "message_id"),
    [
        ("I am writing for complain about my order.", "purpose"),
        ("Add the rice and a bit salt.", "quantity_phrase"),
        ("Let me now what suits you.", "confused.other"),
        ("Bring a jacket and something for eat.", "purpose"),
        ("And how much it costs with the discount?", "base_after_do"),
        ("This year it not rained much.", "base_after_not"),
    ],
)
def test_the_reason_is_the_real_one(errors, text, message_id):
    assert errors(text)[-1]["message_id"].endswith(message_id)


def test_two_apostrophes_apart_are_two_findings(errors):
    found = errors("Its raining so we cant play.")
    assert [error["suggestions"][0] for error in found] == ["It's", "can't"]


def test_an_unsure_respelling_to_a_rare_word_is_only_a_suspect(feedback):
    reply = feedback("I lost a boton from my coat.", include=["errors"])
    assert reply["errors"] == []
    assert [suspect["text"] for suspect in reply["suspects"]] == ["boton"]


@pytest.mark.parametrize(
    ("text", "lesson"),
    [
        ("I went out for to buy milk.", "infinitive-of-purpose"),
        ("It is a chance for to meet people.", None),
        ("I am happy for to help you.", None),
    ],
)
def test_only_a_purpose_is_explained_as_one(errors, text, lesson):
    (found,) = errors(text)
    assert (mended(text, [found]), found["lesson"]) == (text.replace("for to", "to"), lesson)


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("I like very much this town.", "put “very much” after"),
        ("Last week I have visited Rome.", "such as “Last week”"),
        ("Call me as soon as you will arrive.", "“as soon as”"),
    ],
)
def test_a_rule_quotes_a_whole_adverbial(errors, text, quoted):
    (found,) = errors(text)
    assert quoted in found["message"]


@pytest.mark.parametrize(
    "text",
    [
        "Usually I am studying for two hours.",
        "Normally she is working for six hours.",
        "Sometimes we are waiting for an hour.",
    ],
)
def test_a_habit_is_not_put_in_the_present_perfect(errors, text):
    assert "been" not in mended(text, errors(text))
