"""Build the entries for single words from a corpus's links."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

import numpy

from ..alignment.hints import Hints
from ..bitext.encoding import EncodedText, TokenType
from ..util.counting import counts_of, mode
from .citation import Citer, variant_key
from .examples import ExampleFinder, Occurrence, group_best_first
from .lexicon import Entry, Translation
from .phrase_links import PhraseLinks
from .token_roles import is_word

T = TypeVar("T")

MAX_TRANSLATIONS = 10
TRANSLATIONS_WITH_EXAMPLES = 5
MAX_FORMS = 12
# How many links decide a translation's spelling.
_SPELLING_SAMPLE = 50
# A single link among this many is more often a slip of the aligner than a sense.
_MANY_LINKS = 20
# Unless a dictionary agrees, an entry needs a translation that has this share of the word's occurrences.
_MIN_SHARE = 0.15
# And from so many occurrences on, one that has two links.
_ENOUGH_OCCURRENCES = 3
# A word is ambiguous if its second translation has this count and this probability.
_AMBIGUOUS_COUNT = 3
_AMBIGUOUS_PROBABILITY = 0.2


class WordEntry(NamedTuple):
    """An entry, its `entry_key`, and how it spells each target key: "believe" or "believer"."""

    entry: Entry
    entry_key: str
    spellings: dict[str, str]


def entry_key(token: TokenType) -> str:
    """What the tokens of one entry have in common."""
    return f"{token.lexeme} {token.word_class}"


def commonest_values(
    text: EncodedText, key: Callable[[TokenType], str], value: Callable[[TokenType], T]
) -> dict[str, T]:
    """For each `key` among the tokens, the `value` that most of them have."""
    counts: Counter[tuple[str, T]] = Counter()
    for token, count in zip(text.types, text.counts().tolist(), strict=True):
        counts[key(token), value(token)] += count
    rarest_first = reversed(counts.most_common())
    return dict(pair for pair, _ in rarest_first)


def merge_translations(translations: Sequence[Translation]) -> list[Translation]:
    """One translation for the variants of each wording, the commonest first."""
    by_text: dict[str, Translation] = {}
    for translation in translations:
        first = by_text.setdefault(variant_key(translation.text), translation)
        if first is not translation:
            first.count += translation.count
            first.probability = min(1.0, first.probability + translation.probability)
    return sorted(by_text.values(), key=lambda translation: -translation.count)


def is_ambiguous(translations: Sequence[Translation]) -> bool:
    if len(translations) < 2:
        return False
    second = translations[1]
    return second.count >= _AMBIGUOUS_COUNT and second.probability >= _AMBIGUOUS_PROBABILITY


def _forms(source: EncodedText) -> dict[str, list[str]]:
    """The commonest inflections for each entry key."""
    forms: dict[str, list[str]] = defaultdict(list)
    for number in numpy.argsort(-source.counts(), kind="stable").tolist():
        token = source.types[number]
        listed = forms[entry_key(token)]
        if len(listed) < MAX_FORMS and token.text not in listed:
            listed.append(token.text)
    return forms


class _GroupedLinks:
    """The links from content words, in an order that makes each translation of each entry one range."""

    def __init__(self, source: EncodedText, links: PhraseLinks) -> None:
        entry_numbers: dict[str, int] = {}
        entry_of_token = source.numbered(entry_key, entry_numbers)
        key_numbers: dict[str, int] = {}
        key_of_type = numpy.array([key_numbers.setdefault(token.key, len(key_numbers)) for token in links.types])
        is_headword = source.column(lambda token: token.content and is_word(token), "bool")
        links = links.select(is_headword[links.tokens] & ~links.is_shared)
        labels = entry_of_token[links.tokens].astype("int64") << 32 | key_of_type[links.type_ids]
        order, groups = group_best_first(labels, source, links.tokens)
        self._source_tokens = links.tokens[order].data
        self._target_firsts = links.firsts[order].data
        self._target_lasts = links.lasts[order].data
        self.target_types = links.type_ids[order].data

        entry_keys = list(entry_numbers)
        self.token_counts = dict(zip(entry_keys, counts_of(entry_of_token).tolist(), strict=True))
        self.by_entry: dict[str, list[range]] = defaultdict(list)
        for group in groups:
            number = entry_of_token[self._source_tokens[group.start]]
            self.by_entry[entry_keys[number]].append(group)

    def occurrence(self, link: int) -> Occurrence:
        source = self._source_tokens[link]
        return Occurrence(source, source, self._target_firsts[link], self._target_lasts[link])


def _is_attested(links: int, occurrences: int) -> bool:
    return occurrences < _ENOUGH_OCCURRENCES or links >= max(2, _MIN_SHARE * occurrences)


def word_entries(
    citers: Sequence[Citer], links: PhraseLinks, hints: Hints, finder: ExampleFinder
) -> Iterator[WordEntry]:
    """An entry for each content lemma, the commonest first. One with no sure translation has only its spellings."""
    source, target = citers
    grouped = _GroupedLinks(source.text, links)
    headwords = commonest_values(source.text, entry_key, lambda token: (source.word(token), token.pos))
    samples = {entry_key(token): token for token in source.text.types}
    forms = _forms(source.text)

    def target_key(group: range) -> str:
        return links.types[grouped.target_types[group.start]].key

    for name in sorted(grouped.by_entry, key=lambda name: -grouped.token_counts[name]):
        headword, pos = headwords[name]
        count = grouped.token_counts[name]
        expected = {key for key, _ in hints.expected_links(samples[name])}
        listed = {hint.text for hint in hints(samples[name])}
        groups = sorted(grouped.by_entry[name], key=lambda group: (-len(group), target_key(group) not in expected))
        total = sum(map(len, groups))
        translations = []
        spellings = {}
        for rank, group in enumerate(groups[:MAX_TRANSLATIONS]):
            is_a_slip = rank > 0 and len(group) == 1 and total >= _MANY_LINKS
            if is_a_slip:
                continue
            types = [links.types[grouped.target_types[link]] for link in group[:_SPELLING_SAMPLE]]
            suitable = [token for token in types if (token.pos == "VERB") == (pos == "VERB")]
            spellings[target_key(group)] = mode(list(map(target.word, suitable or types)))
            text = target.in_class(types, pos)
            if pos != "PROPN" and text.istitle() and text.lower() in listed:
                text = text.lower()
            translation = Translation(text, len(group), len(group) / total)
            if rank < TRANSLATIONS_WITH_EXAMPLES:
                translation.examples = finder.examples(map(grouped.occurrence, group[: finder.occurrences_needed]))
            translations.append(translation)
        translations = merge_translations(translations)
        if not _is_attested(translations[0].count, count) and target_key(groups[0]) not in expected:
            translations = []
        entry = Entry(headword, pos, count, is_ambiguous(translations), translations, samples[name].key, forms[name])
        yield WordEntry(entry, name, spellings)
