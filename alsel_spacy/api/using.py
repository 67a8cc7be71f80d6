"""What can be asked of a learned pipeline, beyond translating."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from ..alignment.hints import readings
from ..alignment.links import Link
from ..bitext.analysis import Analyser
from ..bitext.encoding import CONTENT_POS, EncodedText, Encoder
from ..bitext.pairs import Pair, as_pairs, whole
from ..checks.checking import Checker, Departure
from ..formats.glossary_file import read_glossary
from ..lexicon.glossary import phrase_key
from ..lexicon.lexicon import TERM, Entry
from ..pipeline.proposer import languages_of, proposer_of
from ..selection.context_model import ContextModel
from ..text.entities import escaped_offsets, unescape
from ..text.spelling import fold, has_arabic
from ..util.errors import InputError
from ..util.workers import Workers
from ..util.zones import memory_zone

BATCH = 500

Paths = str | Path | Sequence[str | Path]


def _context_model(nlp: Language) -> ContextModel:
    model = proposer_of(nlp).trained_model
    if not isinstance(model, ContextModel):
        raise InputError("this pipeline's proposer only counts co-occurrences: learn one with the default model")
    return model


def as_paths(paths: Paths | None) -> list[Path]:
    if isinstance(paths, str | PathLike):
        return [Path(paths)]
    return [Path(path) for path in paths or ()]


def use_glossary(
    nlp: Language, path: Paths, *more_paths: str | Path, on_top: bool = False, encoding: str | None = None
) -> None:
    """Let glossary files overrule what `nlp` learned, the later ones winning.

    They take the place of any earlier glossary, or go `on_top` of it.
    """
    paths = as_paths(path) + as_paths(more_paths)
    glossaries = [read_glossary(file, languages_of(nlp), encoding) for file in paths]
    proposer_of(nlp).use_glossaries(nlp, glossaries, on_top=on_top)


def lexicon(nlp: Language, *, min_count: int = 0, min_probability: float = 0.0, pos: Iterable[str] = ()) -> list[Entry]:
    """Words, the commonest first, then terms, the most characteristic first. The limits apply to translations."""
    wanted = {name.upper() for name in pos}
    if unknown := sorted(wanted - CONTENT_POS - {TERM, "AUX"}):
        raise InputError(f"'{unknown[0]}' is not one of {', '.join(sorted({*CONTENT_POS, TERM}))}")
    entries = []
    for entry in proposer_of(nlp).lexicon:
        kept = [t for t in entry.translations if t.count >= min_count and t.probability >= min_probability]
        if kept and (not wanted or entry.pos in wanted):
            entries.append(replace(entry, translations=kept))
    return entries


def _keys(analyser: Analyser, text: str) -> list[str]:
    """The keys that a word or phrase may have, the likeliest first."""
    kinds = analyser.encode([text]).sentence(0)
    content = [n for n, kind in enumerate(kinds) if kind.content] or [0, len(kinds)]
    keys = [
        " ".join(kind.key for kind in kinds[content[0] : content[-1] + 1]),
        phrase_key(analyser.lang, text),
        fold(text),
    ]
    return list(dict.fromkeys(keys + (readings(text) if analyser.lang == "ar" else [])))


def lookup(nlp: Language, word: str) -> list[Entry]:
    """The entries for any form of a word or term: of the source language, or else those that it translates."""
    proposer, word = proposer_of(nlp), word.strip()
    source_lang, target_lang = languages_of(nlp)
    if source_lang != "ar" or has_arabic(word) or not word.isalpha():
        keys = _keys(proposer.source(nlp).without_syntax(), word)
        if found := proposer.entries(lambda key, _: key in keys):
            return sorted(found, key=lambda entry: keys.index(entry.key))
    keys = _keys(proposer.target, word)
    means = cache(lambda text: phrase_key(target_lang, text) in keys)
    found = proposer.entries(lambda _, texts: any(map(means, texts)))
    return sorted(found, key=lambda entry: -sum(t.count + 1 for t in entry.translations if means(t.text)))


def explain(nlp: Language, doc: Doc) -> dict[int, dict[str, dict[str, Any]]]:
    """For the character offset of each translated token of `doc`, the evidence for each of its candidates."""
    return _context_model(nlp).explain(Encoder()([doc]))


class Aligning:
    """What a worker needs to align pairs, and to check them."""

    def __init__(self, nlp: Language) -> None:
        self.model, self.proposer = _context_model(nlp), proposer_of(nlp)
        self.analysers = self.proposer.source(nlp).without_syntax(), self.proposer.target
        self.checker: Checker

    def _links(self, pairs: list[tuple[str, str]]) -> tuple[list[EncodedText], Iterator[list[Link]]]:
        sides = []
        for analyser, texts in zip(self.analysers, zip(*pairs, strict=True), strict=True):
            with memory_zone(analyser.nlp):
                sides.append(analyser.encode(texts))
        return sides, self.model.align(sides)

    def align(self, pairs: list[Pair]) -> list[tuple[Pair, list[Link]]]:
        found = []
        for pair, links in zip(pairs, self._links([(unescape(a), unescape(b)) for a, b, _ in pairs])[1], strict=True):
            if "&" in pair.source or "&" in pair.target:
                x, y = escaped_offsets(pair.source), escaped_offsets(pair.target)
                links = [(x[a], x[b], y[c], y[d]) for a, b, c, d in links]
            found.append((pair, links))
        return found

    def check(self, pairs: list[Pair]) -> list[tuple[Pair, Departure]]:
        texts = [(unescape(a), unescape(b)) for a, b, _ in pairs]
        sides, links = self._links(texts)
        checked = (
            self.checker.departures(sides, n, texts[n], found) for n, found in enumerate(links) if texts[n][1].strip()
        )
        return [(pairs[departure.pair], departure) for departures in checked for departure in departures]


def align(
    nlp: Language, pairs: Iterable[Sequence[str]], workers: Workers | None = None
) -> Iterator[tuple[Pair, list[Link]]]:
    """Each pair with its links: (source start, source end, target start, target end), in characters."""
    for batch in (workers or Workers()).processes(Aligning.align, Aligning(nlp), minibatch(as_pairs(pairs), BATCH)):
        yield from batch


def check(
    nlp: Language, pairs: Iterable[Sequence[str]], workers: Workers | None = None
) -> Iterator[tuple[Pair, Departure]]:
    """Each departure from the glossary or from the corpus's usual term, with its pair."""
    shared = Aligning(nlp)
    shared.checker = Checker(shared.proposer.lexicon, shared.proposer.glossary, shared.proposer.target)
    for batch in (workers or Workers()).processes(
        Aligning.check, shared, minibatch(map(whole, as_pairs(pairs)), BATCH)
    ):
        yield from batch
