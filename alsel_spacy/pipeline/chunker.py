"""The `alsel_chunker` component. Its rules see written words, whether or not their clitics are split."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

import numpy
from numpy import ndarray
from spacy.attrs import DEP, HEAD
from spacy.language import Language
from spacy.parts_of_speech import NOUN, PROPN, PUNCT, VERB
from spacy.tokens import Doc, Span

from ..ml.batch import Batch
from ..ml.caching import ArrayCache, mixed
from ..morphology.written_words import WrittenWords
from ..syntax.cascade import Cascade
from ..syntax.grammars import CLITIC_LABELS, NOUN_PHRASES, RULES
from ..syntax.pattern import Pattern
from ..util import extensions
from ..util.errors import InputError
from .component import BatchComponent, Scorer

_ATTRIBUTES = "ORTH", "SPACY", "SENT_START", "TAG", "POS", "IDX"
_ARCS: Any = [HEAD, DEP]
# In `doc.user_data`: a digest of the arcs that the chunker set.
_OWN_ARCS = "alsel_chunked_arcs"
_PRONOUN_LABELS = {VERB: "obj", NOUN: "nmod"}
_PREPOSITIONS, _PROCLITIC_LABELS = ArrayCache("bool"), ArrayCache("object")


def _first_readings(batch: Batch, tokens: ndarray | slice) -> Iterator[str]:
    return (tag.partition("-")[0] for tag in batch.texts("TAG", tokens))


class _Sentences:
    """Sentence `n` has the tokens from `starts[n]` and the words from `word_starts[n]`.

    `heads` are the tokens that take the words' arcs, and a word belongs to its head's sentence.
    """

    def __init__(self, docs: Sequence[Doc]) -> None:
        self.batch = batch = Batch(docs, *_ATTRIBUTES)
        self.words = words = WrittenWords(batch)
        opens = numpy.append(batch["SENT_START"] == 1, True)
        opens[batch.starts] = True
        self.starts, self.of_token = numpy.flatnonzero(opens), opens[:-1].cumsum() - 1
        prepositions = _PREPOSITIONS(batch["TAG"], lambda new: (tag == "PREP" for tag in _first_readings(batch, new)))
        # A pronoun is the head of its preposition.
        self.heads = words.stems + (prepositions[words.stems] & (words.stems + 1 < words.ends))
        self.word_starts = self.heads.searchsorted(self.starts)

    def fits(self, patterns: Sequence[Pattern], known: ArrayCache) -> ndarray:
        """For each word, which elements of each pattern take its composite tag."""
        batch, words = self.batch, self.words
        tokens = numpy.flatnonzero(words.of_token >= 0)
        keys = numpy.zeros(len(words), "uint64")
        owners = words.of_token[tokens]
        numpy.add.at(keys, owners, mixed(batch["TAG"][tokens], tokens - words.firsts[owners] + 1))

        def fit(n: int) -> list[int]:
            tag = "+".join(_first_readings(batch, slice(words.firsts[n], words.ends[n])))
            return [pattern.fit(tag) for pattern in patterns]

        return known(keys, lambda new: map(fit, new))


def _noun_chunks(pattern: Pattern, known: ArrayCache, text: Doc | Span) -> Iterator[tuple[int, int, int]]:
    label, sentences = text.vocab.strings.add("NP"), _Sentences([text.doc])
    fits = sentences.fits([pattern], known)[:, 0]
    for n, (first, last) in enumerate(pairwise(sentences.word_starts.tolist())):
        for start, end in pattern.spans(fits, first, last):
            yield int(sentences.heads[start]), int(min(sentences.words.ends[end - 1], sentences.starts[n + 1])), label


def _roots(sentences: _Sentences, loose: ndarray) -> ndarray:
    """Each sentence's first verb among the `loose` tokens, or else noun, other word, mark, or its first token."""
    pos, size = sentences.batch["POS"][loose], len(sentences.batch)
    rank = 2 + (pos == PUNCT) - ((pos == NOUN) | (pos == PROPN)) - 2 * (pos == VERB)
    best = sentences.starts[:-1] + 4 * size
    numpy.minimum.at(best, sentences.of_token[loose], rank * size + loose)
    return best % size


