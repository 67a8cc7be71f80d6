"""The `alsel_diacritizer` component."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import NamedTuple

import numpy
from numpy import ndarray
from spacy.language import Language
from spacy.parts_of_speech import ADJ, ADP, NOUN, NUM, PROPN, VERB, X
from spacy.tokens import Doc
from spacy.util import minibatch

from ..bitext.analysis import Analyser
from ..ml.batch import Batch
from ..ml.caching import ArrayCache, Memo, distinct, mixed
from ..morphology import final_vowels
from ..morphology.diacritics import Stem, ends_in_i, written
from ..morphology.final_vowels import ENDINGS, UNKNOWN, Traits
from ..morphology.inner_vowels import InnerVowels, Observations
from ..morphology.vowel_queries import VowelQuery, inflection_of, parts_of, vowels_in
from ..morphology.written_words import WrittenWords
from ..text.spelling import MARKS, normalize, vowelled
from ..util import extensions
from ..util.progress import track
from ..util.state import State
from .component import BatchComponent, CorpusReader, GetExamples, Scorer, training_examples

_ATTRIBUTES = ("ORTH", "SPACY", "IDX", "NORM", "POS", "MORPH", "LEMMA")
_TRAINING_BATCH = 1000
# The end of the corpus tunes the weights, and counts for more.
_TUNING_SHARE = 0.08
_IS_CONTENT_WORD = numpy.isin(numpy.arange(256), (NOUN, PROPN, ADJ, NUM, X, VERB))
_MARK = re.compile(f"[{MARKS}]")
_MARKED_CHARACTER = re.compile(f"[^{MARKS}][{MARKS}]*")

# The columns of what is cached for a token: its traits, its possible endings, those after which ه takes kasra,
# and whether it starts with hamzat al-wasl.
_TRAITS = slice(len(Traits._fields))
_POSSIBLE = slice(_TRAITS.stop, _TRAITS.stop + len(ENDINGS))
_ENDS_IN_I = slice(_POSSIBLE.stop, _POSSIBLE.stop + len(ENDINGS))
_STARTS_WITH_WASL = _ENDS_IN_I.stop


class _Tokens:
    """The tokens of some Docs that are not blank. Those with equal `keys` have equal queries."""

    def __init__(self, docs: Sequence[Doc]) -> None:
        self.batch = Batch(docs, *_ATTRIBUTES)
        self.words = WrittenWords(self.batch)
        self.places = numpy.flatnonzero(self.words.of_token >= 0)
        self.doc_numbers = self.batch.doc_of(self.places)
        self.owners = self.words.of_token[self.places]
        self.is_stem = self.places == self.words.stems[self.owners]
        self.is_attached = self.places > self.words.firsts[self.owners]
        self.neighbours = self._neighbours()
        columns = [self.column(name) for name in ("ORTH", "NORM", "POS", "MORPH", "LEMMA")]
        self.keys = mixed(*columns, self.words.keys[self.owners] * self.is_stem, self.neighbours)

    def column(self, attribute: str) -> ndarray:
        return self.batch[attribute][self.places]

    def following(self, values: ndarray) -> ndarray:
        """The value of the next token in the same Doc, or zero."""
        shifted = numpy.zeros_like(values)
        shifted[:-1] = values[1:] * (self.doc_numbers[1:] == self.doc_numbers[:-1])
        return shifted

    def _neighbours(self) -> ndarray:
        """A verb's preposition, a function word's pronoun or the part of speech after it, and such a pronoun's host."""
        pos = self.column("POS")
        norms = self.column("NORM")
        is_pronoun = self.places > self.words.stems[self.owners]
        is_function_word = ~_IS_CONTENT_WORD[pos]
        next_pos = self.following(pos)
        before_preposition = (pos == VERB) & (next_pos == ADP)
        before_pronoun = is_function_word & self.following(is_pronoun)
        neighbours = next_pos * is_function_word
        neighbours = numpy.where(before_preposition | before_pronoun, self.following(norms), neighbours)
        return numpy.where(is_pronoun, numpy.roll(norms * is_function_word, 1), neighbours)

    def queries(self, some: ndarray) -> Iterator[VowelQuery]:
        places = self.places[some]
        owners = self.owners[some]
        rows = zip(
            *(self.batch.texts(name, places) for name in ("ORTH", "NORM", "LEMMA", "POS", "MORPH")),
            strict=True,
        )
        contexts = zip(
            self.is_stem[some].tolist(),
            self.words.pieces(owners),
            (places - self.words.firsts[owners]).tolist(),
            self.neighbours[some].tolist(),
            strict=True,
        )
        for (text, norm, lemma, pos, morph), (is_stem, pieces, place, neighbour) in zip(rows, contexts, strict=True):
            query = VowelQuery(text, norm, lemma, pos, morph, neighbour=self.batch.strings[neighbour])
            if is_stem:
                before = len(normalize("".join(pieces[:place])))
                query = query._replace(word="".join(pieces), before=before, after=len(pieces) - place - 1)
            yield query


