import pytest

from draftmark_analysis.registry import ModelRegistry
from draftmark_coherence.assessor import CoherenceAssessor
from draftmark_contract.api import AssessRequest

FORMAL = "Write a formal letter to the manager."
ESSAY = "Write an essay on transport."
FRIENDLY = "Write an email to your friend."
BODY = (
    "I ordered a lamp from you on the second of May. It arrived three weeks late, and its shade "
    "was torn. I have attached a photograph. Please send me another one."
)
POINTS = [
    "Many towns have too many cars. The streets are noisy and the air is dirty. Children cannot "
    "play outside, and older residents are afraid to cross the road. Shops lose customers because "
    "nobody enjoys walking past a queue of engines.",
    "Firstly, buses take up less room. One bus carries forty passengers. Those passengers would "
    "fill a whole street with their cars. A city with frequent buses can turn its car parks into "
    "gardens and its widest roads into markets.",
    "Secondly, bicycles are cheap. They need no fuel and little repair. Riders arrive awake and "
    "stay healthy for longer. A safe lane costs far less to build than a new road, and it lasts "
    "for decades without much attention.",
    "Another benefit comes from trams. They run on electricity. They are quiet at night and rarely "
    "late. Visitors find them easy to understand, since the rails show exactly where each line "
    "goes and the stops never move.",
]
ENDING = "In conclusion, towns should make room for other ways to travel."


@pytest.fixture(scope="module")
def notes():
    assessor = CoherenceAssessor(ModelRegistry())

    def of(kind, text, prompt=None, **options):
        found = assessor(AssessRequest(text=text, prompt=prompt, **options)).notes
        assert all(text[note.start : note.end] == note.text for note in found)
        return [note for note in found if kind in (None, note.kind)]

    return of


def quoted(found):
    return [(note.text, *note.suggestions[:1]) for note in found]


def ids(found):
    return [note.message_id.removeprefix("note.") for note in found]


def test_chat_is_judged_against_the_task(notes):
    text = "My kids hung out in the lobby for an hour. Please reply ASAP."
    assert quoted(notes("register", text, FORMAL)) == [
        ("kids", "children"),
        ("hung out", "spent time"),
        ("ASAP", "as soon as possible"),
    ]
    assert notes("register", text, FRIENDLY) == notes("register", text) == []
    assert len(notes("register", f"Dear Sir or Madam,\n\n{text}")) == 3


def test_official_phrases_do_not_suit_a_friend(notes):
    text = "The party is on Friday. Tell me at your earliest convenience."
    assert quoted(notes("register", text, FRIENDLY)) == [
        ("at your earliest convenience", "as soon as you can")
    ]
    assert notes("register", text, FORMAL) == []


@pytest.mark.parametrize(
    "text",
    [
        'Your driver told us that the delay was "no big deal", and I disagree.',
        "Two of the goats had kids in the spring.",
        "I spoke to Guy at the desk about this kind of fault.",
        "I can't attend on Monday, but Tuesday is possible.",
    ],
)
def test_quotations_names_and_literal_senses_are_no_chat(notes, text):
    assert notes("register", text, FORMAL) == []


def test_a_habit_of_short_forms_gets_one_note(notes):
    text = "I can't use the lamp. It doesn't work, and I'm unable to repair it."
    assert quoted(notes("register", text, FORMAL)) == [("can't", "cannot")]


@pytest.mark.parametrize("gap", ["\n\n", "\n", " "])
@pytest.mark.parametrize(
    ("prompt", "greeting", "sign_off", "expected"),
    [
        (FORMAL, "Dear Sir or Madam,", "Yours faithfully, Ana Ruiz", []),
        (FORMAL, "Dear Mr. Lee,", "Kind regards, Ana Ruiz", []),
        (FRIENDLY, "Hi Jo,", "Love, Ana", []),
        (FORMAL, "Hi there,", "Yours faithfully, Ana Ruiz", ["greeting_informal"]),
        (FORMAL, "Dear Mr Lee,", "Lots of love, Ana", ["sign_off_informal"]),
        (FORMAL, "Dear Mr Lee,", "Yours faithfully, Ana Ruiz", ["sign_off_named"]),
        (FRIENDLY, "Dear Sir,", "Yours sincerely, Ana", ["greeting_formal", "sign_off_formal"]),
        (FORMAL, "Morning all,", "Speak soon, Ana", ["greeting_informal", "sign_off_informal"]),
        (FORMAL, "", "", ["no_greeting", "no_sign_off_formal"]),
        (ESSAY, "", "", []),
    ],
)
def test_letter_form(notes, gap, prompt, greeting, sign_off, expected):
    assert ids(notes("letter_form", gap.join([greeting, BODY, sign_off]), prompt)) == expected


@pytest.mark.parametrize(
    ("greeting", "fitting"),
    [
        ("My beloved Dr Shaw", "Dear Dr Shaw"),
        ("Hello sweetheart", "Dear Sir or Madam"),
        ("To my lovely manager", "Dear Sir or Madam"),
    ],
)
def test_affection_does_not_suit_a_formal_greeting(notes, greeting, fitting):
    text = f"{greeting},\n\n{BODY}\n\nYours sincerely, Ana Ruiz"
    assert quoted(notes("letter_form", text, FORMAL)) == [(greeting, fitting)]


