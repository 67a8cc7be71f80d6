"""Choose the general lexicon's terms. Most of the corpus's own are titles and phrases of scripture."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import attrgetter

from alsel_spacy.bitext.encoding import EncodedText
from alsel_spacy.lexicon.lexicon import Entry, Translation
from alsel_spacy.lexicon.term_index import TermIndex
from alsel_spacy.lexicon.term_words import WordReader

from .listed import Pair

# A term of the corpus mostly has one translation. It is a noun phrase in so many sentences like a user's, or so often
# translated by one word, as كلمة المرور and "turn off" are.
_MIN_PROBABILITY = 0.5
_MIN_SENTENCES = 2
_MIN_COUNT_OF_WORD = 4
# A dictionary is wrong about a term that is in so many sentences, and never has one of its translations.
_ENOUGH_SENTENCES = 3


def _keys(text: EncodedText, sentence: int) -> list[str]:
    return list(map(attrgetter("key"), text.sentence(sentence)))


def _occurrences(entries: Sequence[Entry], source: EncodedText, sentences: range) -> Iterator[tuple[int, int, str]]:
    """The sentence, the position in it, and the key."""
    index = TermIndex({entry.key: entry.key for entry in entries})
    reader = WordReader("")
    for n in sentences:
        for start, _, key, _ in index.matches(reader.words(source, n)):
            yield n, start, key


def _in_order_of_use(
    listed: Sequence[Entry], pairs: Sequence[Pair], sides: Sequence[EncodedText], *, are_trusted: bool
) -> Iterator[Entry]:
    """Listed terms, each with the translations that the corpus uses for it, if it uses any."""
    source, target = sides
    key_of = {pair.target.text: pair.target.key for pair in pairs}
    translated = defaultdict(list)
    for n, _, key in _occurrences(listed, source, range(len(source))):
        translated[key].append(f" {' '.join(_keys(target, n))} ")
    for entry in listed:
        uses = {
            found.text: sum(f" {key_of[found.text]} " in sentence for sentence in translated[entry.key])
            for found in entry.translations
        }
        total = sum(uses.values())
        used = [Translation(text, 0, count / total) for text, count in Counter(uses).most_common() if count]
        if used or are_trusted or len(translated[entry.key]) < _ENOUGH_SENTENCES:
            yield replace(entry, translations=used or entry.translations)


def general_terms(
    written: Sequence[Entry],
    learned: Sequence[Entry],
    listed: Sequence[Entry],
    pairs: Sequence[Pair],
    sides: Sequence[EncodedText],
    like_users: range,
) -> list[Entry]:
    """A term that was written for the project comes before the corpus's, and that before a dictionary's."""
    source, _ = sides
    occurrences = _occurrences(learned, source, like_users)
    counts = Counter(key for n, start, key in occurrences if source.sentence(n)[start].pos != "VERB")
    terms = {entry.key: entry for entry in _in_order_of_use(written, pairs, sides, are_trusted=True)}
    for entry in learned:
        best = entry.translations[0]
        is_one_word = " " not in best.text and best.count >= _MIN_COUNT_OF_WORD
        if best.probability >= _MIN_PROBABILITY and (is_one_word or counts[entry.key] >= _MIN_SENTENCES):
            terms.setdefault(entry.key, entry)
    for entry in _in_order_of_use(listed, pairs, sides, are_trusted=False):
        terms.setdefault(entry.key, entry)
    return list(terms.values())
