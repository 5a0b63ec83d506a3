"""From an edit to words, to the span and suggestion that a learner sees."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from built import LEXICON
from draftmark_analysis.encoders.edit_tags import editor_view, transform
from draftmark_analysis.encoders.editor import Review
from draftmark_analysis.resources.ngram_rules import NgramRules
from draftmark_analysis.text.segmentation import segment
from draftmark_error_detector.edits import Edit, applied, with_capitals
from draftmark_error_detector.proposing.morphology import derivations_meant, inflections_meant
from draftmark_error_detector.proposing.rereading import Rereading
from draftmark_error_detector.proposing.spacing import spacing_faults
from draftmark_error_detector.rendering import Renderer
from draftmark_error_detector.writer_habits import apostrophe_of, variety_of


def shown(text, start, end, words, others=()):
    sentence = segment(text).sentences[0]
    view = editor_view(sentence.words, LEXICON)
    edit = with_capitals(view, Edit(start, end, tuple(words.split())), LEXICON)
    way = Renderer(text, sentence, view, apostrophe_of(text)).replacements(edit, (), others)[0]
    return text[way.start : way.end], way.suggestions[0]


@pytest.mark.parametrize(
    ("text", "edit", "expected"),
    [
        ("I passed exam.", (2, 2, "an"), ("exam", "an exam")),
        ("However I went.", (1, 1, ","), ("However", "However,")),
        ("I went home", (3, 3, "."), ("home", "home.")),
        ("I went to home.", (2, 3, ""), ("to home", "home")),
        ("I like it it.", (3, 4, ""), ("it it", "it")),
        ("I see, you go.", (2, 3, "."), (", you", ". You")),
        ("cats, dogs", (1, 2, "and"), ("cats,", "cats and")),
        ("The people like it.", (0, 1, ""), ("The people", "People")),
        ("Cat is home.", (0, 0, "the"), ("Cat", "The cat")),
        ("London is home.", (0, 0, "and"), ("London", "And London")),
        ("Is it home?", (0, 2, "it Is"), ("Is it", "It is")),
        ("It’s late, I dont go.", (4, 5, "don't"), ("dont", "don’t")),
        ("SHE HAVE A CAT.", (1, 2, "has"), ("HAVE", "HAS")),
        ("a well known cat", (2, 2, "-"), ("well known", "well-known")),
        ("I like 🐕 the dogs.", (2, 3, ""), ("the dogs", "dogs")),
        ("I like it 🐕 you see", (3, 3, ","), ("it", "it,")),
        ("I see neigh\u00adbour", (2, 2, "my"), ("neigh\u00adbour", "my neigh\u00adbour")),
        ('She said "cat is home".', (3, 3, "the"), ("cat", "the cat")),
    ],
)
def test_span_and_suggestion(text, edit, expected):
    assert shown(text, *edit) == expected


def test_an_insertion_leaves_a_neighbour_to_the_finding_that_needs_it():
    assert shown("I passed exxam.", 2, 2, "an", [Edit(2, 3, ("exam",))]) == ("passed", "passed an")


@given(
    st.lists(st.sampled_from(["cat", "dogs", "it's", "go"]), min_size=2, max_size=6),
    st.sampled_from([" ", "  ", "\u00a0", "\n", " 🐕 "]),
    st.lists(st.sampled_from(["the", "saw"]), max_size=2),
    st.data(),
)
def test_every_way_of_showing_an_edit_makes_that_edit(words, gap, new, data):
    text = gap.join(words)
    start = data.draw(st.integers(0, len(words) - 1))
    edit = Edit(start, start + data.draw(st.integers(0 if new else 1, 1)), tuple(new))
    ways = Renderer(text, segment(text).sentences[0], words, "'").replacements(edit)
    assert ways
    for start, end, (suggestion,) in ways:
        assert start < end
        assert segment(text[:start] + suggestion + text[end:]).sentences[0].words == applied(
            words, [edit]
        )


@pytest.mark.parametrize(
    ("word", "meant"),
    [
        ("buyed", {"bought"}),
        ("knifes", {"knives"}),
        ("stoped", {"stopped"}),
        ("childrens", {"children"}),
        ("informations", {"information"}),
        ("liked", set()),
        ("cats", set()),
    ],
)
def test_inflection_rules(word, meant):
    assert {inflection.form for inflection in inflections_meant(word, LEXICON)} == meant


def test_derivation_rules():
    assert list(derivations_meant("unpossible", LEXICON)) == ["impossible"]


def test_tags_transform_and_keep_case():
    assert transform("Buys", "past", LEXICON) == "Bought"
    assert transform("dogs", "ending:s:'s", LEXICON) == "dog's"
    assert transform("cat", "past", LEXICON) is None


def test_mined_rules_match_their_words_only():
    rules = NgramRules({"she have": [10, [[1, 2, ["has"], 9]]]})
    (match,) = rules.matches(["and", "she", "have", "it"])
    assert match[:4] == (2, 3, ("has",), 0.9)
    assert not rules.matches(["they", "have", "it"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("cats ,dogs", "cats, dogs"),
        ("I went home .She is home", "I went home. She is home"),
        ("After school，I went home。", "After school, I went home."),
        ("My cat（the old one）is 3，5 ！", "My cat (the old one) is 3,5!"),
        ("I said 你好，世界。", "I said 你好，世界。"),
        ("She isn 't home and I don’ t care.", "She isn't home and I don’t care."),
        ("I like it :) see 3,5 or cat.png", "I like it :) see 3,5 or cat.png"),
    ],
)
def test_spacing(text, expected):
    for (start, end, (suggestion,)), _ in reversed(list(spacing_faults(segment(text), LEXICON))):
        text = text[:start] + suggestion + text[end:]
    assert text == expected


def test_the_writers_variety():
    found = [variety_of(segment(text), LEXICON) for text in ("a colour", "a color", "a cat")]
    assert found == ["british", "american", "any"]


def reread(count, edits):
    """The lengths read, and the probabilities: 0.25 from before, and 0.5 from the rereading."""
    words = tuple(f"w{n}" for n in range(count))
    rereading = Rereading(Review(words, np.full(count + 1, 0.25), ()), edits)
    reviews = {one: Review(one, np.full(len(one) + 1, 0.5), ()) for one in rereading.stretches}
    return list(map(len, rereading.stretches)), rereading.wrong(reviews).tolist()


def test_a_sentence_is_reread_whole_and_a_run_on_only_round_its_edits():
    assert reread(70, []) == ([], [0.25] * 71)
    assert reread(70, [Edit(0, 1, ()), Edit(70, 70, (".", "So"))]) == ([71], [0.5] * 72)
    lengths, wrong = reread(300, [Edit(2, 2, ("a",)), Edit(100, 101, ()), Edit(299, 300, ("b",))])
    assert lengths == [19, 32, 17]
    assert wrong == [0.5] * 11 + [0.25] * 82 + [0.5] * 16 + [0.25] * 182 + [0.5] * 10