class _Seen(NamedTuple):
    """What a distinct token of vowelled text teaches. It has no `vowelling` if some marks were left out."""

    query: VowelQuery
    vowelling: str
    label: int
    traits: list[int]


def _seen(query: VowelQuery, gold: str) -> _Seen:
    parts = parts_of(query)
    shown = vowels_in(gold, parts) if parts else None
    if shown is None:
        return _Seen(query, "", UNKNOWN, final_vowels.trait_keys(query, None, ""))
    traits = final_vowels.trait_keys(query, parts, shown.vowelling)
    is_vowelled = shown.is_complete and gold != query.text
    return _Seen(query, shown.vowelling if is_vowelled else "", final_vowels.label_of(query, shown), traits)


def _gold_texts(tokens: _Tokens, texts: Sequence[str]) -> list[str]:
    """Each token as it is in the vowelled texts, which the Docs have without their marks."""
    characters = [_MARKED_CHARACTER.findall(text) for text in texts]
    lengths = map(len, tokens.batch.texts("ORTH", tokens.places))
    spans = zip(tokens.doc_numbers.tolist(), tokens.column("IDX").tolist(), lengths, strict=True)
    return ["".join(characters[number][start : start + length]) for number, start, length in spans]


class _TrainingText:
    """Vowelled text, analysed without its marks. Each token is a number in `seen`."""

    def __init__(self, analyser: Analyser, texts: Iterable[str]) -> None:
        self.seen: list[_Seen] = []
        self._numbers_by_key: dict[int, int] = {}
        self.numbers: list[int] = []
        self.doc_numbers: list[int] = []
        marked_texts = filter(_MARK.search, map(vowelled, texts))
        for some_texts in track(minibatch(marked_texts, _TRAINING_BATCH), "Analysing vowelled text"):
            with analyser.nlp.memory_zone():
                self._add(_Tokens(analyser.pipe([_MARK.sub("", text) for text in some_texts])), some_texts)

    def _add(self, tokens: _Tokens, texts: Sequence[str]) -> None:
        golds = _gold_texts(tokens, texts)
        keys = mixed(tokens.keys, numpy.array(list(map(hash, golds)), "int64"))
        _, firsts, _ = distinct(keys)
        new = numpy.array([i for i in firsts.tolist() if int(keys[i]) not in self._numbers_by_key], "int64")
        for i, query in zip(new.tolist(), tokens.queries(new), strict=True):
            self._numbers_by_key[int(keys[i])] = len(self.seen)
            self.seen.append(_seen(query, golds[i]))
        self.numbers += map(self._numbers_by_key.__getitem__, keys.tolist())
        first_doc = self.doc_numbers[-1] + 1 if self.doc_numbers else 0
        self.doc_numbers += (first_doc + tokens.doc_numbers).tolist()

    def _observations(self, numbers: Sequence[int]) -> Observations:
        observations: Observations = Counter()
        for number, count in Counter(numbers).items():
            seen = self.seen[number]
            if seen.vowelling:
                observations[_inner_query(seen.query), seen.vowelling] += count
        return observations

    def learn(self) -> State:
        first_tuning = int(len(self.numbers) * (1 - _TUNING_SHARE))
        observations = self._observations(self.numbers[:first_tuning])
        inner = InnerVowels.learn(observations, self._observations(self.numbers[first_tuning:]))
        traits = numpy.array([seen.traits for seen in self.seen], "uint32")[self.numbers]
        labels = numpy.array([seen.label for seen in self.seen])[self.numbers]
        rows = final_vowels.feature_rows(traits, numpy.array(self.doc_numbers))
        return {"inner": asdict(inner), "endings": final_vowels.learn_ending_weights(rows, labels, first_tuning)}


