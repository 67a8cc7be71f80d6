"""The `alsel_lemmatizer` component."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict

import numpy
from numpy import ndarray
from spacy.language import Language
from spacy.parts_of_speech import AUX, CCONJ, SCONJ, VERB
from spacy.tokens import Doc

from ..ml.batch import Batch
from ..ml.caching import ArrayCache, cached, mixed
from ..morphology.arabic_lemmas import ArabicLemmas
from ..morphology.clitics import VERBAL, Split, cut, restore, split_of
from ..morphology.lemma_types import BEFORE_VERB, Answer, Query
from ..morphology.suffix_lemmas import SuffixLemmas
from ..morphology.written_words import WrittenWords
from ..text.spelling import normalize
from ..util import extensions
from ..util.state import State
from .component import BatchComponent, CorpusReader, GetExamples, Scorer, training_examples

_ATTRIBUTES = "ORTH", "SPACY", "IDX", "NORM", "POS", "MORPH", "TAG"
_FEATURES = ArrayCache("int64")


@cached
def _features(morph: str) -> str:
    """Less those that say nothing of the lemma, and would only make the same query look new."""
    return "|".join(re.findall(r"\b(?:Aspect|Gender|Number|Voice)=[^|]+", morph))


def _unsplit(query: Query, tag: str) -> Query:
    """The query for the stem of a word that still has its clitics, which its composite tag lists."""
    tags, letters = tag.split("+"), normalize(query.word)
    pronoun = tags[-1] == "PRO" and tags[-2] not in ("CONJ", "QPART")
    before = len(tags) - 1 - pronoun
    endings = ("هما", "كما", "ها", "هم", "هن", "كم", "كن", "نا", "ني", letters[-1:]) if pronoun else ()
    after = next(((ending,) for ending in endings if letters.endswith(ending)), ())
    pieces = cut(letters, Split(tuple(letters[:before]), after)) or [letters]
    norms = restore(letters, tuple(pieces), query.pos in VERBAL)
    return query._replace(norm=norms[len(split_of(pieces).before)], before=before, after=len(after))


def _before_verbs(batch: Batch) -> ndarray:
    """Which tokens are conjunctions before a verb. That tells أَنْ from أَنَّ."""
    found = numpy.zeros(len(batch) + 1, "bool")
    pos = batch["POS"]
    found[: max(len(batch) - 1, 0)] = ((pos[:-1] == SCONJ) | (pos[:-1] == CCONJ)) & (
        (pos[1:] == VERB) | (pos[1:] == AUX)
    )
    found[batch.starts - 1] = False
    return found[:-1]


def _queries(words: WrittenWords, tokens: ndarray) -> Iterator[Query]:
    """For some tokens that are not blank."""
    batch, owners = words.batch, words.of_token[tokens]
    stems = words.stems[owners]
    clitics = (stems - words.firsts[owners]).tolist(), (words.ends[owners] - stems - 1).tolist()
    columns = (batch.texts(name, tokens) for name in ("NORM", "POS", "MORPH", "TAG"))
    flags = (tokens == stems).tolist(), _before_verbs(batch)[tokens].tolist()
    for is_stem, verb_follows, word, before, after, norm, pos, morph, tag in zip(
        *flags, words.texts(owners), *clitics, *columns, strict=True
    ):
        query = Query(word, norm, pos, _features(morph), before, after) if is_stem else Query("", norm, pos, "")
        query = query._replace(features=BEFORE_VERB) if verb_follows else query
        yield _unsplit(query, tag) if not before + after and "+" in tag[1:] else query


def _observations(doc: Doc) -> Iterator[tuple[Query, Answer]]:
    words = WrittenWords(Batch([doc], *_ATTRIBUTES))
    tokens = numpy.flatnonzero(words.of_token >= 0)
    return zip(
        _queries(words, tokens),
        (Answer(doc[i].lemma_, extensions.get(doc[i], "root")) for i in tokens.tolist()),
        strict=True,
    )


class Lemmatizer(BatchComponent):
    extensions = ("token._.root", "token._.stem")

    def __init__(self, nlp: Language, name: str, *, scorer: Scorer | None) -> None:
        super().__init__(name, scorer)
        self.lang = nlp.lang
        self.restore({})

    def initialize(self, get_examples: GetExamples, *, nlp: Language, corpus: CorpusReader | None = None) -> None:
        docs = (example.reference for example in training_examples(get_examples, nlp, corpus))
        observed = [pair for doc in docs for pair in _observations(doc)]
        if not any(gold.lemma and query.pos for query, gold in observed):
            self.keep_or_refuse("lemmas with parts of speech")
            return
        model = ArabicLemmas.learn(observed) if self.lang == "ar" else SuffixLemmas.learn(observed, self.lang == "en")
        self.restore(asdict(model))

    def annotate(self, docs: Sequence[Doc]) -> None:
        for doc in docs:
            self.require(doc, "POS")
            extensions.clear(doc, "root", "stem")
        model, batch = self.trained(self.model), Batch(docs, *_ATTRIBUTES)
        words = WrittenWords(batch)
        features = _FEATURES(batch["MORPH"], lambda new: (hash(_features(x)) for x in batch.texts("MORPH", new)))
        keys = mixed(batch["ORTH"], batch["NORM"], batch["POS"], _before_verbs(batch))
        keys[words.stems] = mixed(keys[words.stems], words.keys, features[words.stems], batch["TAG"][words.stems])

        def answers(new: ndarray) -> Iterator[Answer]:
            visible = words.of_token[new] >= 0
            found = map(model.answer, _queries(words, new[visible]))
            return (next(found) if shown else Answer(batch.tokens[i]) for i, shown in zip(new, visible, strict=True))

        lemmas, roots, stems = self._answers(keys, answers).T
        for name, column in (("root", roots), ("stem", stems)):
            tokens = numpy.flatnonzero(column)
            batch.write_extension(name, tokens, column[tokens].tolist())
        batch.write(LEMMA=lemmas)

    def state(self) -> State:
        return asdict(self.model) if self.model else {}

    def restore(self, state: State) -> None:
        kind = ArabicLemmas if self.lang == "ar" else SuffixLemmas
        self.model: ArabicLemmas | SuffixLemmas | None = kind(**state) if state else None
        self._answers = ArrayCache("object", 3)


@Language.factory(
    "alsel_lemmatizer",
    requires=["token.pos"],
    assigns=["token.lemma", "token._.root", "token._.stem"],
    default_config={"scorer": {"@scorers": "alsel.LemmaScorer.v1"}},
    default_score_weights={"lemma_acc": 1.0},
)
def make_lemmatizer(nlp: Language, name: str, scorer: Scorer | None) -> Lemmatizer:
    return Lemmatizer(nlp, name, scorer=scorer)
