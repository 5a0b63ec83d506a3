"""One service's encoder output, handed to the others, so that five processes read a text once."""

import base64
from collections.abc import Callable, Mapping, Sequence
from contextvars import ContextVar, copy_context
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any, get_type_hints

import numpy as np
from numpy.typing import NDArray
from prometheus_client import Counter
from pydantic import AfterValidator, PlainSerializer, TypeAdapter, ValidationError

from draftmark_analysis.encoders.editor import INSERT, Review
from draftmark_analysis.encoders.reader import ROOT, Parse
from draftmark_analysis.model_folder import BUNDLED, read_manifest
from draftmark_analysis.registry import ModelRegistry
from draftmark_analysis.sentence_cache import Result, SentenceCache, Words, cache_partition
from draftmark_analysis.text.segmentation import segment
from draftmark_contract.api import Assessment, AssessRequest, Encodings, SentenceAssessment
from draftmark_server.services import ServiceRequest

Assessor = Callable[[AssessRequest], Assessment]

# This keeps a request among the small bodies, which a service always lets in.
_MOST_CHARACTERS = 350_000
# The caches count only a sentence's text, so what they keep for it must be bounded too.
_MOST_CHARACTERS_A_SENTENCE, _MOST_CHARACTERS_A_WORD = 8_000, 300
_KINDS: dict[str, type] = {"editor": Review, "reader": Parse}

_ENCODED = Counter("draftmark_sentences_encoded", "Sentences that an encoder read.", ["encoder"])
_given: ContextVar[Encodings | None] = ContextVar("given encodings", default=None)


class SharingRegistry(ModelRegistry):
    """Its encoders read only the sentences that came without their encodings."""

    def __init__(self, root: Path | None = None) -> None:
        super().__init__(root, self._cache)
        # During an upgrade, another release or other models may read a sentence differently.
        models = (read_manifest(root or BUNDLED, one) for one in (*_KINDS, "lexicon", "supplement"))
        self._release = " ".join([version("draftmark"), *(one["checksum"][:16] for one in models)])

    def sharing(self, assess: Assessor) -> Assessor:
        """The assessor, made to take and to give the encodings that a request has or wants."""
        return lambda request: copy_context().run(self._assess, assess, request)

    def _assess(self, assess: Assessor, request: AssessRequest) -> Assessment:
        if not isinstance(request, ServiceRequest):
            return assess(request)
        if request.given:
            _given.set(request.given.encodings)
            cache_partition.set(request.given.sender)
        reply = assess(request)
        if request.wants_encodings and isinstance(reply, SentenceAssessment) and reply.sentences:
            reply.encodings = self._encodings(segment(request.text).words)
        return reply

    def _encodings(self, sentences: Sequence[Words]) -> Encodings:
        found: Encodings = {self._key(name): {} for name in _KINDS}
        room = _MOST_CHARACTERS
        reviews, parses = self.editor.review(sentences), self.reader.parse(sentences)
        for words, *results in zip(sentences, reviews, parses, strict=True):
            for (name, kind), result in zip(_KINDS.items(), results, strict=True):
                text = _adapter(kind).dump_json(tuple(vars(result).values())).decode()
                if (room := room - len(text)) < 0:
                    return found
                found[self._key(name)][" ".join(words)] = text
        return found

    def _cache(
        self, name: str, compute: Callable[[Sequence[Words]], Sequence[Result]]
    ) -> SentenceCache[Result]:
        def given_or_computed(run: Sequence[Words]) -> list[Result]:
            packed = (_given.get() or {}).get(self._key(name), {})
            found = {words: _unpacked(_KINDS[name], words, packed) for words in run}
            if missing := [words for words in run if found[words] is None]:
                _ENCODED.labels(name).inc(len(missing))
                found.update(zip(missing, compute(missing), strict=True))
            return [found[words] for words in run]

        return SentenceCache(name, given_or_computed)

    def _key(self, encoder: str) -> str:
        return f"{encoder} {self._release}"


def _unpacked(kind: type, words: Words, packed: Mapping[str, str]) -> Any:
    """None if there is nothing for the sentence, or nothing sound."""
    text = packed.get(" ".join(words), "")
    if not 0 < len(text) <= _MOST_CHARACTERS_A_SENTENCE + _MOST_CHARACTERS_A_WORD * len(words):
        return None
    try:
        result = kind(*_adapter(kind).validate_json(text))
    except ValidationError:
        return None
    return result if _fits(result, len(words)) else None


def _fits(result: Review | Parse, words: int) -> bool:
    if isinstance(result, Parse):
        return {node.token for node in result.nodes} == set(range(words)) and all(
            ROOT <= node.head < len(result.nodes) for node in result.nodes
        )
    return len(result.words) == len(result.wrong) - 1 == words and all(
        0 <= option.place < words + (option.tag == INSERT) for option in result.options
    )


def _as_text(dtype: str) -> Any:
    """An array goes as its bytes, so that no bit changes."""

    def unpacked(text: str) -> NDArray[Any]:
        values = np.frombuffer(base64.b64decode(text), dtype)
        if not np.isfinite(values).all():
            raise ValueError("not finite")
        return values

    def packed(values: NDArray[Any]) -> str:
        return base64.b64encode(values.astype(dtype).tobytes()).decode()

    return Annotated[str, AfterValidator(unpacked), PlainSerializer(packed)]


@cache
def _adapter(kind: type) -> TypeAdapter[tuple[Any, ...]]:
    """For a dataclass's fields, in order."""
    arrays = {NDArray[np.float32]: _as_text("<f4"), NDArray[np.float16]: _as_text("<f2")}
    hints = (arrays.get(one, one) for one in get_type_hints(kind).values())
    return TypeAdapter(tuple[*hints])  # type: ignore[valid-type]