def _inner_query(query: VowelQuery) -> VowelQuery:
    """Without the case and mood, which would only make the same query look new."""
    return query._replace(morph=inflection_of(query.morph))


class Diacritizer(BatchComponent):
    extensions = ("token._.vowelled",)

    def __init__(self, name: str, *, scorer: Scorer | None) -> None:
        super().__init__(name, scorer)
        self.restore({})

    def initialize(self, get_examples: GetExamples, *, nlp: Language, corpus: CorpusReader | None = None) -> None:
        # Examples that are meant for other components may have a few marks too.
        if self.is_trained and not corpus:
            return
        texts = (example.reference.text for example in training_examples(get_examples, nlp, corpus))
        training_text = _TrainingText(Analyser.of(nlp, self.earlier_stages(nlp)).without_syntax(), texts)
        if not any(seen.vowelling for seen in training_text.seen):
            self.keep_or_refuse("vowelled text")
            return
        self.restore(training_text.learn())

    def _find_stem(self, query: VowelQuery) -> Stem | None:
        parts = parts_of(query)
        return Stem(query, parts, self.trained(self.inner).vowelling(query, parts)) if parts else None

    def _describe(self, query: VowelQuery) -> list[int]:
        stem = self._stems[_inner_query(query)]
        if stem is None:
            return final_vowels.trait_keys(query, None, "") + [0] * (2 * len(ENDINGS) + 1)
        possible = final_vowels.possible_endings(query, stem.parts, stem.vowelling)
        return [
            *final_vowels.trait_keys(query, stem.parts, stem.vowelling),
            *[ending in possible for ending in ENDINGS],
            *[ends_in_i(stem, ending) for ending in ENDINGS],
            final_vowels.starts_with_wasl(stem.parts, stem.vowelling),
        ]

    def _predict(self, tokens: _Tokens) -> ndarray:
        described = self._descriptions(tokens.keys, lambda new: map(self._describe, tokens.queries(new)))
        rows = final_vowels.feature_rows(described[:, _TRAITS], tokens.doc_numbers)
        endings = final_vowels.best_endings(self.trained(self.ending_weights), rows, described[:, _POSSIBLE])
        is_before_wasl = tokens.following(described[:, _STARTS_WITH_WASL])
        has_i = described[numpy.arange(len(endings)), _ENDS_IN_I.start + endings]
        is_after_i = numpy.roll(has_i, 1) * tokens.is_attached

        def texts(new: ndarray) -> Iterator[str]:
            for i, query in zip(new.tolist(), tokens.queries(new), strict=True):
                stem = self._stems[_inner_query(query)]
                if stem is None:
                    yield query.text
                else:
                    yield written(stem, ENDINGS[endings[i]], is_before_wasl=is_before_wasl[i], is_after_i=is_after_i[i])

        return self._texts(mixed(tokens.keys, endings, is_before_wasl, is_after_i), texts)

    def annotate(self, docs: Sequence[Doc]) -> None:
        self.trained(self.inner)
        for doc in docs:
            self.require(doc, "POS")
            self.require(doc, "LEMMA")
            extensions.clear(doc, "vowelled")
        tokens = _Tokens(docs)
        texts = numpy.array(tokens.batch.tokens, "object")
        if len(tokens.places):
            texts[tokens.places] = self._predict(tokens)
        tokens.batch.write_extension("vowelled", numpy.arange(len(texts)), texts.tolist())

    def state(self) -> State:
        return {"inner": asdict(self.inner), "endings": self.ending_weights} if self.inner else {}

    def restore(self, state: State) -> None:
        self.inner = InnerVowels(**state["inner"]) if state else None
        self.ending_weights: ndarray | None = state.get("endings")
        self._stems = Memo(self._find_stem)
        self._descriptions = ArrayCache("uint32", _STARTS_WITH_WASL + 1)
        self._texts = ArrayCache("object")


@Language.factory(
    "alsel_diacritizer",
    requires=["token.pos", "token.lemma"],
    assigns=["token._.vowelled"],
    default_config={"scorer": None},
)
def make_diacritizer(nlp: Language, name: str, scorer: Scorer | None) -> Diacritizer:
    return Diacritizer(name, scorer=scorer)
