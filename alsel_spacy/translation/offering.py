"""Turn translations that are given as text into offers: analysed as the phrase table's are, and inflected."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..bitext.analysis import Analyser
from ..lexicon.glossary import Candidates, Ruling
from ..lexicon.matcher import Match
from ..mt.schemes import Scheme
from ..text.spelling import has_arabic
from .analysing import analyse
from .arabic_forms import ArabicVariants, counted
from .english_forms import english_variants
from .function_words import function_words
from .source import Demand, Offer, Origin, Source, Variant
from .source_order import POSSESSIVES
from .units import PAUSES, Form, Unit, fixed_values, has_letters, key_of

# Of the translations whose analysis is kept.
_MOST_KNOWN = 50_000


class Proposal(NamedTuple):
    """Translations, as text, for some units."""

    units: range
    candidates: Candidates
    origin: Origin


def _bare_words(text: str) -> list[str]:
    return [key_of(word).removeprefix("ال") for word in text.split()]


def _head(units: Sequence[Unit], lang: str) -> Unit:
    words = [unit for unit in units if unit.is_content] or units
    return words[0] if lang == "ar" else words[-1]


def _plain_forms(text: str) -> tuple[Form, ...]:
    return tuple(Form(word, key_of(word), key_of(word)) for word in text.split())


class Offerer:
    """`seen` are the forms of the phrase table."""

    def __init__(self, lang: str, target: Analyser, scheme: Scheme, seen: Sequence[Form]) -> None:
        self.lang = lang
        self.target = target
        self.scheme = scheme
        self.function_words = function_words(lang, target.lang)
        self._arabic_variants = ArabicVariants(seen, splits_article=scheme in ("S2", "D3"))
        self._words: dict[str, list[Unit]] = {}

    def learn_words(self, texts: Iterable[str]) -> None:
        wanted = set(texts)
        if len(self._words) > _MOST_KNOWN:
            self._words = {}
        new = sorted(wanted.difference(self._words))
        if new:
            self._words.update(zip(new, analyse(self.target, new, self.scheme).units, strict=True))

    def _forms(self, text: str) -> tuple[Form, ...]:
        return tuple(unit.form for unit in self._words[text])

    def _source_head(self, source: Source, units: range) -> Unit:
        head = _head(source.units[units.start : units.stop], self.lang)
        return counted(head, source.units[: units.start][-1:]) if self.target.lang == "ar" else head

    def _variants(self, text: str, head: Unit, determiner: str = "") -> list[Variant]:
        words = self._words[text]
        if words and self.target.lang == "en":
            return english_variants(words, head)
        if words and self.target.lang == "ar":
            return self._arabic_variants(words, head, determiner)
        return [Variant(self._forms(text), 1.0)]

    def _clitics(self, unit: Unit) -> tuple[tuple[Form, ...], tuple[Form, ...]]:
        """The words for the clitics that a scheme leaves on a unit: those before its translation, and those after."""
        before: list[Form] = []
        after: list[Form] = []
        for key in unit.clitics:
            texts = [text for text, _ in self.function_words.get(key, ()) if text]
            if key.startswith("+") and unit.pos == "VERB":  # "his" is listed first, and "him" next
                after += _plain_forms(texts[:2][-1]) if texts else ()
            elif texts:
                before += _plain_forms(texts[0])
        return tuple(before), tuple(after)

    def _offers(
        self, source: Source, units: range, variants: list[Variant], share: float, origin: Origin
    ) -> list[Offer]:
        before, after = self._clitics(source.units[units.start])
        return [Offer(units, before + forms + after, share * own, origin) for forms, own in variants]

    def is_in_source_script(self, text: str) -> bool:
        return has_letters(text) and has_arabic(text) == (self.lang == "ar")

    def add_proposal(self, source: Source, proposal: Proposal) -> None:
        own = [source.units[position] for position in proposal.units]
        values = fixed_values([unit.form for unit in own])
        for text, probability in proposal.candidates:
            forms = self._forms(text)
            is_left_in_english = self.target.lang == "ar" and not has_arabic(text) and own[0].form.text.islower()
            if not forms or fixed_values(forms) != values or is_left_in_english:
                continue
            variants = self._variants(text, self._source_head(source, proposal.units))
            source.offers += self._offers(source, proposal.units, variants, probability, proposal.origin)
            if proposal.origin == "lexicon":
                expected = source.expected.setdefault(proposal.units.start, {})
                expected.setdefault(_head(self._words[text], self.target.lang).form.lemma, probability)

    def _determiner(self, source: Source, start: int, translations: Sequence[str]) -> str:
        """The Arabic for a "the" or a "his" before a term of several Arabic words, which has to go inside it."""
        is_taken = any(start - 1 in demand.units for demand in source.demands)
        if self.target.lang != "ar" or not start or is_taken or not any(" " in text for text in translations):
            return ""
        key = source.units[start - 1].form.key
        return self.function_words[key][0][0] if key == "the" or key in POSSESSIVES else ""

    def add_ruling(self, source: Source, match: Match[Ruling]) -> None:
        start, end, ruling, _ = match
        head = self._source_head(source, range(start, end))
        is_as_listed = any(head.form.key.removeprefix("ال") in _bare_words(rule.source) for rule in ruling.rules)
        if is_as_listed and head.pos != "VERB":  # the glossary's own plural is already in its translation
            head = head._replace(grammar="")
        determiner = self._determiner(source, start, ruling.preferred)
        start -= bool(determiner)
        for rank, text in enumerate(ruling.preferred, 1):
            source.offers += self._offers(
                source, range(start, end), self._variants(text, head, determiner), 1 / rank, "glossary"
            )
        forbidden = list(map(self._forms, ruling.forbidden))
        source.demands.append(Demand(range(start, end), bool(ruling.preferred), forbidden))

    def _function_word(self, key: str) -> Candidates:
        """The scheme S2 has all of a word's proclitics in one segment."""
        parts = [f"{clitic}+" for clitic in key.split("+")[:-1]]
        if len(parts) > 1 and all(part in self.function_words for part in parts):
            return [(" ".join(self.function_words[part][0][0] for part in parts), 0.5)]
        return self.function_words.get(key, [])

    def own_offers(self, units: Sequence[Unit]) -> Iterator[Offer]:
        """Function words, and a copy of each unit, so that every sentence has a translation."""
        for position, unit in enumerate(units):
            form = unit.form
            for text, probability in self._function_word(form.key):
                yield Offer(range(position, position + 1), _plain_forms(text), probability, "function_word")
            is_untranslated = (
                self.is_in_source_script(form.text)
                and form.lemma.replace("+", "").isalpha()
                and not form.text.isupper()
            )
            is_untranslated |= form.key in self.function_words and (has_arabic(form.text) or form.key in PAUSES)
            yield Offer(range(position, position + 1), (form,), 0.0 if is_untranslated else 1.0, "copy")
