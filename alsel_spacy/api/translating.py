"""Draft translations of whole segments with a learned pipeline."""

from collections.abc import Iterable, Iterator
from itertools import chain

from spacy.language import Language
from spacy.util import minibatch

from ..pipeline.translator import Translator, translator_of
from ..translation.analysing import checked_lengths
from ..translation.drafting import MAX_DRAFTS, Draft
from ..translation.language_model import LanguageModel
from ..util.errors import InputError
from ..util.workers import Workers

_SEGMENTS_PER_BATCH = 200


def _batches(segments: Iterable[str]) -> Iterator[list[str]]:
    if isinstance(segments, str):
        raise InputError("give a list of segments, not one string")
    return minibatch(checked_lengths(segments), _SEGMENTS_PER_BATCH)


def _translate_batch(translator: Translator, segments: list[str]) -> list[str]:
    return translator.translations(segments)


def _draft_batch(shared: tuple[Translator, int], segments: list[str]) -> list[list[Draft]]:
    translator, count = shared
    return translator.drafter.drafts(segments, count)


def translate(nlp: Language, segments: Iterable[str], workers: Workers | None = None) -> Iterator[str]:
    """A draft of each segment, in order."""
    workers = workers or Workers()
    return chain.from_iterable(workers.processes(_translate_batch, translator_of(nlp), _batches(segments)))


def drafts(nlp: Language, segments: Iterable[str], count: int, workers: Workers | None = None) -> Iterator[list[Draft]]:
    """Up to `count` different drafts of each segment, the best first."""
    if not 1 <= count <= MAX_DRAFTS:
        raise InputError(f"the number of drafts must be from 1 to {MAX_DRAFTS}")
    workers = workers or Workers()
    return chain.from_iterable(workers.processes(_draft_batch, (translator_of(nlp), count), _batches(segments)))


def language_model(nlp: Language) -> LanguageModel:
    """The decoder's model of the target side."""
    return translator_of(nlp).decoder.language_model
