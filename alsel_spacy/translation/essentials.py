"""What a pair of phrases must agree on, whatever the aligner says: numbers, codes, currencies and negation."""

from collections.abc import Sequence

from ..checks.negators import NEGATORS
from ..mt.phrases import PhraseSpans
from ..text.negative_words import is_negative_in_sense, negated_base
from ..text.spelling import fold
from .units import COMMAS, Unit, fixed_value, has_letters

_PER_CENT = ("%", "٪", "percent", "cent", "مئة", "مائة", "بالمئة", "بالمائة")
# Each with the words that say it.
_SIGNS = {
    "%": _PER_CENT,
    "٪": _PER_CENT,
    "$": ("$", "dollar", "دولار"),
    "€": ("€", "euro", "يورو"),
    "£": ("£", "pound", "جنيه"),
}
_NEGATED_IN_IDIOMS = frozenset("زال يزال تزال زالت بد سيما الا سوي".split())


def _is_negator(unit: Unit) -> bool:
    return fold(unit.form.key) in NEGATORS


def may_be_dropped(unit: Unit) -> bool:
    form = unit.form
    is_optional = has_letters(form.text) or form.key in COMMAS
    return is_optional and not (unit.is_content or fixed_value(form) or _is_negator(unit))


def _is_negative(unit: Unit) -> bool:
    key = unit.form.key
    return _is_negator(unit) or key in ("ما", "الا") or bool(negated_base(key)) or is_negative_in_sense(unit.form.lemma)


def _is_idiom(units: Sequence[Unit]) -> bool:
    """لا يزال is "still", and لا بد is "must"."""
    return any(unit.form.lemma in _NEGATED_IN_IDIOMS for unit in units)


def _loses_negation(own: Sequence[Unit], other: Sequence[Unit]) -> bool:
    return any(map(_is_negator, own)) and not any(map(_is_negative, other)) and not _is_idiom(own)


def _loses_sign(own: Sequence[Unit], other: Sequence[Unit]) -> bool:
    said = {text for unit in other for text in (unit.form.key, unit.form.lemma)}
    return any(said.isdisjoint(_SIGNS[unit.form.key]) for unit in own if unit.form.key in _SIGNS)


class Essentials:
    """Of one sentence pair. Most have none, and are not searched again for each phrase."""

    def __init__(self, source: Sequence[Unit], target: Sequence[Unit]) -> None:
        self.source = source
        self.target = target
        self.source_values = [fixed_value(unit.form) for unit in source]
        self.target_values = [fixed_value(unit.form) for unit in target]
        self.losses = []
        if any(map(_is_negator, [*source, *target])):
            self.losses.append(_loses_negation)
        if any(unit.form.key in _SIGNS for unit in [*source, *target]):
            self.losses.append(_loses_sign)

    def agree(self, spans: PhraseSpans) -> bool:
        own = slice(spans.source_start, spans.source_end)
        theirs = slice(spans.target_start, spans.target_end)
        if list(filter(None, self.source_values[own])) != list(filter(None, self.target_values[theirs])):
            return False
        source, target = self.source[own], self.target[theirs]
        return not any(loses(source, target) or loses(target, source) for loses in self.losses)
