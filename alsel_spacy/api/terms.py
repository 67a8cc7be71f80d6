"""The glossary of one job: its terms, with the client's translation, or else the memory's, or else a general one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from spacy.language import Language
from spacy.util import minibatch

from ..bitext.encoding import TokenType
from ..bitext.plain_text import without_codes
from ..lexicon.citation import Citer
from ..lexicon.decisions import FORBIDDEN, wording
from ..lexicon.glossary import Candidates, Ruling
from ..lexicon.job_terms import GENERAL, GLOSSARY, MEMORY, Use, ranked_terms
from ..lexicon.lexicon import TERM, Entry, Translation
from ..lexicon.matcher import Match, covered, longest
from ..lexicon.noun_phrases import NOUNS, is_term_word, noun_phrases
from ..lexicon.passages import Passage
from ..lexicon.rules import class_of
from ..lexicon.term_index import TermIndex
from ..ml.caching import Memo
from ..pipeline.proposer import proposer_of
from ..text.negation import is_negator
from ..text.sentences import split_sentences
from .explaining import context_model_of

_SENTENCES_PER_BATCH = 2000
# A translation in the memory stands if it has this probability in context, or this count and that probability there.
_LIKELY = 0.2
_ATTESTED = 3
_UNDECIDED = Ruling([], [], [])

# Some tokens of a sentence, with the key of the memory's term there, if it has one.
_Place = Match[str]


class _Sentence(NamedTuple):
    """`first` is the number of its first token in the batch, which the rest go by."""

    passage: Passage
    first: int
    citer: Citer
    general: dict[tuple[int, int], Candidates]
    in_context: dict[int, Candidates]

    def ranked_here(self, entry: Entry, position: int) -> Entry:
        """A word's entry with this sentence's probabilities, less what seems a slip of the aligner."""
        candidates = reversed(self.in_context.get(self.first + position, []))
        probabilities = {wording(text): probability for text, probability in candidates}
        translations = []
        for translation in entry.translations:
            probability = probabilities.get(wording(translation.text), 0)
            is_usual = translation.count >= _ATTESTED and translation.probability >= _LIKELY
            if probability >= _LIKELY or is_usual:
                translations.append(replace(translation, probability=probability or translation.probability))
        return replace(entry, translations=translations)

    def general_entry(self, start: int, end: int) -> Entry:
        """With the general lexicon's translations, if it has any."""
        tokens = self.passage.tokens[start:end]
        text = self.passage.plain.text
        is_name = self.citer.is_name(text, tokens)
        singular = not is_name and self.citer.can_be_singular(tokens)
        headword = self.citer.phrase(text, self.first + start, self.first + end - 1, is_name=is_name, singular=singular)
        candidates = self.general.get((self.first + start, self.first + end), [])
        translations = [Translation(text, 0, probability) for text, probability in candidates]
        pos = TERM if len(tokens) > 1 else tokens[0].pos
        key = " ".join(token.key for token in tokens)
        return Entry(headword, pos, 0, False, translations, key, origin=GENERAL if translations else "")

    def general_terms(self) -> Iterator[_Place]:
        for start in range(len(self.passage.tokens)):
            for end in range(start + 2, min(start + 10, len(self.passage.tokens)) + 1):
                if (self.first + start, self.first + end) in self.general:
                    yield Match(start, end, "")


