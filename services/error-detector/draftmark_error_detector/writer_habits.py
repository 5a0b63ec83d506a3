"""The writer's own variety of English and style of apostrophe, which corrections must keep."""

from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_analysis.text.essay import Essay
from draftmark_contract.api import Variety


def apostrophe_of(text: str) -> str:
    curly, straight = text.count("’"), text.count("'")
    if not curly and not straight:
        curly, straight = text.count("“"), text.count('"')
    return "’" if curly > straight else "'"


def variety_of(essay: Essay, lexicon: Lexicon) -> Variety:
    """The variety that most of the essay's telling spellings belong to, or "any"."""
    words = [word for sentence in essay.sentences for word in sentence.words]
    if essay.text.isupper():
        words = [word.lower() for word in words]
    british = sum(word in lexicon.respellings["american"] for word in words)
    american = sum(word in lexicon.respellings["british"] for word in words)
    return "any" if british == american else "british" if british > american else "american"
