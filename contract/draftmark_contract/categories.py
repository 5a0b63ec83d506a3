"""The kinds of error. Each has a hint in the catalogue, under `hint.<category>`."""

from typing import NamedTuple


class Category(NamedTuple):
    weight: int  # how much it matters to a beginner, from 1 to 5
    description: str
    wrong: str
    right: str


# fmt: off
CATEGORIES = {
    "spelling": Category(4, "A word is misspelt.",
        "I stayed at home becouse it rained.", "I stayed at home because it rained."),
    "confused_words": Category(4, "A word is mixed up with one that sounds or looks like it.",
        "My brother is taller then me.", "My brother is taller than me."),
    "variety": Category(1, "A spelling is not of the variety asked for; here, British.",
        "Green is my favorite.", "Green is my favourite."),
    "inflection": Category(5, "A word has an ending that it does not take.",
        "She teached us a song.", "She taught us a song."),
    "word_form": Category(3, "The right word is in the wrong form, such as adjective for adverb.",
        "Please drive more careful.", "Please drive more carefully."),
    "verb_agreement": Category(5, "A verb does not match its subject.",
        "My sister live in Lima.", "My sister lives in Lima."),
    "verb_tense": Category(4, "A verb is in the wrong tense, or has the wrong modal.",
        "Last year we go to Kenya.", "Last year we went to Kenya."),
    "verb_form": Category(5, "A verb needs another form (base, to, -ing, participle) or no be.",
        "I am agree with you.", "I agree with you."),
    "noun_number": Category(4, "A noun should be singular or plural, or is uncountable.",
        "We have two dog.", "We have two dogs."),
    "article": Category(3, "A, an or the is missing, wrong or not needed.",
        "My mother is doctor.", "My mother is a doctor."),
    "determiner": Category(3, "A word such as this, much or my is missing, wrong or not needed.",
        "I like this shoes.", "I like these shoes."),
    "preposition": Category(3, "A preposition is missing, wrong or not needed.",
        "It depends of the weather.", "It depends on the weather."),
    "pronoun": Category(4, "A pronoun is missing, wrong or not needed.",
        "I like Rome because is old.", "I like Rome because it is old."),
    "linking_word": Category(2, "A conjunction is missing, wrong or not needed.",
        "Although it was late, but we stayed.", "Although it was late, we stayed."),
    "word_choice": Category(3, "Another word is the usual one here.",
        "Can you borrow me your pen?", "Can you lend me your pen?"),
    "collocation": Category(3, "Two words do not go together.",
        "I did a mistake.", "I made a mistake."),
    "question": Category(5, "A question lacks its helping verb, or has the wrong order.",
        "Where you live?", "Where do you live?"),
    "negation": Category(5, "A negative lacks its helping verb, or is doubled.",
        "I not like fish.", "I don't like fish."),
    "passive": Category(4, "A passive is incomplete, or the verb has none.",
        "The accident was happened at night.", "The accident happened at night."),
    "comparison": Category(4, "A comparative or a superlative is wrongly made.",
        "This road is more longer.", "This road is longer."),
    "word_order": Category(4, "Words are in the wrong order.",
        "I go often to the park.", "I often go to the park."),
    "missing_word": Category(4, "Some other word is missing.",
        "My town very small.", "My town is very small."),
    "extra_word": Category(3, "Some other word is not needed.",
        "We went to the the beach.", "We went to the beach."),
    "capitalisation": Category(2, "A capital letter is missing or not needed.",
        "On Monday i have a test.", "On Monday I have a test."),
    "apostrophe": Category(3, "An apostrophe is missing, misplaced or not needed.",
        "I dont know.", "I don't know."),
    "punctuation": Category(2, "A punctuation mark is missing, wrong or not needed.",
        "However I was wrong.", "However, I was wrong."),
    "sentence_boundary": Category(3, "Two sentences run together, or one is cut short.",
        "I like my town, it is very quiet.", "I like my town. It is very quiet."),
    "spacing": Category(1, "A space or a hyphen is missing or not needed.",
        "I did it my self.", "I did it myself."),
}
# fmt: on
