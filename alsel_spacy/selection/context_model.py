"""The default model: align the corpus, build a dictionary from the links, and choose in context."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy
from numpy import ndarray
from spacy.tokens import Doc
from spacy.util import registry

from ..alignment.aligner import Aligner
from ..alignment.hints import Hints
from ..alignment.links import Alignment, sentence_links
from ..bitext.analysis import encode_pairs
from ..bitext.corpus import ParallelCorpus
from ..bitext.encoding import EncodedText, TokenType
from ..bitext.privacy import masked
from ..bitext.room import is_large, make_room
from ..bitext.sampling import MAX_TOKENS, within_limit
from ..lexicon.dictionary import build_dictionary
from ..lexicon.known_terms import KnownTerms
from ..lexicon.lexicon import Lexicon
from ..lexicon.matcher import Match, covered, longest
from ..lexicon.phrase_links import MIN_POSTERIOR, PhraseLinks, link_phrases
from ..lexicon.phrases import PhraseFinder
from ..lexicon.term_index import TermIndex
from ..lexicon.term_words import WordReader
from ..ml.caching import ArrayCache, mixed
from ..text.spelling import has_arabic
from ..util.compression import compressed, expanded
from ..util.errors import InputError
from ..util.state import State
from ..util.workers import Workers
from . import columns
from .cut_off import heed_auxiliaries, heed_particles, heed_prefixes, heed_set_phrases
from .explanation import explain_features, origins
from .general import General, shipped_knowledge
from .model import Candidates, Choices, SelectionModel
from .names import NEGLIGIBLE, SURE_OF_NAME, is_in_latin_letters, with_spellings
from .phrasal_verbs import phrasal_verbs
from .ranking_kernels import ABSENT
from .rewording import Rewording, reworded
from .selector import Evidence, Selector
from .set_phrases import SetPhrases
from .speller import Speller
from .training import count_links
from .transliterator import Transliterator

# Where a candidate's spelling comes from.
_LINKED, _GENERAL, _GUESSED = range(3)
# The parts of the dictionary that do not compress themselves.
_COMPRESSED = ("words", "spellings", "terms")


class _RankedBatch(NamedTuple):
    """For each token of `evidence`, its shortlist's places, best first, and the candidates to show."""

    evidence: Evidence
    order: ndarray
    candidates: list[Candidates]


class _Parts(NamedTuple):
    selector: Selector
    speller: Speller
    terms: TermIndex
    general: General | None


def _with_priors(hints: Hints, general: General | None) -> Hints:
    return general.added_to(hints) if general else hints


def _aligned(
    corpus: ParallelCorpus,
    sides: list[EncodedText],
    aligner_sides: list[EncodedText] | None,
    hints: Hints,
    general: General | None,
    examples: int,
) -> tuple[State, PhraseLinks, Callable[[], State]]:
    """The aligner's state, the phrase links, and what builds the dictionary, which alone holds the word links."""
    hints = _with_priors(hints, general)
    if aligner_sides:
        aligner = Aligner.train(aligner_sides, hints, corpus.workers)
        links = aligner.align(sides, hints, corpus.workers, floor=MIN_POSTERIOR)
    else:
        aligner, links = Aligner.train_and_align(sides, hints, corpus.workers, floor=MIN_POSTERIOR)
    make_room(sides)
    finders = list(map(PhraseFinder, sides))
    phrase_links = link_phrases(corpus, finders, links, hints)
    known_terms = KnownTerms(general.known_terms if general else {})

    def dictionary() -> State:
        parts = build_dictionary(corpus, finders, links, phrase_links, hints, known_terms, examples)
        return parts | {name: compressed(parts[name]) for name in _COMPRESSED}

    return compressed(aligner.state()), phrase_links, dictionary


