"""Find where a translation departs from the glossary, or from the corpus's usual term."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..alignment.links import Link
from ..bitext.analysis import Analyser
from ..bitext.encoding import EncodedText, TokenType
from ..lexicon.glossary import Glossary
from ..lexicon.lexicon import Entry
from ..lexicon.term_index import TermIndex
from ..morphology.clitics import VERBAL
from ..text.spelling import has_arabic

# A translation is the usual one if the corpus has it this often, and in this share of cases.
USUAL_COUNT, USUAL_SHARE = 4, 0.8


class Departure(NamedTuple):
    """`reason` is "glossary", "forbidden" or "usual". `found` is what the translation has instead, if known."""

    pair: int
    source: str
    expected: str
    found: str
    reason: str


def _is_usual(entry: Entry) -> bool:
    best = entry.translations[0]
    return best.count >= max(USUAL_COUNT, USUAL_SHARE * entry.count)


def _counts(kind: TokenType) -> bool:
    clitic = kind.pos == "PRON" and has_arabic(kind.text)
    return not (kind.pos == "PUNCT" or clitic or kind.text in ("a", "an", "the", "The"))


def _same_word(found: TokenType, wanted: TokenType) -> bool:
    if wanted.text.isupper():  # WHO is not "who"
        return found.text.removesuffix("s") == wanted.text
    return found.key == wanted.key or wanted.text.lower() in (found.text.lower(), found.lemma.lower())


class Checker:
    def __init__(self, lexicon: Sequence[Entry], glossary: Glossary, target: Analyser) -> None:
        self.glossary, self.target = glossary, target
        usual = [entry for entry in lexicon if _is_usual(entry)]
        self.words = {(e.key, e.pos in VERBAL): e.translations[0].text for e in usual if " " not in e.key}
        self.terms = TermIndex({entry.key: entry.translations[0].text for entry in usual if " " in entry.key})
        self._phrases: dict[str, list[TokenType]] = {}

    def _has(self, sentence: Sequence[TokenType], phrase: str) -> bool:
        """Whether the phrase's words stand together in the sentence, with any inflections and articles."""
        if phrase not in self._phrases:
            kinds = self.target.encode([phrase]).sentence(0)
            self._phrases[phrase] = [kind for kind in kinds if _counts(kind)] or kinds
        wanted = self._phrases[phrase]
        words = [kind for kind in sentence if _counts(kind) or kind in wanted]
        return any(all(map(_same_word, words[n:], wanted)) for n in range(len(words) - len(wanted) + 1))

    def _expectations(self, side: EncodedText, sentence: int) -> Iterator[tuple[int, int, list[str], str]]:
        """(start, end, translations, reason). A longer match hides the preferences of the words inside it."""
        kinds = side.sentence(sentence)
        matches = self.glossary.matches(side, sentence)
        rules = sorted(matches, key=lambda match: (match[0] - match[1], not match[2].preferred))
        found = [(start, end, rule.preferred, "glossary") for start, end, rule in rules]
        found += [(a, b, [text], "usual") for a, b, text in self.terms.matches([k.key for k in kinds])]
        usual = (self.words.get((kind.key, kind.word_class == "VERB")) if kind.content else None for kind in kinds)
        found += [(i, i + 1, [text], "usual") for i, text in enumerate(usual) if text]
        taken: set[int] = set()
        for start, end, translations, reason in found:
            if taken.isdisjoint(range(start, end)):
                taken.update(range(start, end))
                yield start, end, translations, reason
        yield from ((start, end, [text], "forbidden") for start, end, rule in rules for text in rule.forbidden)

    def departures(
        self, sides: Sequence[EncodedText], n: int, texts: tuple[str, str], links: Sequence[Link]
    ) -> Iterator[Departure]:
        spans, sentence = sides[0].spans[sides[0].starts[n] :], sides[1].sentence(n)
        for start, end, translations, reason in sorted(self._expectations(sides[0], n)):
            first, last = int(spans[start, 0]), int(spans[end - 1, 1])
            present = any(self._has(sentence, text) for text in translations)
            if reason == "forbidden" and present:
                yield Departure(n, texts[0][first:last], "", translations[0], reason)
            elif reason != "forbidden" and translations and not present:
                linked = sorted({(c, d) for a, _, c, d in links if first <= a < last})
                found = " ".join(texts[1][c:d] for c, d in linked)
                yield Departure(n, texts[0][first:last], " / ".join(translations), found, reason)
