"""Build the entries for single words from a corpus's links."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator, Sequence
from typing import NamedTuple, TypeVar

import numpy

from ..bitext.encoding import EncodedText, TokenType
from ..util.counting import counts_of, mode
from .examples import ExampleFinder, Occurrence, group_best_first
from .lexicon import Entry, Translation
from .phrase_links import PhraseLinks
from .token_roles import is_word
from .wording import variant_key

T = TypeVar("T")
# Gives the form under which a dictionary lists a token.
Cite = Callable[[TokenType], str]

MAX_TRANSLATIONS = 10
TRANSLATIONS_WITH_EXAMPLES = 5
MAX_FORMS = 12
# How many links decide a translation's spelling.
_SPELLING_SAMPLE = 50
# A single link among this many is more often a slip of the aligner than a sense.
_MANY_LINKS = 20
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


def citation_forms(text: EncodedText, lang: str, known: Container[str]) -> Cite:
    """A lemma that is neither `known` nor a word of the corpus may be a mistake, so the word stands for it."""
    attested = {token.text.lower() for token in text.types}
    attested.update(token.lemma for token in text.types if token.lemma in known)

    def cite(token: TokenType) -> str:
        trusted = lang == "ar" or token.lemma.lower() in attested or token.lemma == token.text
        return token.lemma if trusted else token.text

    return cite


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


def word_entries(
    source: EncodedText, links: PhraseLinks, cite_source: Cite, cite_target: Cite, finder: ExampleFinder
) -> Iterator[WordEntry]:
    """An entry for each content lemma, the commonest first."""
    grouped = _GroupedLinks(source, links)
    headwords = commonest_values(source, entry_key, lambda token: (cite_source(token), token.pos, token.key))
    forms = _forms(source)
    cited = [cite_target(token) for token in links.types]
    for name in sorted(grouped.by_entry, key=lambda name: -grouped.token_counts[name]):
        groups = sorted(grouped.by_entry[name], key=len, reverse=True)
        total = sum(map(len, groups))
        headword, pos, key = headwords[name]
        translations = []
        spellings = {}
        for rank, group in enumerate(groups[:MAX_TRANSLATIONS]):
            is_a_slip = rank > 0 and len(group) == 1 and total >= _MANY_LINKS
            if is_a_slip:
                continue
            types = [grouped.target_types[link] for link in group[:_SPELLING_SAMPLE]]
            suitable = [number for number in types if (links.types[number].pos == "VERB") == (pos == "VERB")]
            text = mode([cited[number] for number in suitable or types])
            spellings[links.types[types[0]].key] = text
            translation = Translation(text, len(group), len(group) / total)
            if rank < TRANSLATIONS_WITH_EXAMPLES:
                translation.examples = finder.examples(map(grouped.occurrence, group[: finder.occurrences_needed]))
            translations.append(translation)
        translations = merge_translations(translations)
        count = grouped.token_counts[name]
        entry = Entry(headword, pos, count, is_ambiguous(translations), translations, key, forms[name])
        yield WordEntry(entry, name, spellings)
