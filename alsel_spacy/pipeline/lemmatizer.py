"""The `alsel_lemmatizer` component."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, fields
from typing import Any

import numpy
from numpy import ndarray
from spacy.language import Language
from spacy.parts_of_speech import ADP, AUX, CCONJ, NOUN, SCONJ, VERB
from spacy.tokens import Doc
from spacy.util import minibatch

from ..ml.batch import Batch, DocBatch
from ..ml.caching import LIMIT_OF_LARGE, ArrayCache, cached, mixed
from ..ml.given import Given
from ..morphology.arabic_lemmas import ArabicLemmas
from ..morphology.clitics import VERBAL, Split, cut, norm_after_lam, restore, split_of
from ..morphology.lemma_types import BEFORE_VERB, NOT_PERSONAL, Answer, Query
from ..morphology.special_words import ME, PRONOUNS
from ..morphology.suffix_lemmas import SuffixLemmas
from ..morphology.traditional.tokens import GIVEN_PATH, GIVEN_PATTERN, register_attributes
from ..morphology.written_words import WrittenWords
from ..text.spelling import normalize
from ..util.state import State
from .component import BatchComponent, CorpusReader, GetExamples, Scorer, training_examples

_ATTRIBUTES = ("ORTH", "SPACY", "IDX", "NORM", "POS", "MORPH", "TAG", "LEMMA")
_FEATURE_KEYS = ArrayCache("int64")
_LAM = "ل"
_TRAINING_BATCH = 2000
# A word of these tags and a pronoun has the pronoun for its stem.
_NO_HOSTS = ("CONJ", "QPART")


@cached
def _features(morph: str) -> str:
    """The features that bear on the lemma. Any other would only make the same query look new."""
    return "|".join(re.findall(r"\b(?:Aspect|Gender|Number|Voice)=[^|]+", morph))


@cached
def _mood(morph: str) -> str:
    return "|".join(re.findall(r"\b(?:Mood|Person)=[^|]+", morph))


def _last_pronoun(letters: str) -> str:
    for pronoun in (*PRONOUNS, ME):
        if letters.endswith(pronoun):
            return pronoun
    return letters[-1:]


def _stem_query(query: Query, composite_tag: str) -> Query:
    """The query for the stem of a word that still has its clitics, which its tag lists."""
    tags = composite_tag.split("+")
    letters = normalize(query.word)
    has_pronoun = tags[-1] == "PRO" and tags[-2] not in _NO_HOSTS
    enclitics = (_last_pronoun(letters),) if has_pronoun else ()
    proclitic_count = len(tags) - 1 - len(enclitics)
    pieces = cut(letters, Split(tuple(letters[:proclitic_count]), enclitics)) or [letters]
    norms = restore(letters, tuple(pieces), query.pos in VERBAL)
    stem = len(split_of(pieces).before)
    return query._replace(norm=norms[stem], before=proclitic_count, after=len(enclitics))


def _before_verbs(batch: Batch) -> ndarray:
    """Which tokens are conjunctions before a verb. That tells أَنْ from أَنَّ."""
    pos = batch["POS"]
    is_conjunction = (pos == SCONJ) | (pos == CCONJ)
    # With a place for the end of the batch. A Doc's first token follows no other.
    is_verb = numpy.zeros(len(batch) + 1, "bool")
    is_verb[:-1] = (pos == VERB) | (pos == AUX)
    is_verb[batch.starts] = False
    return is_conjunction & is_verb[1:]


def _before_prepositions(batch: Batch) -> ndarray:
    """Which tokens are Arabic verbs before a preposition. That tells تعرّف على from تعرف."""
    if batch.lang != "ar":
        return numpy.zeros(len(batch), "bool")
    is_preposition = numpy.zeros(len(batch) + 1, "bool")
    is_preposition[:-1] = batch["POS"] == ADP
    is_preposition[batch.starts] = False
    return (batch["POS"] == VERB) & is_preposition[1:]


def _queries(words: WrittenWords, tokens: ndarray) -> Iterator[Query]:
    """For some tokens that are not blank."""
    batch = words.batch
    owners = words.of_token[tokens]
    stems = words.stems[owners]
    rows = zip(
        words.texts(owners),
        (tokens == stems).tolist(),
        (stems - words.firsts[owners]).tolist(),
        (words.ends[owners] - stems - 1).tolist(),
        _before_verbs(batch)[tokens].tolist(),
        _before_prepositions(batch)[tokens].tolist(),
        batch.texts("NORM", numpy.minimum(tokens + 1, len(batch) - 1)),
        batch.texts("NORM", tokens),
        batch.texts("POS", tokens),
        batch.texts("MORPH", tokens),
        batch.texts("TAG", tokens),
        strict=True,
    )
    for word, is_stem, before, after, verb_follows, preposition_follows, following, norm, pos, morph, tag in rows:
        if is_stem:
            preposition = following if preposition_follows else ""
            query = Query(word, norm, pos, _features(morph), before, after, _mood(morph), preposition)
        else:
            query = Query("", norm, pos, "")
        if verb_follows:
            query = query._replace(features=BEFORE_VERB)
        elif tag == "RELPRO":
            query = query._replace(features=NOT_PERSONAL)
        has_clitics_on = before + after == 0 and "+" in tag[1:]
        yield _stem_query(query, tag) if has_clitics_on else query


def _query_keys(words: WrittenWords) -> ndarray:
    """A key for each token, equal for tokens whose queries are equal."""
    batch = words.batch

    def feature_keys(tokens: ndarray) -> list[int]:
        return [hash((_features(morph), _mood(morph))) for morph in batch.texts("MORPH", tokens)]

    features = _FEATURE_KEYS(batch["MORPH"], feature_keys)
    prepositions = numpy.roll(batch["NORM"], -1) * _before_prepositions(batch)
    keys = mixed(batch["ORTH"], batch["NORM"], batch["POS"], _before_verbs(batch), prepositions)
    stems = words.stems
    keys[stems] = mixed(keys[stems], words.keys, features[stems], batch["TAG"][stems])
    return keys


def _observations(docs: Iterable[Doc]) -> list[tuple[Query, Answer]]:
    """Equal observations are one object, which keeps a large corpus small."""
    distinct: dict[tuple[Query, Answer], tuple[Query, Answer]] = {}
    observed = []
    for some_docs in minibatch(docs, _TRAINING_BATCH):
        batch = DocBatch(some_docs, *_ATTRIBUTES)
        words = WrittenWords(batch)
        tokens = numpy.flatnonzero(words.of_token >= 0)
        gold = zip(_queries(words, tokens), batch.texts("LEMMA", tokens), batch.extension("root", tokens), strict=True)
        for query, lemma, root in gold:
            observation = (query, Answer(lemma, root or ""))
            observed.append(distinct.setdefault(observation, observation))
    return observed


def _agree_with_given(answers: ndarray, batch: Batch, tokens: ndarray) -> None:
    """Change the answers for tokens whose lemma is given. They keep a given root, and take none from another lemma."""
    given_lemmas = batch.texts("LEMMA", tokens)
    given_roots = batch.extension("root", tokens)
    for i, lemma, root in zip(tokens.tolist(), given_lemmas, given_roots, strict=True):
        answer = Answer(*answers[i])
        if normalize(answer.lemma) != normalize(lemma):
            answer = Answer(lemma, stem=normalize(lemma))
        answers[i] = answer._replace(root=root or answer.root)


def _settle_norms_after_lam(batch: Batch, lemmas: ndarray) -> None:
    """The tokeniser could only guess whether للجنة holds الجنة, اللجنة or لجنة. The lemma and the state tell."""
    is_joined_lam = (batch["NORM"] == batch.strings[_LAM]) & (batch["SPACY"] == 0)
    for i in (numpy.flatnonzero(is_joined_lam[:-1]) + 1).tolist():
        stem = normalize(batch.tokens[i])
        guessed = batch.strings[int(batch["NORM"][i])]
        if stem.startswith(_LAM) and batch["POS"][i] == NOUN and guessed in (stem, "ا" + stem, "ال" + stem):
            is_definite = "Definite=Def" in batch.strings[int(batch["MORPH"][i])].split("|")
            batch.write_norm(i, norm_after_lam(stem, lemmas[i], is_definite=is_definite))


class Lemmatizer(BatchComponent):
    extensions = ("token._.root", "token._.stem")
    gold = "LEMMA"
    needs_docs = False

    def __init__(self, nlp: Language, name: str, *, overwrite: bool, scorer: Scorer | None) -> None:
        super().__init__(name, scorer)
        self.lang = nlp.lang
        self.overwrite = overwrite
        self.restore({})
        register_attributes()

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        super().__setstate__(attributes)
        register_attributes()

    def initialize(
        self,
        get_examples: GetExamples,
        *,
        nlp: Language,
        corpus: CorpusReader | None = None,
        forms: CorpusReader | None = None,
    ) -> None:
        """`forms` is a word list with lemmas, for the words that the corpus lacks. Arabic has its own lexicon."""
        docs = (example.reference for example in training_examples(get_examples, nlp, corpus))
        observed = _observations(docs)
        if not any(gold.lemma and query.pos for query, gold in observed):
            self.keep_or_refuse("lemmas with parts of speech")
            return
        if self.lang == "ar":
            self.restore(asdict(ArabicLemmas.learn(observed)))
        else:
            listed = _observations(example.reference for example in forms(nlp)) if forms else []
            self.restore(asdict(SuffixLemmas.learn(observed, listed, self.lang == "en")))

    def _predict(self, batch: Batch) -> ndarray:
        """A row for each token, with the fields of `Answer`."""
        model = self.trained(self.model)
        words = WrittenWords(batch)

        def answers(tokens: ndarray) -> Iterator[Answer]:
            are_visible = words.of_token[tokens] >= 0
            of_visible = model.answers(_queries(words, tokens[are_visible]))
            for i, is_visible in zip(tokens, are_visible, strict=True):
                yield next(of_visible) if is_visible else Answer(batch.tokens[i])

        return self._answers(_query_keys(words), answers)

    def annotate(self, docs: Sequence[Doc]) -> None:
        for doc in docs:
            self.require(doc, "POS")
        self._annotate(DocBatch(docs, *_ATTRIBUTES))

    def annotate_batch(self, batch: Batch) -> None:
        if not batch["POS"].all():
            raise self.lacks("POS")
        self._annotate(batch)

    def _annotate(self, batch: Batch) -> None:
        given = Given(batch, self.name, "LEMMA", overwrite=self.overwrite)
        answers = self._predict(batch)
        (with_given_lemma,) = given["LEMMA"].nonzero()
        if len(with_given_lemma):
            _agree_with_given(answers, batch, with_given_lemma)
        batch.clear_extensions("root", "stem", GIVEN_PATTERN, GIVEN_PATH)
        lemmas, roots, stems = answers.T
        for name, column in (("root", roots), ("stem", stems)):
            (tokens,) = column.nonzero()
            batch.write_extension(name, tokens, column[tokens].tolist())
        given.write(LEMMA=lemmas)
        if self.lang == "ar":
            _settle_norms_after_lam(batch, lemmas)

    def state(self) -> State:
        # Not `asdict`, which would copy every table.
        return {field.name: getattr(self.model, field.name) for field in fields(self.model)} if self.model else {}

    def restore(self, state: State) -> None:
        kind = ArabicLemmas if self.lang == "ar" else SuffixLemmas
        self.model: ArabicLemmas | SuffixLemmas | None = kind(**state) if state else None
        self._answers = ArrayCache("object", len(Answer._fields), limit=None if self.lang == "ar" else LIMIT_OF_LARGE)


@Language.factory(
    "alsel_lemmatizer",
    requires=["token.pos"],
    assigns=["token.lemma", "token._.root", "token._.stem", "token._.pattern", "token._.traditional"],
    default_config={"overwrite": False, "scorer": {"@scorers": "alsel.LemmaScorer.v1"}},
    default_score_weights={"lemma_acc": 1.0},
)
def make_lemmatizer(nlp: Language, name: str, overwrite: bool, scorer: Scorer | None) -> Lemmatizer:
    return Lemmatizer(nlp, name, overwrite=overwrite, scorer=scorer)