def _attach_clitics(sentences: _Sentences, heads: ndarray, labels: ndarray) -> None:
    batch, words = sentences.batch, sentences.words
    tokens = numpy.flatnonzero(words.of_token >= 0)
    hosts = sentences.heads[words.of_token[tokens]]
    clitic = (tokens != hosts) & (sentences.of_token[tokens] == sentences.of_token[hosts])
    tokens, hosts = tokens[clitic], hosts[clitic]
    heads[tokens] = hosts
    labels[tokens] = _PROCLITIC_LABELS(
        batch["TAG"][tokens], lambda new: (CLITIC_LABELS.get(tag, "dep") for tag in _first_readings(batch, tokens[new]))
    )
    labels[tokens[tokens > hosts]] = "dep"
    for pos, label in _PRONOUN_LABELS.items():
        labels[tokens[(tokens > hosts) & (batch["POS"][hosts] == pos)]] = label


def _arcs_digest(doc: Doc) -> int:
    return zlib.crc32(doc.to_array(_ARCS).tobytes())


def _has_others_arcs(doc: Doc) -> bool:
    """Whether a parser or the user has set the arcs, as against nobody, or an earlier run of a chunker."""
    return bool(doc[0].dep) and doc.user_data.get(_OWN_ARCS) != _arcs_digest(doc)


class Chunker(BatchComponent):
    extensions = ("token._.chunk_rule",)

    def __init__(
        self,
        nlp: Language,
        name: str,
        *,
        rules: Mapping[str, str],
        noun_phrase: str | None,
        overwrite: bool,
        scorer: Scorer | None,
    ) -> None:
        super().__init__(name, scorer)
        self.cascade, self.overwrite = Cascade(rules), overwrite
        self._fits = ArrayCache("int64", len(rules))
        self.noun_chunks = partial(_noun_chunks, Pattern(noun_phrase), ArrayCache("int64", 1)) if noun_phrase else None
        if self.noun_chunks:
            # On the vocabulary, so that it also serves Docs that come back from bytes or another process.
            nlp.vocab.get_noun_chunks = self.noun_chunks  # type: ignore[assignment]

    def annotate(self, docs: Sequence[Doc]) -> None:
        for doc in docs:
            extensions.clear(doc, "chunk_rule")
        docs = [doc for doc in docs if len(doc) and (self.overwrite or not _has_others_arcs(doc))]
        for doc in docs:
            self.require(doc, "TAG")
        if not docs:
            return
        sentences = _Sentences(docs)
        batch = sentences.batch
        arcs = self.cascade.arcs(sentences.fits(self.cascade.patterns, self._fits), sentences.word_starts)
        attached = arcs[:, 0] >= 0
        # spaCy takes a word with no head for a sentence of its own, so the rest hang from one root.
        roots = _roots(sentences, sentences.heads[~attached])
        heads = roots[sentences.of_token]
        labels = numpy.array(["dep", "punct"], object)[(batch["POS"] == PUNCT).view("int8")]
        _attach_clitics(sentences, heads, labels)
        dependents = sentences.heads[attached]
        heads[dependents] = sentences.heads[arcs[attached, 0]]
        labels[dependents], rules = self.cascade.dependents[arcs[attached, 1]].T
        labels[roots] = "ROOT"
        batch.write_extension("chunk_rule", dependents, rules.tolist())
        batch.write(HEAD=heads - numpy.arange(len(batch)), DEP=labels)
        for doc in docs:
            doc.user_data[_OWN_ARCS] = _arcs_digest(doc)
        for doc in docs if self.noun_chunks else ():
            doc.noun_chunks_iterator = self.noun_chunks  # type: ignore[attr-defined]


@Language.factory(
    "alsel_chunker",
    requires=["token.tag"],
    assigns=["token.head", "token.dep", "token._.chunk_rule"],
    default_config={
        "rules": None,
        "noun_phrase": None,
        "overwrite": True,
        "scorer": {"@scorers": "alsel.ArcScorer.v1"},
    },
    default_score_weights={"arc_p": 0.0},
)
def make_chunker(
    nlp: Language,
    name: str,
    rules: dict[str, str] | None,
    noun_phrase: str | None,
    overwrite: bool,
    scorer: Scorer | None,
) -> Chunker:
    lang = nlp.lang or ""
    if rules is None and lang not in RULES:
        raise InputError(f"'{name}' has no rules for the language '{lang}': set rules")
    return Chunker(
        nlp,
        name,
        rules=RULES[lang] if rules is None else rules,
        noun_phrase=noun_phrase or NOUN_PHRASES.get(lang),
        overwrite=overwrite,
        scorer=scorer,
    )
