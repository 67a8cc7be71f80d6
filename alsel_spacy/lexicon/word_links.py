"""A corpus's links from single words, grouped by entry and by translation."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import chain

import numpy
from numpy import ndarray

from ..bitext.encoding import EncodedText, TokenType
from ..util.counting import counts_of
from ..util.parts import whole_groups
from .examples import Occurrence, group_best_first
from .phrase_links import PhraseLinks
from .token_roles import is_word

# How many of a translation's links are looked at.
SAMPLE = 50
# A word is in a set phrase if it has one neighbour in this share of some links.
_SET_PHRASE_SHARE = 0.8
# How many tokens away a neighbour may be, as across a preposition.
_NEIGHBOUR_REACH = 2


def _neighbours(text: EncodedText, token: int, sentence: int) -> Iterator[tuple[str, str]]:
    """The side and the key of the nearest content word on each side."""
    start, end = text.starts[sentence : sentence + 2].tolist()
    before = text.types_of(max(token - _NEIGHBOUR_REACH, start), token)
    after = text.types_of(token + 1, min(token + _NEIGHBOUR_REACH + 1, end))
    for side, words in (("before", reversed(before)), ("after", after)):
        for word in words:
            if word.content:
                yield side, word.key
                break


def _is_in_set_phrase(text: EncodedText, tokens: list[int]) -> bool:
    if len(tokens) < 2:
        return False
    needed = _SET_PHRASE_SHARE * len(tokens)
    counts: dict[tuple[str, str], int] = defaultdict(int)
    highest = 0
    remaining = len(tokens)
    for token, sentence in zip(tokens, text.sentence_of(numpy.array(tokens)).tolist(), strict=True):
        for neighbour in _neighbours(text, token, sentence):
            counts[neighbour] += 1
            highest = max(highest, counts[neighbour])
        remaining -= 1
        if highest + remaining < needed:
            return False
    return True


def _may_be_headword(token: TokenType) -> bool:
    """An English word counts as content by its spelling. Tagged as a pronoun, "flu" would get a second entry."""
    is_open_class = token.word_class in ("NOUN", "VERB") or token.lexeme == "please"
    return token.content and is_open_class and is_word(token)


def _starts_of(groups: list[range], limit: int) -> ndarray:
    return numpy.fromiter(chain.from_iterable(group[:limit] for group in groups), "int64")


class WordLinks:
    """The links from content words, in an order that makes each translation of each entry one range.

    `name_of` gives what the tokens of one entry have in common. A range is as long as its translation has links, but
    only the first SAMPLE of them are kept, or `occurrences_needed` if that is more. The next range starts there.
    """

    def __init__(
        self, sides: list[EncodedText], links: PhraseLinks, name_of: Callable[[TokenType], str], occurrences_needed: int
    ) -> None:
        most_read = max(SAMPLE, occurrences_needed)
        self._source, self._target = sides
        self._types = links.types
        entry_numbers: dict[str, int] = {}
        entry_of_type = self._source.type_numbers(name_of, entry_numbers)
        names = list(entry_numbers)
        token_counts = numpy.bincount(entry_of_type, self._source.counts()).astype("int64")
        self.token_counts = dict(zip(names, token_counts.tolist(), strict=True))
        key_numbers: dict[str, int] = {}
        key_of_type = numpy.array([key_numbers.setdefault(token.key, len(key_numbers)) for token in links.types])
        is_headword = numpy.array(list(map(_may_be_headword, self._source.types)))

        self.by_entry: dict[str, list[range]] = defaultdict(list)
        kept = []
        link_counts = numpy.zeros(len(key_numbers), "int64")
        start = 0
        for rows in whole_groups(entry_of_type[self._source.ids[links.tokens]]):
            rows = rows[is_headword[self._source.ids[links.tokens[rows]]] & ~links.is_shared[rows]]
            entries = entry_of_type[self._source.ids[links.tokens[rows]]]
            keys = key_of_type[links.type_ids[rows]]
            link_counts += counts_of(keys, len(link_counts))
            order, groups = group_best_first(entries.astype("int64") << 32 | keys, self._source, links.tokens[rows])
            for group in groups:
                self.by_entry[names[entries[order[group.start]]]].append(range(start, start + len(group)))
                start += min(len(group), most_read)
            kept.append(rows[order[_starts_of(groups, most_read)]])
        self._link_counts = link_counts[key_of_type]
        self._tokens, self._firsts, self._lasts, self._type_ids, *_ = links.select(numpy.concatenate(kept))
        links.release()

    @staticmethod
    def _sample(column: ndarray, group: range) -> list[int]:
        return column[group.start : min(group.stop, group.start + SAMPLE)].tolist()

    def key(self, group: range) -> str:
        return self._types[self._type_ids[group.start]].key

    def sources(self, group: range) -> list[TokenType]:
        return [self._source.types[self._source.ids[token]] for token in self._sample(self._tokens, group)]

    def targets(self, group: range) -> list[TokenType]:
        return [self._types[number] for number in self._sample(self._type_ids, group)]

    def share_of_translation(self, group: range) -> float:
        """What part these are of the links to their translation, from any word."""
        return len(group) / int(self._link_counts[self._type_ids[group.start]])

    def in_set_phrases(self, group: range) -> tuple[bool, bool]:
        """Whether the word nearly always has the same neighbour in these links, and whether its translation has."""
        in_source = _is_in_set_phrase(self._source, self._sample(self._tokens, group))
        in_target = " " not in self.key(group) and _is_in_set_phrase(self._target, self._sample(self._firsts, group))
        return in_source, in_target

    def occurrence(self, link: int) -> Occurrence:
        source = int(self._tokens[link])
        return Occurrence(source, source, int(self._firsts[link]), int(self._lasts[link]))
