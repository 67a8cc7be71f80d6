"""Run the chosen checks on a segment."""

from collections.abc import Collection, Iterator

from ..lexicon.glossary import Glossary
from ..lexicon.linked_passages import LinkedPassages
from ..lexicon.matcher import covered, longest
from ..lexicon.passages import PassageReader
from . import forbidden, glossary, negation, number, placeholder, typography, untranslated
from .finding import Finding
from .translations import TranslationFinder
from .usual import UsualTerms


class Checker:
    """For all the checks but `inconsistent`, which needs more than one segment."""

    def __init__(
        self,
        reasons: Collection[str],
        glossary: Glossary,
        usual: UsualTerms | None,
        source_lang: str,
        target: PassageReader,
    ) -> None:
        self.reasons = reasons
        self.glossary = glossary
        self.usual = usual
        self.target_lang = target.lang
        self._knows_both_languages = {source_lang, target.lang} == {"ar", "en"}
        self._accepted = {text for rule in glossary.rules for text in rule.preferred}
        forbidden_texts = {text for rule in glossary.rules for text in rule.forbidden}
        self._finder = TranslationFinder(self._accepted | forbidden_texts, target)

    def _term_findings(self, pair: LinkedPassages) -> Iterator[Finding]:
        """A term that has a preferred translation hides the shorter ones that it overlaps."""
        matches = [match for match in self.glossary.matches(pair.source.words) if match.value.is_decided]
        terms = longest(match for match in matches if match.value.preferred)
        hidden = covered(terms)
        terms += [
            match for match in matches if hidden.isdisjoint(range(match.start, match.end)) and not match.value.preferred
        ]
        if terms:
            yield from glossary.findings(pair, terms, self._finder.possibly_in(pair.target))
            yield from forbidden.findings(pair, terms, self._finder.surely_in(pair.target), self._accepted)
        if self.usual:
            yield from self.usual.findings(pair, covered(terms))

    def _all_findings(self, pair: LinkedPassages) -> Iterator[Finding]:
        if finding := untranslated.finding(pair, self.target_lang):
            yield finding
            return
        yield from sorted(self._term_findings(pair), key=lambda finding: finding.source_span)
        yield from number.findings(pair, spelt_out=self._knows_both_languages)
        if self._knows_both_languages:
            yield from negation.findings(pair)
        yield from placeholder.findings(pair)
        yield from typography.findings(pair, self.target_lang)

    def findings(self, pair: LinkedPassages) -> list[Finding]:
        """A term that recurs in the segment is reported once."""
        distinct: dict[tuple[str, str, str], Finding] = {}
        for finding in self._all_findings(pair):
            if finding.reason in self.reasons and pair.source.written.strip():
                distinct.setdefault((finding.reason, finding.expected, finding.found), finding)
        return list(distinct.values())