class _UseFinder:
    def __init__(self, nlp: Language) -> None:
        self.proposer = proposer_of(nlp)
        self.model = context_model_of(nlp)
        self.reader = self.proposer.reader
        self.lexicon = self.model.lexicon
        self._numbers_by_key = defaultdict(list)
        for number, key in enumerate(self.lexicon.keys):
            self._numbers_by_key[key].append(number)
        self._learned = Memo(self._unpack)
        self._phrases = TermIndex({key: key for key in self._numbers_by_key if " " in key})

    def _unpack(self, key: str) -> list[Entry]:
        origin = GENERAL if self.proposer.is_general else MEMORY
        return [replace(entry, origin=origin) for entry in self.lexicon.numbered(self._numbers_by_key.get(key, ()))]

    def _learned_words(self, token: TokenType) -> Iterator[Entry]:
        for entry in self._learned[token.key]:
            forms = {text.lower() for text in (entry.headword, *entry.forms)}
            is_that_word = self.reader.lang == "ar" or not forms.isdisjoint([token.lemma.lower(), token.text.lower()])
            if is_that_word and class_of(entry.pos) == class_of(token.pos):
                yield entry

    def _entries(self, sentence: _Sentence, place: _Place, ruling: Ruling) -> list[Entry]:
        """The memory's, and then the general lexicon's."""
        if place.end - place.start == 1:
            words = list(self._learned_words(sentence.passage.tokens[place.start]))
            learned = [sentence.ranked_here(entry, place.start) for entry in words]
            if self.proposer.is_general:  # its entry is surer than a guess that the entry lacks
                learned += words
        else:
            learned = list(self._learned[place.value])
        if ruling.preferred:
            learned += [entry for rule in ruling.rules for entry in rule.entries]
        return [*learned, sentence.general_entry(place.start, place.end)]

    def _entry(self, sentence: _Sentence, place: _Place, ruling: Ruling) -> Entry:
        """The first that the glossary leaves a translation, as it leaves it."""
        entries = [ruling.decided(entry) for entry in self._entries(sentence, place, ruling)]
        for entry in entries:
            entry.translations = [each for each in entry.translations if each.status != FORBIDDEN]
        if ruling.preferred:
            rule = next(rule for rule in ruling.rules if rule.preferred)
            headword = rule.entries[0].headword if rule.entries else rule.source
            pos = rule.pos if rule.pos and not rule.entries else entries[0].pos
            return replace(entries[0], headword=headword, pos=pos, origin=GLOSSARY)
        return next((entry for entry in entries if entry.translations), entries[-1])

    def _is_nominal(self, passage: Passage, place: _Place) -> bool:
        tokens = passage.tokens[place.start : place.end]
        head = tokens[0] if self.reader.lang == "ar" else tokens[-1]
        return head.pos in (*NOUNS, "NUM") and tokens[0].content and not is_negator(tokens[0].lemma)

    def _known_places(self, sentence: _Sentence, approved: Sequence[_Place]) -> list[_Place]:
        """The glossary's phrases, then the memory's and the general ones, then the nouns that those leave."""
        passage = sentence.passage
        in_order_of_trust = [
            [place for place in approved if place.end - place.start > 1],
            [place for place in self._phrases.matches(passage.words) if self._is_nominal(passage, place)],
            [place for place in sentence.general_terms() if self._is_nominal(passage, place)],
            [Match(n, n + 1, "") for n, token in enumerate(passage.tokens) if _is_noun(token)],
        ]
        places: list[_Place] = []
        for found in in_order_of_trust:
            places += longest(found, covered(places))
        return places

    def _places(self, sentence: _Sentence, approved: Sequence[_Place]) -> list[_Place]:
        """An approved word must be used inside a learned term too, and a noun phrase may be an unknown term."""
        known = self._known_places(sentence, approved)
        further = longest(approved)
        for start, end in noun_phrases(sentence.passage.tokens, self.reader.lang):
            if not any(place.start < edge < place.end for place in known for edge in (start, end)):
                further.append(Match(start, end, ""))
        distinct = {(place.start, place.end): place for place in further + known}
        return list(distinct.values())

    def _uses(self, sentence: _Sentence) -> Iterator[Use]:
        matches = self.proposer.glossary.matches(sentence.passage.words)
        rulings = {(match.start, match.end): match.value for match in matches}
        approved = [Match(start, end, "") for (start, end), ruling in rulings.items() if ruling.preferred]
        for place in self._places(sentence, approved):
            entry = self._entry(sentence, place, rulings.get((place.start, place.end), _UNDECIDED))
            name = entry.key if entry.pos == TERM and entry.origin != GLOSSARY else entry.headword.lower()
            yield Use((name, class_of(entry.pos), entry.origin), entry, sentence.passage.written)

    def uses(self, texts: Sequence[str]) -> Iterator[Use]:
        plains = list(map(without_codes, texts))
        encoded = self.reader.encode(plains)
        citer = Citer(encoded, self.reader.lang, self.reader.analyser.everyday_counts)
        choices = self.model.choose([], encoded)
        # A spelling in the other script is a guess, and in a contract most capitals are no names.
        spelt = {token for token, origin in choices.origins.items() if origin == "transliteration"}
        in_context = {token: candidates for token, candidates in choices.candidates.items() if token not in spelt}
        if self.proposer.is_general:
            general = {(token, token + 1): candidates for token, candidates in in_context.items()}
        else:
            general = self.model.general_translations(encoded)
        for passage, first in zip(self.reader.passages(texts, plains, encoded), encoded.starts.tolist(), strict=False):
            yield from self._uses(_Sentence(passage, first, citer, general, in_context))


def _is_noun(token: TokenType) -> bool:
    return is_term_word(token) and token.pos in NOUNS


def terms(nlp: Language, texts: Iterable[str]) -> list[Entry]:
    """The terms of a job, the most important first, and then its frequent ones that have no translation.

    Each has its `count` in the job, an `example` from it, and its `origin`: glossary, memory, general or nothing.
    """
    finder = _UseFinder(nlp)
    everyday = finder.reader.analyser.everyday_counts or finder.proposer.target.everyday_counts
    paragraphs = [texts] if isinstance(texts, str) else texts
    sentences = (sentence for paragraph in paragraphs for sentence in split_sentences(paragraph))
    uses = (use for batch in minibatch(sentences, _SENTENCES_PER_BATCH) for use in finder.uses(batch))
    return ranked_terms(uses, everyday)
