import random

import pytest

from draftmark_analysis.registry import ModelRegistry
from draftmark_training.editor.generators.sampling import GENERATORS, generated, generated_by_kind

# A generator, a correct sentence, and an error that it must make of it.
CASES = [
    ("confused_verbs", "Can you lend me your pen ?", "Can you borrow me your pen ?"),
    ("collocations", "I made a mistake .", "I did a mistake ."),
    ("having_for_being", "She is ten years old .", "She has ten years ."),
    ("dependent_prepositions", "It depends on the price .", "It depends of the price ."),
    ("extra_prepositions", "We discussed the plan .", "We discussed about the plan ."),
    ("time_prepositions", "We met on Monday .", "We met in Monday ."),
    ("homophones", "Their house is big .", "There house is big ."),
    ("apostrophes", "I don't smoke .", "I dont smoke ."),
    ("frequency_adverbs", "I always drink tea .", "I drink always tea ."),
    ("adverb_before_object", "I like music very much .", "I like very much music ."),
    ("adjective_after_noun", "She has a red car .", "She has a car red ."),
    ("enough", "He is old enough to drive .", "He is enough old to drive ."),
    ("indirect_questions", "I know where she lives .", "I know where does she live ."),
    ("indirect_questions", "Tell me where the bank is .", "Tell me where is the bank ."),
    ("questions", "Where do you live ?", "Where you live ?"),
    ("question_tags", "You like him , don't you ?", "You like him , isn't it ?"),
    ("double_negatives", "I didn't see anything .", "I didn't see nothing ."),
    ("negation", "I don't like fish .", "I not like fish ."),
    ("conditionals", "If I were rich , I would go .", "If I would be rich , I would go ."),
    ("time_clauses", "I will call when he comes .", "I will call when he will come ."),
    ("since_and_for", "I have lived here for two years .", "I have lived here since two years ."),
    ("past_times", "I saw him yesterday .", "I have seen him yesterday ."),
    ("modals", "She can swim .", "She can to swim ."),
    ("passives", "The house was built in 1900 .", "The house was build in 1900 ."),
    ("extra_be", "I agree with you .", "I am agree with you ."),
    ("missing_be", "My sister is very tall .", "My sister very tall ."),
    ("missing_subject", "It is cold today .", "Is cold today ."),
    ("gerunds", "I enjoy reading books .", "I enjoy to read books ."),
    ("infinitives", "I want to go home .", "I want go home ."),
    ("verb_patterns", "She let me go .", "She let me to go ."),
    ("agreement", "He likes dogs .", "He like dogs ."),
    ("irregular_forms", "We bought a car .", "We buyed a car ."),
    ("comparatives", "He is taller than me .", "He is more taller than me ."),
    ("comparisons", "He is as tall as me .", "He is as tall than me ."),
    ("quantifiers", "She has many friends .", "She has much friends ."),
    ("uncountables", "I need some advice .", "I need an advice ."),
    ("adjectives_and_adverbs", "He drives carefully .", "He drives careful ."),
    ("participle_adjectives", "I am interested in art .", "I am interesting in art ."),
    ("relative_clauses", "I met a man who sells cars .", "I met a man which sells cars ."),
    ("linking_words", "We went despite the rain .", "We went despite of the rain ."),
    ("pronouns", "Come with me .", "Come with I ."),
]


@pytest.fixture(scope="module")
def registry():
    return ModelRegistry()


def inputs(registry, *texts):
    sentences = [tuple(text.split()) for text in texts]
    return sentences, registry.reader.parse(sentences), registry.lexicon, random.Random(1)


def errors(registry, kind, *texts):
    return [one for one in generated_by_kind(*inputs(registry, *texts), 50)[kind] if one.changes]


def test_every_generator_has_a_case():
    assert {generator.__name__ for generator in GENERATORS} == {kind for kind, _, _ in CASES}


@pytest.mark.parametrize(("kind", "right", "wrong"), CASES)
def test_the_error_is_made_and_its_fix_is_the_source(registry, kind, right, wrong):
    made = errors(registry, kind, *[right] * 10)
    assert wrong in {" ".join(one.words) for one in made}
    assert {" ".join(one.corrected) for one in made} == {right}


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("confused_verbs", "Banks lend money ."),
        ("confused_verbs", "She teaches French ."),
        ("dependent_prepositions", "We waited for two hours ."),
        ("double_negatives", "You can ask anyone ."),
        ("participle_adjectives", "He is bored ."),
        ("time_clauses", "I don't know when he will come ."),
    ],
)
def test_no_error_is_made_where_the_result_could_be_correct(registry, kind, text):
    assert not errors(registry, kind, text)


def test_a_move_is_one_change(registry):
    (made,) = errors(registry, "adverb_before_object", "I like music very much .")
    assert made.changes == ((2, 5, ("music", "very", "much")),)


def test_a_comma_splice_is_mended_into_its_two_sentences(registry):
    (made,) = errors(registry, "comma_splices", "We like the park .", "It is a big park .")
    assert "," in made.words
    assert " ".join(made.corrected) in {
        "We like the park . It is a big park .",
        "It is a big park . We like the park .",
    }


def test_a_rare_trigger_is_not_swamped(registry):
    common = [f"I don't have {number} cats ." for number in range(2, 30)]
    made = generated_by_kind(*inputs(registry, *common, "We can't stay ."), 2)["apostrophes"]
    assert ("We", "cant", "stay", ".") in {one.words for one in made}
    assert [bool(one.changes) for one in made] == [True, True, False]


def test_the_sample_is_repeatable_and_its_clean_sentences_are_sources(registry):
    texts = [right for _, right, _ in CASES]
    made = generated(*inputs(registry, *texts), 5)
    assert made == generated(*inputs(registry, *texts), 5)
    clean = {" ".join(one.words) for one in made if not one.changes}
    assert clean
    assert clean <= set(texts)
