"""The two questionnaires, after Andersen et al. 2013. Every question may be left out."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from draftmark_classroom.tables import SchoolClass
from draftmark_contract.levels import LEVELS
from draftmark_teaching.catalogues import N_

_LONGEST_ANSWER = 80
_AGREEMENT = {
    "1": N_("Not at all"),
    "2": N_("Not much"),
    "3": N_("Not sure"),
    "4": N_("Yes"),
    "5": N_("Very much"),
}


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

    def in_words(self, given: Mapping[str, str]) -> list[tuple[str, str]]:
        """Each question that was answered, with its answer."""
        return [
            (text, (choices or {}).get(given[name], given[name]))
            for name, text, choices in self.questions
            if name in given
        ]


def _choices(*labels: str) -> dict[str, str]:
    return {label: label for label in labels}


BACKGROUND = Questionnaire(
    N_("About you"),
    N_("Your teacher will see these answers. You can leave out any question, or skip them all."),
    (
        Question("language", N_("What is your first language?")),
        Question(
            "age",
            N_("How old are you?"),
            _choices(N_("Under 12"), "12–15", "16–18", "19–25", N_("Over 25")),
        ),
        Question(
            "years",
            N_("For how many years have you studied English?"),
            _choices(N_("Under 1"), "1–3", "4–6", N_("Over 6")),
        ),
        Question("level", N_("What do you think your level is?"), _choices(*LEVELS)),
    ),
)
SURVEY = Questionnaire(
    N_("What do you think of Draftmark?"),
    N_("Your school sees only the averages. You can leave out any question."),
    (
        Question("writing", N_("Has your English writing got better with Draftmark?"), _AGREEMENT),
        Question("mistakes", N_("Does it help you to see why something is wrong?"), _AGREEMENT),
        Question("shading", N_("Do the colours on your sentences help you?"), _AGREEMENT),
        Question("corrections", N_("Do the notes on single words help you?"), _AGREEMENT),
        Question("ease", N_("Can you use it without trouble?"), _AGREEMENT),
        Question("clarity", N_("Do you understand what it tells you?"), _AGREEMENT),
        Question(
            "improved", N_("If you used Draftmark in the past, is it better now?"), _AGREEMENT
        ),
    ),
)
QUESTIONNAIRES = {"background": BACKGROUND, "survey": SURVEY}


def asked_in(classes: Iterable[SchoolClass]) -> dict[str, Questionnaire]:
    current = [one for one in classes if not one.is_archived]
    return {
        name: questionnaire
        for name, questionnaire in QUESTIONNAIRES.items()
        if any(getattr(one, f"asks_{name}") for one in current)
    }
