"""FCE sentences with the 2013 paper's pseudo-gold labels and their corrected forms."""

from collections.abc import Sequence
from typing import NamedTuple

from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_analysis.text.essay import Sentence, Token
from draftmark_analysis.text.segmentation import segment
from draftmark_analysis.text.tokens import tokenise
from draftmark_training.corpora.corrections import corrected_sentences
from draftmark_training.corpora.learners import LearnerEssay


class MarkedSentence(NamedTuple):
    sentence: Sentence
    errors: int
    corrected: Sentence | None  # None where no correction changes it
    script: str
    mark: float

    @property
    def pseudo_gold(self) -> float:
        """The script's mark over the sentence's errors, plus one so that none beats one."""
        return self.mark / (1 + self.errors)


def marked_sentences(answers: Sequence[LearnerEssay], lexicon: Lexicon) -> list[MarkedSentence]:
    marked = []
    for answer in answers:
        for sentence, gold in zip(
            segment(answer.text).sentences, corrected_sentences(answer, lexicon), strict=True
        ):
            changed = gold.corrected != gold.words and any(
                word[0].isalnum() for word in gold.corrected
            )
            corrected = (
                Sentence(tuple(Token(word, 0, 0) for word in gold.corrected), 0)
                if changed
                else None
            )
            marked.append(
                MarkedSentence(
                    sentence, len(gold.changes), corrected, answer.writer, answer.mark or 0
                )
            )
    return marked


def as_one_sentence(text: str) -> Sentence:
    return Sentence(tuple(tokenise(text)), 0)
