"""The `alsel_lemmatizer` component."""

import re
from collections.abc import Iterator
from dataclasses import asdict

from spacy.language import Language
from spacy.tokens import Doc, Span

from ..component import (
    Component,
    Corpus,
    GetExamples,
    Scorer,
    get_columns,
    set_columns,
    set_extension,
    training_examples,
)
from ..memo import Bounded, Memo
from ..state import State
from ..text.spelling import normalize
from .arabic_lemmas import ArabicLemmas
from .clitics import Split, cut, restore, split_of
from .lemma_types import Answer, Query
from .suffix_lemmas import SuffixLemmas
from .written_words import WrittenWord, written_words

# Features that say nothing of the lemma, and would only make the same query look new.
_UNUSED = re.compile(r"(Case|Definite|Mood|Person)=\w+")


def _unsplit(query: Query, tag: str) -> Query:
    """The query for the stem of a word that still has its clitics, which its composite tag lists."""
    tags, letters = tag.split("+"), normalize(query.word)
    pronoun = tags[-1] == "PRO" and tags[-2] not in ("CONJ", "QPART")
    before = len(tags) - 1 - pronoun
    endings = ("هما", "كما", "ها", "هم", "هن", "كم", "كن", "نا", "ني", letters[-1:]) if pronoun else ()
    after = next(((ending,) for ending in endings if letters.endswith(ending)), ())
    pieces = cut(letters, Split(tuple(letters[:before]), after)) or [letters]
    norms = restore(letters, tuple(pieces), query.pos in ("VERB", "AUX"))
    return query._replace(norm=norms[len(split_of(pieces).before)], before=before, after=len(after))


def _queries(word: WrittenWord, tokens: Span) -> Iterator[Query]:
    for i, token in enumerate(tokens):
        clitics = word.stem, len(word.pieces) - word.stem - 1
        stem = Query(word.text, token.norm_, token.pos_, _UNUSED.sub("", str(token.morph)), *clitics)
        query, tag = stem if i == word.stem else Query("", token.norm_, token.pos_, ""), token.tag_
        yield _unsplit(query, tag) if len(word.pieces) == 1 and "+" in tag[1:] else query


def _observations(doc: Doc) -> Iterator[tuple[Query, Answer]]:
    for word in written_words(doc):
        tokens = doc[word.start : word.start + len(word.pieces)]
        yield from zip(_queries(word, tokens), (Answer(token.lemma_, token._.root) for token in tokens), strict=True)


class Lemmatizer(Component):
    def __init__(self, nlp: Language, name: str, *, scorer: Scorer | None) -> None:
        super().__init__(name, scorer)
        self.lang = nlp.lang
        self.restore({})

    def initialize(self, get_examples: GetExamples, *, nlp: Language, corpus: Corpus | None = None) -> None:
        docs = (example.reference for example in training_examples(get_examples, nlp, corpus))
        observed = [pair for doc in docs for pair in _observations(doc)]
        if not any(gold.lemma and query.pos for query, gold in observed):
            raise self.no_data("lemmas with parts of speech")
        model = ArabicLemmas.learn(observed) if self.lang == "ar" else SuffixLemmas.learn(observed, self.lang == "en")
        self.restore(asdict(model))

    def _answer(self, query: Query) -> Answer:
        return self.trained(self.model).answer(query)

    def _answers_of(self, word: WrittenWord, tokens: Span) -> list[Answer]:
        return [self._answers[query] for query in _queries(word, tokens)]

    def __call__(self, doc: Doc) -> Doc:
        lemmas, offsets, *columns = get_columns(doc, "ORTH", "IDX", "NORM", "POS", "MORPH", "TAG")
        rows = tuple(zip(*columns, strict=True))
        answers: dict[int, Answer] = {}
        for word in written_words(doc):
            start, end = word[0], word[0] + len(word[2])
            key = word[2], rows[start:end]
            found = self._by_word.get(key) or self._by_word.keep(key, self._answers_of(word, doc[start:end]))
            answers.update(enumerate(found, start))
        for i, answer in answers.items():
            lemmas[i] = doc.vocab.strings.add(answer[0])
        set_extension(doc, "root", [(offsets[i], answer[1]) for i, answer in answers.items() if answer[1]])
        set_extension(doc, "stem", [(offsets[i], answer[2]) for i, answer in answers.items()])
        return set_columns(doc, LEMMA=lemmas)

    def state(self) -> State:
        return asdict(self.model) if self.model else {}

    def restore(self, state: State) -> None:
        kind = ArabicLemmas if self.lang == "ar" else SuffixLemmas
        self.model: ArabicLemmas | SuffixLemmas | None = kind(**state) if state else None
        self._answers = Memo(self._answer)
        self._by_word: Bounded[tuple, list[Answer]] = Bounded()


@Language.factory(
    "alsel_lemmatizer",
    requires=["token.pos"],
    assigns=["token.lemma", "token._.root", "token._.stem"],
    default_config={"scorer": {"@scorers": "alsel.LemmaScorer.v1"}},
    default_score_weights={"lemma_acc": 1.0},
)
def make_lemmatizer(nlp: Language, name: str, scorer: Scorer | None) -> Lemmatizer:
    return Lemmatizer(nlp, name, scorer=scorer)
