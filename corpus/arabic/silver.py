"""Label more text from the lexicons, where other evidence settles a word's analysis. No tagger's guess comes into it.

The evidence is a text's diacritics, its English translation, or its entity tags. A word that stays in doubt has no
label, and is only context.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from spacy.tokens import Doc

import alsel_spacy
from alsel_spacy import normalize
from alsel_spacy.formats.text import read_lines
from alsel_spacy.morphology.affix_search import MISSPELT
from alsel_spacy.morphology.analyzer import Analysis, allowed_by_diacritics, candidates, frequency
from alsel_spacy.text.english import content_words

from ..fetch import downloaded
from .entities import SOURCES as ENTITY_SOURCES
from .entities import entity_sentences
from .gold import gold_sets
from .names import Names
from .readings import Context, GoldWords, from_analyses, is_content_word, not_a_word
from .rows import FOLDER, Row, Sentence, Word, write_sentences
from .texts import VOWELLED_SOURCES, vowelled_passages, words_of

TRANSLATED_SOURCES = ("general-tatoeba", "general-mediawiki")
# An analysis that is so much rarer than a word's commonest is no reason to leave the word unlabelled.
_NEGLIGIBLE = 0.04


class _Translation(NamedTuple):
    """The lemmas of an English sentence that an Arabic verb, and an Arabic nominal, may translate."""

    verbs: set[str]
    nominals: set[str]

    @classmethod
    def of(cls, doc: Doc) -> "_Translation":
        translation = cls(set(), set())
        for token in doc:
            forms = {token.lemma_.lower(), token.lower_}
            if token.pos_ == "VERB":
                translation.verbs.update(forms)
            # A verbal noun or a participle often translates an English verb that is not finite.
            if token.pos_ != "VERB" or "VerbForm=Fin" not in token.morph:
                translation.nominals.update(forms)
        return translation

    def confirms(self, analysis: Analysis) -> bool:
        words = self.verbs if "VV" in analysis.tag else self.nominals
        return any(sense <= words for sense in _senses(analysis.gloss))


@cache
def _senses(gloss: str) -> list[set[str]]:
    return [words for sense in gloss.split(";") if (words := set(content_words(sense)))]


def _is_common_word(analysis: Analysis) -> bool:
    return "NOUN_PROP" not in analysis.stem.tags


def _likely(analyses: Sequence[Analysis]) -> list[Analysis]:
    """A name is no reason to pass over a common word, since frequencies hardly tell the two apart."""
    common = filter(_is_common_word, analyses)
    highest = max(map(frequency, common), default=0)
    return [analysis for analysis in analyses if frequency(analysis) >= _NEGLIGIBLE * highest]


def _analyses(text: str) -> list[Analysis]:
    found = [analysis for analysis in candidates(normalize(text)) if analysis.lapse != MISSPELT]
    return found if text == normalize(text) else allowed_by_diacritics(text, found)


def _context(words: Sequence[Word]) -> Context:
    return Context.after(words[-1][-1]) if words else Context()


class Labeller:
    def __init__(self, gold: GoldWords) -> None:
        self._gold = gold
        self._as_in_gold = cache(gold.label)
        self._open_analyses = cache(self._find_open_analyses)
        self._from_analyses = cache(partial(from_analyses, gold=gold))

    def _find_open_analyses(self, text: str) -> tuple[Analysis, ...]:
        """The likely analyses, if all are nouns, adjectives or verbs."""
        analyses = _likely(_analyses(text))
        for analysis in analyses:
            closed = self._gold.closed_verbs if "VV" in analysis.tag else self._gold.closed_nominals
            if not is_content_word(analysis) or normalize(analysis.lemma) in closed:
                return ()
        return tuple(analyses)

    def word(self, text: str, context: Context, fits: Callable[[Analysis], bool] | None = None) -> Word:
        """`fits` says which analyses the other evidence allows."""
        analyses = self._open_analyses(text)
        if not analyses:
            return not_a_word(text) or self._as_in_gold(text) or [Row(text)]
        if fits:
            analyses = tuple(filter(fits, analyses))
        return self._from_analyses(text, analyses, context) if analyses else [Row(text)]

    def sentence(self, texts: Sequence[str], fits: Callable[[Analysis], bool] | None = None) -> Sentence:
        words: list[Word] = []
        for text in texts:
            words.append(self.word(text, _context(words), fits))
        return words


def _vowelled(labeller: Labeller, source: str) -> Iterator[Sentence]:
    """A long word with no mark, among vowelled ones, is most likely a foreign name."""
    for passage in vowelled_passages(source):
        sentence = labeller.sentence(passage)
        yield [[Row(text)] if _is_bare(text) else word for text, word in zip(passage, sentence, strict=True)]


def _is_bare(text: str) -> bool:
    return len(text) > 3 and text.isalpha()


def _translated(labeller: Labeller) -> Iterator[Sentence]:
    lines = (line.split("\t") for source in TRANSLATED_SOURCES for line in read_lines(downloaded(source)))
    english_of = {arabic: english for arabic, english in lines if len(words_of(arabic)) > 1}
    english = alsel_spacy.load_english().pipe(english_of.values(), disable=["chunker"])
    for arabic, doc in zip(english_of, english, strict=True):
        # Unconfirmed, a word may be a name or a loanword that only looks like its analyses.
        yield labeller.sentence(words_of(arabic), _Translation.of(doc).confirms)


def _with_names(labeller: Labeller) -> Iterator[Sentence]:
    sentences = [sentence for source in ENTITY_SOURCES for sentence in entity_sentences(source)]
    names = Names(sentences)
    for sentence in sentences:
        words: list[Word] = []
        for n, word in enumerate(sentence):
            if word.tag == "O":
                words.append(labeller.word(word.text, _context(words), _is_common_word))
            else:
                words.append(not_a_word(word.text) or names.label(sentence, n))
        yield words


def main() -> None:
    gold = gold_sets()
    labeller = Labeller(GoldWords([*gold["everyday"], *gold["pud"], *gold["quran"]]))
    for source in VOWELLED_SOURCES:
        write_sentences(FOLDER / f"{source}.spacy", _vowelled(labeller, source))
    write_sentences(FOLDER / "translated.spacy", _translated(labeller))
    write_sentences(FOLDER / "names.spacy", _with_names(labeller))


if __name__ == "__main__":
    main()
