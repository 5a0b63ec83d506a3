"""Sentence fragments: a dependent clause or a phrase with a full stop of its own."""

import re
from collections.abc import Iterator, Sequence

from draftmark_analysis.encoders.reader import Parse
from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_analysis.text.essay import Essay, Sentence
from draftmark_error_detector.explaining.case import Explanation
from draftmark_error_detector.rendering import Replacement

_FINITE = frozenset({"VBD", "VBP", "VBZ", "MD"})
# What opens a fragment, how many finite verbs it then has, and the mark that joins it to the
# sentence before. With no mark, it may as well belong to the sentence after.
_OPENERS = [
    (re.compile(rf"({opener}) (?!of course|that|this)"), verbs, mark)
    for opener, verbs, mark in (
        ("because of|due to|instead of|in order to", 0, ""),
        ("such as|including", 0, ","),
        ("because|unless|until|so that|provided that", 1, ""),
        ("whereas|which", 1, ","),
        ("if|when|whenever|while|although|even though|even if|as soon as", 1, None),
        ("after|during|despite|in spite of", 0, None),
    )
]
# In a longer sentence with no finite verb, the tagger has more likely missed one.
_LONGEST_PHRASE = 11
# "Because" may stand alone as the answer to a question.
_ASKS = frozenset({"?", "why", "Why"})


def sentence_fragments(
    essay: Essay, parses: Sequence[Parse], lexicon: Lexicon
) -> Iterator[tuple[Replacement, Explanation]]:
    """Only where it is clear which neighbour the fragment belongs to."""
    sentences = essay.sentences
    finite = [sum(node.tag in _FINITE for node in parse.nodes) for parse in parses]

    def is_host(index: int, fragment: Sentence) -> bool:
        return (
            0 <= index < len(sentences)
            and sentences[index].paragraph == fragment.paragraph
            and sentences[index].block == "prose"
            and (finite[index] > 0 or parses[index].nodes[0].tag == "VB")
            and not _opener(sentences[index], finite[index])
        )

    for index, sentence in enumerate(sentences):
        if not (found := _opener(sentence, finite[index])):
            continue
        opener, mark = found
        before, after = is_host(index - 1, sentence), is_host(index + 1, sentence)
        if before and (mark is not None or not after):
            first, mark = index - 1, mark or "," * opener.endswith("though")
            if not _ASKS.isdisjoint(sentences[first].words):
                continue
        elif after and not before and _opens_paragraph(sentences, index) and mark != ",":
            first, mark = index, ","
        else:
            continue
        # A parse with a main clause shows that only a comma is missing, inside the sentence.
        if not _has_main_clause(parses[index]) and sentences[first].words[-1] == ".":
            word = " ".join(sentence.words[: len(opener.split())])
            why = Explanation(
                "sentence_boundary", "grammar.fragment", {"word": word}, "sentence-fragments"
            )
            yield _joined(essay, first, mark, parses[first + 1], lexicon), why


def _opener(sentence: Sentence, finite: int) -> tuple[str, str | None] | None:
    words = sentence.words
    if sentence.block != "prose" or words[-1] != "." or not {",", ";", ":", '"'}.isdisjoint(words):
        return None
    if not finite and len(words) > _LONGEST_PHRASE:
        return None
    start = " ".join(words[:5]).lower()
    found = ((opener.match(start), mark) for opener, verbs, mark in _OPENERS if verbs == finite)
    return next(((match[1], mark) for match, mark in found if match), None)


def _opens_paragraph(sentences: Sequence[Sentence], index: int) -> bool:
    return index == 0 or sentences[index - 1].paragraph != sentences[index].paragraph


def _has_main_clause(parse: Parse) -> bool:
    subjects = sum(node.relation.startswith(("nsubj", "expl")) for node in parse.nodes)
    opener = parse.nodes[0]
    return subjects > 1 or parse.nodes[opener.head].relation in ("advcl", "obl")


def _joined(essay: Essay, first: int, mark: str, following: Parse, lexicon: Lexicon) -> Replacement:
    stop, word = essay.sentences[first].tokens[-1], essay.sentences[first + 1].tokens[0]
    last = essay.sentences[first].tokens[-2]
    written = essay.text[word.start : word.end]
    is_name = following.nodes[0].word_class == "PROPN" or (len(written) > 1 and written.isupper())
    lowered = written if is_name else lexicon.usual_case(word.text)[0] + written[1:]
    gap = essay.text[stop.end : word.start] or " "
    return Replacement(
        last.start, word.end, [essay.text[last.start : last.end] + mark + gap + lowered]
    )