def test_a_sentence_that_opens_with_a_fond_word_is_no_greeting(notes):
    assert notes("letter_form", f"My lovely bicycle, a gift, is old. {BODY}", ESSAY) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Buses are cheap. Secondly, they are safe.", [("Secondly", "Also")]),
        ("To begin with, buses are cheap. Secondly, they are safe.", []),
        (
            "Bath is small. On the contrary, Leeds is large.",
            [("On the contrary", "On the other hand")],
        ),
        ("Bath is not large. On the contrary, it is tiny.", []),
        ("At first, buses are cheap. Secondly, they are safe.", [("At first", "Firstly")]),
        ("At first, nobody spoke. At last, the door opened.", []),
    ],
)
def test_linkers(notes, text, expected):
    assert quoted(notes("linker", text)) == expected


def test_a_general_word_gets_words_that_fit_its_sense_and_the_level(notes):
    text = "We had a nice meal in a nice town. The people were nice, and we had a nice walk."
    assert quoted(notes("repetition", text, target_level="A2")) == [("nice", "delicious")]
    assert quoted(notes("repetition", text, target_level="B2")) == [("nice", "superb")]


def test_a_word_in_no_list_is_noted_if_it_describes_everything(notes):
    text = "It was a weird day. A weird man in a weird hat told a weird joke in a weird voice."
    assert quoted(notes("repetition", text)) == [("weird",)]


def test_a_linker_that_goes_against_the_sentiment(notes):
    praise, blame = "The rooms were clean and comfortable.", "the staff were rude."
    assert quoted(notes("linker", f"{praise} Moreover, {blame}")) == [("Moreover", "However")]
    assert notes("linker", f"{praise} However, {blame}") == []
    assert ids(notes("linker", f"{praise} However, the staff were friendly.")) == [
        "linker_not_contrast"
    ]


@pytest.mark.parametrize(
    ("text", "wrong", "right"),
    [
        ("I had a fever. {}, I went to school.", "Therefore", "However"),
        ("I had a fever. {}, I did not go to school.", "Nevertheless", "As a result"),
        ("Yoga reduces stress. {}, it improves your health.", "However", "In addition"),
        ("{} it was raining, we stayed at home.", "Although", "Because"),
        ("I was hungry, {} I did not eat.", "so", "but"),
        ("{} the lovely weather, we had a wonderful day.", "Despite", "Because of"),
        ("The beds were dirty; {}, the staff were rude.", "however", "moreover"),
        ("We took the bus. {}, we had a terrible accident.", "Luckily", "Unfortunately"),
        ("Firstly, buses are cheap. {}, they are safe.", "Firstly", "Secondly"),
    ],
)
def test_a_wrong_linker_is_noted_and_its_replacement_is_not(notes, text, wrong, right):
    [note] = notes("linker", text.format(wrong))
    assert note.text == wrong
    assert right in note.suggestions
    assert notes("linker", text.format(right)) == []


@pytest.mark.parametrize(
    "text",
    [
        "The air is polluted. Therefore, the city is building clean trams.",
        "My aunt loves jazz. In contrast, my uncle enjoys opera.",
        "The trip was great. However, the best part was the food.",
        "The film was not good. On the contrary, it was awful.",
        "Sport gives you confidence. For example, I was a lonely child.",
    ],
)
def test_cures_tastes_and_denials_excuse_a_linker(notes, text):
    assert notes("linker", text) == []


@pytest.mark.xfail(strict=True, reason="It takes knowledge that the lists lack")
@pytest.mark.parametrize(
    "text",
    [
        "I eat apples, pears and bananas. For example, I like fruit.",
        "I stayed in bed all day. As a result, I had the flu.",
    ],
)
def test_a_reversed_example_or_cause(notes, text):
    assert notes("linker", text)


def test_the_topic_may_be_repeated(notes):
    text = (
        "A good teacher listens. A good teacher is calm. Good teachers read. I had a good teacher."
    )
    assert notes("repetition", text) == []


def test_paragraphs(notes):
    assert notes(None, "\n\n".join([*POINTS, ENDING]), ESSAY) == []
    assert ids(notes("paragraphing", " ".join([*POINTS, ENDING]))) == ["long_paragraph"]
    assert ids(notes("paragraphing", "\n\n".join(POINTS), ESSAY)) == ["no_ending"]
    assert "linker_early_conclusion" in ids(notes(None, "\n\n".join([ENDING, *POINTS[::-1]])))


def test_a_run_on_sentence_is_noted_and_a_long_list_is_not(notes):
    run_on = " and ".join(f"we went to shop number {n} because it was open" for n in range(6))
    [note] = notes("long_sentence", f"Then {run_on}.")
    assert note.args == {"words": "Then we went to shop…", "count": "66"}
    assert (
        notes("long_sentence", "We bought " + "red apples, green pears, " * 14 + "and tea.") == []
    )


def test_only_a_few_notes_are_given_in_the_order_of_the_text(notes):
    chat = "Hey, the stuff was dodgy and pricey, lol. Secondly, it was a rip-off. " * 20
    found = notes(None, f"{chat}\n\nCheers", FORMAL)
    assert len(found) == 6
    assert [note.start for note in found] == sorted(note.start for note in found)


@pytest.mark.parametrize(
    ("opening", "count"), [("We had a good morning.", "5"), ("Good morning, everyone.", "4")]
)
def test_only_a_greeting_is_left_out_of_a_repetition(feedback, opening, count):
    text = (
        f"{opening} The bus was good. Our guide told us a good story. Then we had a good lunch "
        "and took some good photos."
    )
    notes = feedback(text, include=["coherence"])["notes"]
    assert [note["args"]["count"] for note in notes if note["kind"] == "repetition"] == [count]
