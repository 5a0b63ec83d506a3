"""Each topic's rules fire on its example, mend it, and leave the mended sentence alone."""

from string import Formatter

import pytest

from draftmark_analysis.registry import ModelRegistry
from draftmark_analysis.text.segmentation import segment
from draftmark_contract.categories import CATEGORIES
from draftmark_contract.messages import CATALOGUE
from draftmark_error_detector.edits import applied
from draftmark_error_detector.grammar.checker import GrammarRules
from draftmark_error_detector.grammar.fragments import sentence_fragments
from draftmark_error_detector.grammar.rule_files import read_classes, read_rules
from draftmark_training.corpora.textbook import parse_line

RULES = read_rules()
TOPICS = {rule.topic.name: rule.topic for rule in RULES}


@pytest.fixture(scope="module")
def registry():
    return ModelRegistry()


@pytest.fixture(scope="module")
def check(registry):
    rules = GrammarRules(registry.lexicon)

    def check(text):
        sentences = segment(text).sentences
        matches, mended = [], []
        for review, parse in zip(
            registry.reviews(sentences), registry.parses(sentences), strict=True
        ):
            found = rules.matches(review, parse)
            matches += found
            mended += applied(review.words, [match.edit for match in found])
        return matches, mended

    return check


@pytest.mark.parametrize("name", TOPICS)
def test_a_topic_mends_its_example(name, check):
    example = parse_line(name, TOPICS[name].example)
    matches, mended = check(example.text)
    assert [match.rule for match in matches] == [name]
    assert check(example.fixed[0]) == ([], mended)


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("I'm agree with you.", "I agree with you."),
        ("If she'll come, we will start.", "If she comes, we will start."),
        ("Do you know where's the bank?", "Do you know where the bank is?"),
        ("He doesn't can swim.", "He can't swim."),
        ("Why you didn't call me yesterday?", "Why didn't you call me yesterday?"),
        ("When you arrive last night?", "When did you arrive last night?"),
        ("My aunt is engineer.", "My aunt is an engineer."),
        ("Always we eat at six.", "We always eat at six."),
    ],
)
def test_short_forms_capitals_articles_and_tense_follow_the_fix(wrong, right, check):
    assert check(wrong)[1] == check(right)[1]


def test_every_rule_has_what_its_message_and_its_tests_name():
    classes = {f"@{name}" for name in read_classes()}
    for rule in RULES:
        message = CATALOGUE[f"grammar.{rule.topic.name}"]
        named = {name for _, name, _, _ in Formatter().parse(message) if name}
        captured = {element.name for element in rule.pattern.elements}
        assert named - {"word", "fix", "phrase"} <= captured, rule.source
        assert {"[", "]"} <= captured and rule.topic.category in CATEGORIES, rule.source
        for pattern in (rule.pattern, *rule.required, *rule.excluded):
            for element in pattern.elements:
                tests = element.banned.union(*element.wanted)
                assert {test for test in tests if test[0] == "@"} <= classes, rule.source
                assert not tests & {"NP", "WH"}, rule.source


@pytest.mark.parametrize(
    "line",
    [
        "We stayed [in. Because|in because] it was cold.",
        "If you feel [ill. Call|ill, call] a doctor.",
        "Although it was [late. I|late, I] kept reading.",
        "I grow [herbs. Such|herbs, such] as mint and basil.",
        "Why did we stay in? Because it was cold.",
        "We stayed in. Because it was cold, we lit a fire.",
        "We had lunch. After lunch we went home.",
        "We had lunch. When it rained we went home.",
        "We had lunch. When the rain stopped. We went home.",
    ],
)
def test_a_fragment_is_joined_only_where_its_host_is_clear(line, registry):
    example = parse_line("", line)
    essay, text = segment(example.text), example.text
    for way, _ in sentence_fragments(essay, registry.parses(essay.sentences), registry.lexicon):
        text = text[: way.start] + way.suggestions[0] + text[way.end :]
    assert text == example.fixed[0]