class ContextModel(SelectionModel):
    def __init__(
        self, *, threshold: float, context: bool, backoff: bool, glosses: bool, general: bool, max_tokens: int
    ) -> None:
        self.max_tokens = max_tokens
        self.threshold = threshold
        self.context = context
        self.backoff = backoff
        self.glosses = glosses
        self.general = general
        self._state: State = {}

    @property
    def lexicon(self) -> Lexicon:
        return self._lexicon

    def learn(self, corpus: ParallelCorpus, examples: int) -> None:
        analysers = [corpus.source.without_syntax(), corpus.target.without_syntax()]
        sides = encode_pairs(analysers, corpus.pairs, corpus.workers)
        corpus, sides = within_limit(corpus, sides, self.max_tokens)
        for side in sides:
            if not any(token_type.content for token_type in side.types):
                raise InputError("the corpus has no content words on one of its sides")
        if corpus.segments:
            sides = [masked(side, corpus.segments) for side in sides]
        self.learn_from(corpus, sides, examples)

    def _unpacked(self, knowledge: bytes) -> General | None:
        if not (knowledge and self.general):
            return None
        return General.unpack(knowledge, context=self.context, glosses=self.glosses)

    def learn_from(
        self,
        corpus: ParallelCorpus,
        sides: list[EncodedText],
        examples: int,
        aligner_sides: list[EncodedText] | None = None,
    ) -> None:
        """Learn from an analysed corpus. The model changes only at the end, so a stopped run does no harm."""
        make_room(sides)
        languages = [corpus.source.lang, corpus.target.lang]
        knowledge = shipped_knowledge(languages) if self.general else b""
        general = self._unpacked(knowledge)
        _, target = sides
        hints = Hints.learn(languages, target.types, self.glosses)
        aligner_state, phrase_links, dictionary = _aligned(corpus, sides, aligner_sides, hints, general, examples)
        selector = partial(self._selector_state, corpus, sides, phrase_links, hints, general)
        if is_large(sides):  # side by side they would need more memory than it can spare
            dictionary_state = dictionary()
            del dictionary  # and the word links with it
            selector_state = selector()
        else:
            dictionary_state, selector_state = corpus.workers.both(dictionary, selector)
        state = {"languages": languages, "hints": compressed(vars(hints)), "aligner": aligner_state}
        state["set_phrases"] = general.set_phrases.agreeing_with(*sides) if general else {}
        self.restore(state | dictionary_state | {"selector": selector_state, "general": knowledge})

    def _selector_state(
        self,
        corpus: ParallelCorpus,
        sides: list[EncodedText],
        links: PhraseLinks,
        hints: Hints,
        general: General | None,
    ) -> State:
        make_room(sides)
        counted = count_links(
            sides,
            links,
            hints,
            corpus.workers,
            general=general,
            segments=corpus.segments,
            context=self.context,
            backoff=self.backoff,
        )
        selector = counted.selector(first_ranker=general.first_ranker if general else None)
        del counted
        make_room(sides)
        return selector.state()

    @cached_property
    def _parts(self) -> _Parts:
        """Built on first use, so that looking a word up does not wait for them."""
        state = self._state
        hints = Hints(**expanded(state["hints"]))
        if not self.glosses:
            hints = hints.without_glosses()
        general = self._unpacked(state["general"])
        selector = Selector.from_state(state["selector"], hints, general, context=self.context, backoff=self.backoff)
        speller = Speller(selector.extractor, expanded(state["words"]), expanded(state["spellings"]))
        return _Parts(selector, speller, TermIndex(expanded(state["terms"])), general)

    @cached_property
    def _aligner(self) -> Aligner:
        return Aligner(**expanded(self._state["aligner"]))

    @cached_property
    def _transliterator(self) -> Transliterator | None:
        general = self._parts.general
        state = general.transliterator if general else self._state.get("transliterator")
        return Transliterator(state) if state else None

    @cached_property
    def _set_phrases(self) -> SetPhrases:
        """A model that was saved in an earlier release has none."""
        return SetPhrases(self._state.get("set_phrases", {}) if self.general else {})

    def _with_spellings(self, name: TokenType, offered: Candidates) -> Candidates:
        """A name's candidates, with the ways to spell it in the other script."""
        is_from_arabic = self._state["languages"][0] == "ar"
        if is_from_arabic and is_in_latin_letters(name):
            return with_spellings([], [(name.text, 1.0)])
        is_sure = bool(offered) and offered[0][1] >= SURE_OF_NAME
        if is_sure or has_arabic(name.text) != is_from_arabic or name.text.isupper() or not self._transliterator:
            return offered
        return with_spellings(offered, self._transliterator.spellings[name.lemma])

    def spellings(self, word: str) -> Candidates:
        """A word in the other script, the likeliest spelling first."""
        return self._transliterator.spellings[word] if self._transliterator else []

    def _spell(self, token_type: TokenType, target: int, source: int) -> str:
        """A target word as it is written when it translates this source word."""
        selector, speller, _, general = self._parts
        extractor = selector.extractor
        if target >= len(extractor.target_keys):
            return extractor.hinted_word(token_type, target)
        key = extractor.target_keys[target]
        if source == _LINKED:
            return speller.linked(token_type, key)
        if source == _GENERAL and general:
            return general.spell(token_type, key)
        return speller.unlinked(token_type, key)

    def _spell_all(
        self, source: EncodedText, type_hashes: ndarray, tokens: ndarray, targets: ndarray, features: ndarray
    ) -> list[str]:
        type_ids = source.ids[tokens]
        is_linked = features[:, columns.SHARE[columns.LEMMA]] > 0
        sources = numpy.select([is_linked, features[:, columns.GENERAL] > 0], [_LINKED, _GENERAL], _GUESSED)

        def spell_new(new: ndarray) -> Iterator[str]:
            token_types = map(source.types.__getitem__, type_ids[new].tolist())
            return map(self._spell, token_types, targets[new].tolist(), sources[new].tolist())

        return self._spellings(mixed(type_hashes[type_ids], targets, sources), spell_new).tolist()

    def _rank(self, source: EncodedText) -> Iterator[_RankedBatch]:
        type_hashes = numpy.fromiter(map(hash, source.types), "int64", len(source.types))
        is_into_english = list(self._state["languages"]) == ["ar", "en"]
        rewording = Rewording(source) if is_into_english else None
        for evidence in self._parts.selector.evidence(source):
            order = numpy.argsort(-evidence.probabilities, axis=1, kind="stable")
            probabilities = numpy.take_along_axis(evidence.probabilities, order, axis=1)
            # All the tokens' candidates are made in one list, which is then cut up.
            rows, ranks = numpy.nonzero(probabilities > NEGLIGIBLE)
            targets = evidence.targets[rows, order[rows, ranks]]
            features = evidence.features[rows, order[rows, ranks]]
            texts = self._spell_all(source, type_hashes, evidence.tokens[rows], targets, features)
            shown = list(zip(texts, probabilities[rows, ranks].tolist(), strict=True))
            boundaries = rows.searchsorted(numpy.arange(len(order) + 1)).tolist()
            candidates = [shown[start:end] for start, end in pairwise(boundaries)]
            for row, wordings in rewording.wordings(evidence.tokens, candidates) if rewording else ():
                candidates[row], kept = reworded(candidates[row], wordings)
                order[row, : len(kept)] = order[row, kept]
            yield _RankedBatch(evidence, order, candidates)

    def choose(self, docs: Sequence[Doc], source: EncodedText) -> Choices:
        choices = Choices()
        is_name = source.column(lambda token_type: token_type.pos == "PROPN", "bool")
        if self._state["languages"][0] == "ar":
            is_name |= source.column(is_in_latin_letters, "bool")
        for evidence, order, candidates in self._rank(source):
            token_origins = origins(evidence.features, order[:, 0])
            is_unlinked = ~evidence.features[:, :, columns.SHARE[columns.LEMMA]].any(axis=1)
            is_doubtful = is_unlinked | (evidence.probabilities.max(axis=1) < self.threshold)
            for row in numpy.flatnonzero(is_name[evidence.tokens] & is_doubtful).tolist():
                offered = candidates[row]
                candidates[row] = self._with_spellings(source.types[source.ids[evidence.tokens[row]]], offered)
                if candidates[row] and candidates[row][0][0] not in dict(offered):
                    token_origins[row] = "transliteration"
            for token, offered, origin in zip(evidence.tokens.tolist(), candidates, token_origins, strict=True):
                choices.add(token, offered, origin if offered and offered[0][1] >= self.threshold else None)
        own_origins = ("context", "word", "lemma") if self._parts.general else ()
        heed_particles(choices, phrasal_verbs(source, self._terms_in), own_origins)
        heed_set_phrases(choices, self._set_phrases.matches(source), own_origins)
        heed_prefixes(choices, source)
        heed_auxiliaries(choices, source)
        return choices

    def explain(self, source: EncodedText) -> dict[int, dict[str, dict[str, Any]]]:
        """For each token's offset, each candidate's evidence."""
        explanations: dict[int, dict[str, dict[str, Any]]] = {}
        for evidence, order, candidates in self._rank(source):
            for row, token in enumerate(evidence.tokens):
                offset = int(source.spans[token, 0])
                explanations[offset] = {}
                for rank, (text, _) in enumerate(candidates[row]):
                    features = evidence.features[row, order[row, rank]]
                    explanations[offset][text] = explain_features(features)
        return explanations

    def _terms_in(self, source: EncodedText, sentence: int) -> list[Match[str]]:
        """The corpus's terms in a sentence, and the general lexicon's where those leave room."""
        words = self._word_reader.words(source, sentence)
        own = self._parts.terms.matches(words)
        if not self._parts.general:
            return own
        return sorted([*own, *self._parts.general.terms.matches(words, covered(own))])

    def find_terms(self, source: EncodedText) -> dict[tuple[int, int], str]:
        """Of a term and a set phrase that overlap, the longer stands, or else the term."""
        found = []
        for sentence, first in enumerate(source.starts[:-1].tolist()):
            for start, end, translation, _ in self._terms_in(source, sentence):
                found.append(Match(first + start, first + end, translation))
        found += self._set_phrases.matches(source)
        return {(start, end): translation for start, end, translation, _ in longest(found)}

    def general_translations(self, source: EncodedText) -> dict[tuple[int, int], Candidates]:
        """What the general lexicon behind this model offers for words and terms, by their first and end tokens."""
        general = self._parts.general
        if not general:
            return {}
        offers: dict[tuple[int, int], Candidates] = {}
        tokens = numpy.flatnonzero(source.column(lambda token_type: token_type.content, "bool"))
        targets, probabilities = general.candidates(general.extractor.prepare(source), tokens)
        for row, place in zip(*numpy.nonzero(targets != ABSENT), strict=True):
            token = int(tokens[row])
            text = general.spell(source.types[source.ids[token]], general.vocabulary[targets[row, place]])
            offers.setdefault((token, token + 1), []).append((text, float(probabilities[row, place])))
        for sentence, first in enumerate(source.starts[:-1].tolist()):
            for start, end, translation, _ in general.terms.matches(self._word_reader.words(source, sentence)):
                offers[first + start, first + end] = [(translation, 1.0)]
        return offers

    def align(self, sides: Sequence[EncodedText]) -> Iterator[Alignment]:
        aligner = self._aligner
        hints = _with_priors(self._parts.selector.extractor.hints, self._parts.general)
        links = aligner.align(sides, hints, Workers())
        return sentence_links(sides, links, aligner.support(sides, hints, links), self._state["languages"])

    def state(self) -> State:
        return self._state

    def restore(self, state: State) -> None:
        self._state = state
        for cached in ("_parts", "_aligner", "_transliterator", "_set_phrases"):
            vars(self).pop(cached, None)
        self._spellings = ArrayCache("object")
        if state:
            self._lexicon = Lexicon(state["lexicon"])
            self._word_reader = WordReader(state["languages"][0])


@registry.misc("alsel.Context.v1")
def make_context_model(
    threshold: float = 0.3,
    context: bool = True,
    backoff: bool = True,
    glosses: bool = True,
    general: bool = True,
    max_tokens: int = MAX_TOKENS,
) -> ContextModel:
    return ContextModel(
        threshold=threshold, context=context, backoff=backoff, glosses=glosses, general=general, max_tokens=max_tokens
    )
