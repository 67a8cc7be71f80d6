"""The `alsel_dialect` component."""

from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

from spacy.language import Language
from spacy.scorer import Scorer as SpacyScorer
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from ..dialect.identification import VARIETIES, Identifier, is_word
from ..formats.text import lines
from ..morphology.written_words import WrittenWord, written_words
from ..util import extensions
from ..util.state import State
from .component import Component, CorpusReader, GetExamples, Scorer, Scores, training_examples
from .readers import tagged_words_reader


def _arabic_words(doc: Doc) -> list[WrittenWord]:
    return [word for word in written_words(doc) if is_word(word.text)]


class DialectIdentifier(Component):
    extensions = ("token._.dialect",)
    model: Identifier | None = None

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.model.labels) if self.model else ()

    def initialize(self, get_examples: GetExamples, *, nlp: Language, corpus: CorpusReader | None = None) -> None:
        docs = (example.reference for example in training_examples(get_examples, nlp, corpus))
        labelled = (doc for doc in docs if any(doc.cats.values()))
        texts = [
            ([word.text for word in _arabic_words(doc)], max(doc.cats, key=doc.cats.__getitem__)) for doc in labelled
        ]
        texts = [(words, label) for words, label in texts if words]
        labels = {label for _, label in texts}
        are_a_textcats = self.is_trained and not corpus and labels.isdisjoint([*self.labels, *VARIETIES])
        if len(labels) < 2 or are_a_textcats:
            self.keep_or_refuse("Arabic texts of two or more varieties")
            return
        self.model = Identifier.learn(texts)

    def __call__(self, doc: Doc) -> Doc:
        model, words = self.trained(self.model), _arabic_words(doc)
        extensions.clear(doc, "dialect")
        probabilities = model.probabilities([word.text for word in words]) * bool(words)
        doc.cats.update(dict.fromkeys(VARIETIES, 0.0) | dict(zip(model.labels, probabilities.tolist(), strict=True)))
        for start, text, pieces, _ in words:
            if dialect := model.dialect_of(text, probabilities):
                for token in doc[start : start + len(pieces)]:
                    token._.dialect = dialect
        return doc

    def state(self) -> State:
        return asdict(self.model) if self.model else {}

    def restore(self, state: State) -> None:
        self.model = Identifier(**state) if state else None


def score_dialects(examples: Iterable[Example]) -> Scores:
    """Over the varieties that the gold has."""
    examples = list(examples)
    labels = sorted({label for example in examples for label, gold in example.reference.cats.items() if gold})
    return SpacyScorer.score_cats(examples, "cats", labels=labels, multi_label=False)


@registry.scorers("alsel.DialectScorer.v1")
def make_dialect_scorer() -> Scorer:
    return score_dialects


@registry.readers("alsel.Varieties.v1")
def varieties_reader(files: dict[str, Path], tagged: bool = False) -> CorpusReader:
    """A file for each variety, with a text on each line, or else of `tagged` words."""

    def read(nlp: Language) -> Iterable[Example]:
        for label, path in files.items():
            plain = (Example(nlp.make_doc(x), nlp.make_doc(x)) for x in filter(str.strip, lines(Path(path))))
            for example in tagged_words_reader(path)(nlp) if tagged else plain:
                example.reference.cats = {other: float(other == label) for other in files}
                yield example

    return read


@Language.factory(
    "alsel_dialect",
    assigns=["doc.cats", "token._.dialect"],
    default_config={"scorer": {"@scorers": "alsel.DialectScorer.v1"}},
    default_score_weights={"cats_macro_f": 1.0},
)
def make_dialect(nlp: Language, name: str, scorer: Scorer | None) -> DialectIdentifier:
    return DialectIdentifier(name, scorer)
