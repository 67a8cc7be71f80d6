"""What a translation must do whatever it scores: obey the glossary, and keep its tags and placeholders in order."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy
from numpy import ndarray

from ..bitext.plain_text import ICU_CHOICE
from .options import Options, Vocabulary
from .phrase_table import NO_WORD, hashes
from .source import Source
from .units import CODE, NUMBER, Form, has_letters

_ARTICLES = frozenset(["ال+", "the"])


class Layout(NamedTuple):
    """As in `search.Problem`. No option spans one of the `borders`."""

    borders: ndarray
    reach: ndarray
    block_starts: ndarray
    block_ends: ndarray


def layout_of(source: Source) -> Layout:
    """Words stay on their side of punctuation, unless a phrase has it inside."""
    size = len(source.units)
    borders = [tag.position for tag in source.walls]
    walls = {size, *borders}
    codes = [n for n, unit in enumerate(source.units) if unit.form.key == CODE]
    walls.update(codes[1:])
    if ICU_CHOICE.search(source.text):
        borders += [edge for n in codes for edge in (n, n + 1)]
        walls.update(borders)
    for n, unit in enumerate(source.units):
        if unit.pos == "PUNCT" and unit.form.key not in (CODE, "-", "%", "٪", "$", "/"):
            walls.update([n, n + 1])
    ordered = numpy.array(sorted(walls))
    positions = numpy.arange(size)
    block_starts, block_ends = positions.copy(), positions + 1
    for block in source.blocks:
        borders += [block.units.start, block.units.stop]
        block_starts[block.units] = block.units.start
        block_ends[block.units] = block.units.stop
    reach = numpy.append(ordered[ordered.searchsorted(positions, side="right")], size)
    return Layout(numpy.array(borders, "int64"), reach, block_starts, block_ends)


def _meaningful(forms: Sequence[Form]) -> list[Form]:
    return [form for form in forms if form.key not in _ARTICLES and (has_letters(form.key) or form.key == NUMBER)]


def _are_forms_of(words: ndarray, form: Form, vocabulary: Vocabulary) -> ndarray:
    key, lemma = hashes([form.key, form.lemma])
    return (vocabulary.keys[words] == key) | (vocabulary.lemmas[words] == lemma)


def _have_as_written(words: ndarray, forms: Sequence[Form], vocabulary: Vocabulary) -> ndarray:
    """Whether each row has these forms one after another, letter for letter."""
    numbers = [vocabulary.numbers.get(form, NO_WORD - 1) for form in forms]
    if len(numbers) > words.shape[1]:
        return numpy.zeros(len(words), "bool")
    return (numpy.lib.stride_tricks.sliding_window_view(words, len(numbers), axis=1) == numbers).all(axis=2).any(axis=1)


def _overlap(options: Options, units: range) -> ndarray:
    return (options.starts < units.stop) & (units.start < options.ends)


def allowed(source: Source, options: Options, layout: Layout, vocabulary: Vocabulary) -> ndarray:
    """A phrase of the table may translate a glossary's term if it has all of it, and the glossary's words."""
    crosses = (options.starts[:, None] < layout.borders) & (layout.borders < options.ends[:, None])
    is_allowed = crosses.sum(axis=1) == 0
    for demand in source.demands:
        if not demand.has_preferred:  # a longer phrase might get round the ban by leaving the term out
            is_within = (demand.units.start <= options.starts) & (options.ends <= demand.units.stop)
            is_allowed &= is_within | ~_overlap(options, demand.units)
            continue
        rows = numpy.flatnonzero(_overlap(options, demand.units))
        obeys = numpy.zeros(len(rows), "bool")
        for offer in source.offers:
            if offer.origin == "glossary" and offer.units == demand.units and offer.forms:
                obeys |= _have_as_written(options.words[rows], offer.forms, vocabulary)
        has_it_all = (options.starts[rows] <= demand.units.start) & (demand.units.stop <= options.ends[rows])
        is_allowed[rows] &= obeys & has_it_all
    return is_allowed | options.are("glossary")


def _uses(words: ndarray, wanted: Sequence[Form], vocabulary: Vocabulary) -> Iterator[range]:
    fits = [_are_forms_of(words, form, vocabulary) for form in wanted]
    for start in range(len(words) - len(wanted) + 1 if wanted else 0):
        if all(own[start + offset] for offset, own in enumerate(fits)):
            yield range(start, start + len(wanted))


def forbidden_options(source: Source, options: Options, path: ndarray, vocabulary: Vocabulary) -> ndarray:
    """The options that give a word of a forbidden translation where this derivation has one, in any inflection."""
    found = numpy.zeros(len(options.starts), "bool")
    placed = [(option, word) for option in path for word in options.words[option] if word != NO_WORD]
    placed = [(option, word) for option, word in placed if _meaningful([vocabulary.forms[word]])]
    words = numpy.array([word for _, word in placed], "int64")
    may_go = ~(options.are("glossary") | options.are("copy"))
    forbidden = [_meaningful(forms) for demand in source.demands for forms in demand.forbidden]
    for wanted in forbidden:
        for use in _uses(words, wanted, vocabulary):
            for place, form in zip(reversed(use), reversed(wanted), strict=True):
                option, _ = placed[place]
                if may_go[option]:
                    is_there = _overlap(options, range(options.starts[option], options.ends[option]))
                    found |= is_there & may_go & _are_forms_of(options.words, form, vocabulary).any(axis=1)
                    break
    return found
