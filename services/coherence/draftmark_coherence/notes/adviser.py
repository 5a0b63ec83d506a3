"""The few notes that matter most."""

from collections.abc import Callable, Iterator
from itertools import chain, islice

from draftmark_analysis.registry import ModelRegistry
from draftmark_coherence.notes.draft import Draft
from draftmark_coherence.notes.letter_form import letter_form_notes
from draftmark_coherence.notes.linkers import linker_notes
from draftmark_coherence.notes.register import RegisterNotes
from draftmark_coherence.notes.relations import RelationNotes
from draftmark_coherence.notes.repetition import RepetitionNotes
from draftmark_coherence.notes.structure import long_sentence_notes, paragraphing_notes
from draftmark_contract.api import Note

_MOST_NOTES = 6


class Adviser:
    def __init__(self, registry: ModelRegistry) -> None:
        relation_notes = RelationNotes(registry)
        # The most important first, each with the most notes that it may give.
        self._sources: tuple[tuple[Callable[[Draft], Iterator[Note]], int], ...] = (
            (letter_form_notes, 2),
            (RegisterNotes(registry.lexicon), 3),
            (paragraphing_notes, 2),
            (lambda draft: chain(linker_notes(draft), relation_notes(draft)), 2),
            (long_sentence_notes, 2),
            (RepetitionNotes(), 2),
        )

    def __call__(self, draft: Draft) -> list[Note]:
        """Every kind gets its first note before any gets its second."""
        ranked = [
            pair
            for source, most in self._sources
            for pair in enumerate(islice(source(draft), most))
        ]
        return [note for _, note in sorted(ranked, key=lambda pair: pair[0])[:_MOST_NOTES]]
