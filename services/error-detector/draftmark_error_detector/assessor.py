"""An essay's errors and suspects."""

from functools import partial

from draftmark_analysis.registry import ModelRegistry
from draftmark_analysis.text.essay import Essay
from draftmark_analysis.text.language import why_unreadable
from draftmark_analysis.text.segmentation import segment
from draftmark_analysis.text.tokens import tokenise
from draftmark_contract.api import AssessRequest, ErrorAssessment, Suspect, Variety
from draftmark_error_detector.edits import opens_sentence
from draftmark_error_detector.explaining.case import because
from draftmark_error_detector.findings import Findings
from draftmark_error_detector.grammar.fragments import sentence_fragments
from draftmark_error_detector.proposing.spacing import spacing_faults
from draftmark_error_detector.rendering import Renderer, Replacement
from draftmark_error_detector.selecting.judge import Judge
from draftmark_error_detector.selecting.layout import suits
from draftmark_error_detector.selecting.tense_in_context import times_around
from draftmark_error_detector.writer_habits import apostrophe_of, variety_of

# Spacing and variety follow from the dictionary and the text; no model judges them.
_BY_RULE = 0.99
# The share of fragments whose full stop the annotator also changed, in the training essays.
_FRAGMENT = 0.55


class ErrorDetector:
    def __init__(self, registry: ModelRegistry) -> None:
        folder = registry.folder("error-detector")
        self._lexicon = registry.lexicon
        self._parses = registry.parses
        self._judge = Judge(registry, folder)
        self._model = folder.short_checksum

    def __call__(self, request: AssessRequest) -> ErrorAssessment:
        essay = segment(request.text)
        if why_unreadable(essay, self._lexicon):
            return ErrorAssessment(model=self._model, word_count=essay.word_count, errors=None)
        known = frozenset(t.text.lower() for t in tokenise(" ".join(request.known_words)))
        variety = request.variety if request.variety != "any" else variety_of(essay, self._lexicon)
        apostrophe = apostrophe_of(essay.text)
        respell = partial(self._lexicon.spelt_in, variety)
        findings = Findings(essay.text, request.skip_categories)
        suspects: list[Suspect] = []
        verdicts = self._judge(essay.words, known)
        times = times_around(
            [verdict.tenses.time for verdict in verdicts],
            [sentence.paragraph for sentence in essay.sentences],
        )
        for sentence, verdict, time in zip(essay.sentences, verdicts, times, strict=True):
            renderer = Renderer(essay.text, sentence, verdict.words, apostrophe, respell)
            chosen = [choice for choice in verdict.chosen_amid(time) if suits(choice, sentence)]
            for edit, alternatives, why, confidence, source in chosen:
                others = [other.edit for other in chosen if other.edit != edit]
                ways = renderer.replacements(edit, alternatives, others)
                findings.add(ways, renderer.explanation(why, edit), confidence, source)
            for way in renderer.needless_capitals([c.edit for c in chosen], findings.is_free):
                why = because("capitalisation", "capital.every_word")
                findings.add([way], why, _BY_RULE, "word_rule")
            for place, confidence in verdict.suspects:
                if sentence.is_body:
                    _, start, end = sentence.tokens[place]
                    text = essay.text[start:end]
                    suspects.append(Suspect(start=start, end=end, text=text, confidence=confidence))
        for way, why in sentence_fragments(essay, self._parses(essay.sentences), self._lexicon):
            findings.add([way], why, _FRAGMENT, "grammar")
        self._add_other_variety(essay, request.variety, known, findings)
        for way, why in spacing_faults(essay, self._lexicon):
            findings.add([way], why, _BY_RULE, "spacing")
        return ErrorAssessment(
            model=self._model,
            word_count=essay.word_count,
            errors=findings.ranked(),
            suspects=[
                suspect for suspect in suspects if findings.is_free(suspect.start, suspect.end)
            ],
        )

    def _add_other_variety(
        self, essay: Essay, variety: Variety, known: frozenset[str], findings: Findings
    ) -> None:
        if variety == "any":
            return
        for sentence in essay.sentences:
            for place, (word, start, end) in enumerate(sentence.tokens):
                stem = word.removesuffix("'s")
                fix = self._lexicon.spelt_in(variety, stem)
                if fix == stem or stem.lower() in known:
                    continue
                # Pearl Harbor keeps its spelling in any variety.
                if not word.istitle() or opens_sentence(sentence.words, place):
                    why = because("variety", f"variety.{variety}", word=stem, fix=fix)
                    way = Replacement(start, end - len(word) + len(stem), [fix])
                    findings.add([way], why, _BY_RULE, "variety")
