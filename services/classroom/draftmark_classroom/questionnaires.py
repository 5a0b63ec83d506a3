"""The two questionnaires, after Andersen et al. 2013. Every question may be left out."""

from collections.abc import Mapping
from typing import NamedTuple

from draftmark_classroom.tables import SchoolClass
from draftmark_contract.levels import LEVELS

_LONGEST_ANSWER = 80
_AGREEMENT = {"1": "Not at all", "2": "Not much", "3": "Not sure", "4": "Yes", "5": "Very much"}


class Question(NamedTuple):
    name: str
    text: str
    choices: Mapping[str, str] | None = None


class Questionnaire(NamedTuple):
    title: str
    introduction: str
    questions: tuple[Question, ...]

    def answers_in(self, form: Mapping[str, str]) -> dict[str, str]:
        return {
            name: answer
            for name, _, choices in self.questions
            if (answer := form.get(name, "").strip()[:_LONGEST_ANSWER])
            and (choices is None or answer in choices)
        }


def _choices(*labels: str) -> dict[str, str]:
    return {label: label for label in labels}


BACKGROUND = Questionnaire(
    "About you",
    "Your teacher will see these answers. You can leave out any question, or skip them all.",
    (
        Question("language", "What is your first language?"),
        Question(
            "age", "How old are you?", _choices("Under 12", "12–15", "16–18", "19–25", "Over 25")
        ),
        Question(
            "years",
            "For how many years have you studied English?",
            _choices("Under 1", "1–3", "4–6", "Over 6"),
        ),
        Question("level", "What do you think your level is?", _choices(*LEVELS)),
    ),
)
SURVEY = Questionnaire(
    "What do you think of Draftmark?",
    "Your school sees only the averages. You can leave out any question.",
    (
        Question("writing", "Has your English writing got better with Draftmark?", _AGREEMENT),
        Question("mistakes", "Does it help you to see why something is wrong?", _AGREEMENT),
        Question("shading", "Do the colours on your sentences help you?", _AGREEMENT),
        Question("corrections", "Do the notes on single words help you?", _AGREEMENT),
        Question("ease", "Can you use it without trouble?", _AGREEMENT),
        Question("clarity", "Do you understand what it tells you?", _AGREEMENT),
        Question("improved", "If you used Draftmark in the past, is it better now?", _AGREEMENT),
    ),
)


def asked_of(school_class: SchoolClass) -> dict[str, Questionnaire]:
    asked = {"background": BACKGROUND} if school_class.asks_background else {}
    return asked | ({"survey": SURVEY} if school_class.asks_survey else {})
