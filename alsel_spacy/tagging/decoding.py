"""From a model's scores to each token's tag, part of speech and features, a batch at a time."""

import re
from typing import NamedTuple

import numpy
from numpy import ndarray

from ..ml.caching import ArrayCache, distinct, mixed
from ..ml.given import Given
from ..ml.word_network import best_allowed, head_columns
from ..morphology.clitics import VERBAL
from ..morphology.written_words import SPLIT, WrittenWords
from .settled import is_verbal_noun, may_be_settled, settled_pos, takes_verbal_noun
from .tagsets import BLANK, TAGSETS
from .word_labels import Annotation, LabelScheme

# How spaCy stores an empty set of features, as against none set.
_NO_FEATURES = "_"
_LAM_ALEF = re.compile("^.?[\ufef5-\ufefc]")


class _Traits(NamedTuple):
    """A flag for each word."""

    has_fixed_tag: ndarray
    has_ligature: ndarray
    may_be_settled: ndarray
    takes_verbal_noun: ndarray


def _allow_only(allowed: ndarray, labels: ndarray) -> None:
    """Unless the tagger has learned none of them."""
    if labels.any():
        allowed[:] = labels


class Decoder:
    def __init__(self, scheme: LabelScheme, lang: str) -> None:
        self.scheme = scheme
        self.lang = lang
        # The thesis's tags for numbers and punctuation hold only if the tags learned are the thesis's too.
        tagset = TAGSETS.get(lang)
        self.tagset = tagset if tagset and tagset.covers(scheme.tags) else None
        self._is_verb = numpy.array([label.pos in VERBAL for label in scheme.labels])
        self._traits_by_stem = ArrayCache("bool", len(_Traits._fields))
        self._labels_by_shape = ArrayCache("bool", len(scheme.labels))
        self._labels_by_given = ArrayCache("bool", len(scheme.labels))
        self._annotations = ArrayCache("object", len(Annotation._fields))

    def _traits(self, words: WrittenWords) -> _Traits:
        def traits_of(text: str) -> tuple[bool, ...]:
            has_fixed_tag = bool(self.tagset and self.tagset.fixed_tag(text))
            return has_fixed_tag, bool(_LAM_ALEF.search(text)), may_be_settled(text), takes_verbal_noun(text)

        batch = words.batch
        stems = batch["ORTH"][words.stems]
        rows = self._traits_by_stem(stems, lambda new: map(traits_of, batch.texts("ORTH", words.stems[new])))
        return _Traits(*rows.T)

    def _fitting_the_split(self, words: WrittenWords, traits: _Traits, is_split: ndarray) -> ndarray:
        sizes = words.ends - words.firsts
        stem_places = words.stems - words.firsts
        allowed = self._labels_by_shape(
            mixed(sizes, stem_places), lambda new: map(self.scheme.with_shape, sizes[new], stem_places[new])
        )
        # A word that the tokeniser left whole has no clitics, unless a ligature kept it from cutting.
        may_hide_clitics = (sizes == 1) & (traits.has_ligature | ~is_split)
        allowed[may_hide_clitics] = True
        return allowed

    def _settle(self, words: WrittenWords, n: int, is_split: bool, allowed: ndarray) -> None:
        doc = int(words.batch.doc_of(words.firsts[n]))
        before = words.texts(slice(max(n - 1, words.starts[doc]), n))
        (word,) = words.texts(slice(n, n + 1))
        after = words.texts(slice(n + 1, min(n + 2, words.starts[doc + 1])))
        if pos := settled_pos(self.lang, before, word, after, clitics_are_split=is_split):
            _allow_only(allowed[n], self.scheme.with_shape(1, 0) & self.scheme.agreeing([""], pos))

    def _settle_verbal_nouns(self, words: WrittenWords, traits: _Traits, is_open: ndarray, allowed: ndarray) -> None:
        """Not after a word whose class is given, as a dialect's tokeniser gives that of يمكن, "maybe"."""
        # With a place for the end of the batch.
        is_governed = numpy.zeros(len(words) + 1, "bool")
        is_governed[1:] = traits.takes_verbal_noun & is_open
        is_governed[1:-1] &= words.ends[:-1] == words.firsts[1:]  # a line break is a token between them
        is_governed[words.starts] = False
        for n in numpy.flatnonzero(is_governed[:-1] & is_open & (words.stems == words.firsts)).tolist():
            (previous_word,) = words.texts(slice(n - 1, n))
            if is_verbal_noun(previous_word, words.batch.tokens[words.stems[n]]):
                _allow_only(allowed[n], allowed[n] & ~self._is_verb)

    def _agreeing_with_given(self, words: WrittenWords, given: Given) -> tuple[ndarray, ndarray]:
        """The words whose stem has a given tag or part of speech, and the labels that agree with those."""
        strings = words.batch.strings
        tags = given["TAG"][words.stems]
        pos = given["POS"][words.stems]
        chosen = numpy.flatnonzero(tags | pos)
        sizes = words.ends - words.firsts
        stem_places = words.stems - words.firsts

        def agreeing(n: int) -> ndarray:
            token_tags = [""] * sizes[n]
            token_tags[stem_places[n]] = strings[int(tags[n])]
            return self.scheme.agreeing(token_tags, strings[int(pos[n])])

        keys = mixed(tags, pos, sizes, stem_places)[chosen]
        return chosen, self._labels_by_given(keys, lambda new: map(agreeing, chosen[new].tolist()))

    def _allowed(self, words: WrittenWords, given: Given) -> ndarray:
        traits = self._traits(words)
        docs_are_split = numpy.array([bool(user_data.get(SPLIT)) for user_data in words.batch.user_data])
        is_split = docs_are_split.repeat(numpy.diff(words.starts))
        allowed = self._fitting_the_split(words, traits, is_split)
        is_open = (given["TAG"] | given["POS"])[words.stems] == 0
        for n in numpy.flatnonzero(traits.may_be_settled & is_open & (words.ends - words.firsts == 1)).tolist():
            self._settle(words, n, bool(is_split[n]), allowed)
        self._settle_verbal_nouns(words, traits, is_open, allowed)
        if not is_open.all():
            chosen, agreeing = self._agreeing_with_given(words, given)
            narrowed = allowed[chosen] & agreeing
            is_possible = narrowed.any(axis=1)
            allowed[chosen[is_possible]] = narrowed[is_possible]
        return allowed

    def choose(self, words: WrittenWords, scores: ndarray, given: Given) -> ndarray:
        """Each word's best label in each head. The main one fits the word's split, and what is given."""
        main, *features = head_columns(self.scheme.heads)
        choices = [best_allowed(scores[:, main], self._allowed(words, given))]
        choices += [scores[:, columns].argmax(axis=1) for columns in features]
        return numpy.column_stack(choices)

    def _token_keys(self, words: WrittenWords, choices: ndarray) -> ndarray:
        """Equal for tokens annotated alike: a stem's annotation follows from the labels, a clitic's from its text."""
        orths = words.batch["ORTH"]
        shapes = mixed(choices[:, 0], words.ends - words.firsts, words.stems - words.firsts)
        visible = numpy.flatnonzero(words.of_token >= 0)
        owners = words.of_token[visible]
        keys = numpy.zeros(len(words.batch), "uint64")
        keys[visible] = mixed(shapes[owners], visible - words.firsts[owners], orths[visible])
        fixed_texts = orths[words.stems] * self._traits(words).has_fixed_tag
        keys[words.stems] = mixed(shapes, fixed_texts, *choices.T[1:])
        return keys

    def annotations(self, words: WrittenWords, choices: ndarray) -> tuple[ndarray, ndarray]:
        """A row for each distinct annotation, with the fields of `Annotation`, and each token's row."""

        def annotation_of(token: int) -> Annotation:
            n = words.of_token[token]
            if n < 0:
                return Annotation(BLANK, "SPACE", _NO_FEATURES)
            first = words.firsts[n]
            pieces = words.batch.tokens[first : words.ends[n]]
            found = self.scheme.annotations(pieces, words.stems[n] - first, choices[n].tolist(), self.tagset)
            own = found[token - first]
            return own._replace(morph=own.morph or _NO_FEATURES)

        keys, firsts, rows = distinct(self._token_keys(words, choices))
        return self._annotations(keys, lambda new: map(annotation_of, firsts[new].tolist())), rows
