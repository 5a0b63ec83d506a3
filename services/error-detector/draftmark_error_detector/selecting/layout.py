"""Which corrections suit a heading, a line of verse, or a sentence typed in capitals."""

from draftmark_analysis.encoders.edit_tags import is_all_capitals
from draftmark_analysis.text.essay import Sentence
from draftmark_error_detector.selecting.choice import Choice

# A heading or an address is no sentence, so it lacks nothing that a sentence needs.
_WITHIN_A_WORD = frozenset(
    {"spelling", "confused_words", "inflection", "apostrophe", "spacing", "capitalisation"}
)
# Among capitals nothing marks a name or an acronym, so a respelling must be this sure.
_NO_ACRONYM = 0.8
_OF_SENTENCES = frozenset({"article", "missing_word", "pronoun", "sentence_boundary"})


def suits(choice: Choice, sentence: Sentence) -> bool:
    category, reason = choice.why.category, choice.why.message_id
    if is_all_capitals(sentence.words) and (
        category == "capitalisation" or (category == "spelling" and choice.confidence < _NO_ACRONYM)
    ):
        return False
    if sentence.block == "prose":
        return True
    if category == "punctuation" and choice.edit.end == len(sentence.tokens):
        return sentence.block in ("greeting", "sign_off") and choice.edit.words == (",",)
    if sentence.block in ("letter_head", "signature"):
        return category in _WITHIN_A_WORD and reason != "capital.none"
    if sentence.block == "heading":
        return category not in _OF_SENTENCES and reason != "capital.none"
    if sentence.block in ("verse", "list_item"):
        # The line may go on from the one above, and into the one below.
        at_an_end = choice.edit.start == 0 and choice.edit.growth > 0
        return not at_an_end and reason != "capital.sentence" and category != "sentence_boundary"
    return True
