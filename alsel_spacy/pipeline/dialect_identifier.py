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
    gold = "cats"
    model: Identifier | None = None

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.model.labels) if self.model else ()

    def initialize(self, get_examples: GetExamples, *, nlp: Language, corpus: CorpusReader | None = None) -> None:
        texts = []
        for example in training_examples(get_examples, nlp, corpus):
            cats = example.reference.cats
            if not any(cats.values()):
                continue
            words = [word.text for word in _arabic_words(example.reference)]
            if words:
                texts.append((words, max(cats, key=cats.__getitem__)))
        labels = {label for _, label in texts}
        are_other_labels = labels.isdisjoint([*self.labels, *VARIETIES])
        meant_for_a_textcat = self.is_trained and not corpus and are_other_labels
        if len(labels) < 2 or meant_for_a_textcat:
            self.keep_or_refuse("Arabic texts of two or more varieties")
            return
        self.model = Identifier.learn(texts)

    def __call__(self, doc: Doc) -> Doc:
        model = self.trained(self.model)
        words = _arabic_words(doc)
        extensions.clear(doc, "dialect")
        doc.cats.update(dict.fromkeys([*VARIETIES, *model.labels], 0.0))
        if not words:
            return doc
        probabilities = model.probabilities([word.text for word in words])
        doc.cats.update(zip(model.labels, probabilities.tolist(), strict=True))
        for word in words:
            if dialect := model.dialect_of(word.text, probabilities):
                for token in doc[word.start : word.start + len(word.pieces)]:
                    token._.dialect = dialect
        return doc

    def state(self) -> State:
        return asdict(self.model) if self.model else {}

    def restore(self, state: State) -> None:
        self.model = Identifier(**state) if state else None


def score_dialects(examples: Iterable[Example]) -> Scores:
    """Over the varieties that the gold has."""
    examples = list(examples)
    labels: set[str] = set()
    for example in examples:
        labels.update(label for label, gold in example.reference.cats.items() if gold)
    return SpacyScorer.score_cats(examples, "cats", labels=sorted(labels), multi_label=False)


@registry.scorers("alsel.DialectScorer.v1")
def make_dialect_scorer() -> Scorer:
    return score_dialects


@registry.readers("alsel.Varieties.v1")
def varieties_reader(files: dict[str, Path], tagged: bool = False) -> CorpusReader:
    """A file for each variety, with a text on each line, or else of `tagged` words."""

    def examples_in(path: Path, nlp: Language) -> Iterable[Example]:
        if tagged:
            return tagged_words_reader(path)(nlp)
        texts = filter(str.strip, lines(Path(path)))
        return (Example(nlp.make_doc(text), nlp.make_doc(text)) for text in texts)

    def read(nlp: Language) -> Iterable[Example]:
        for label, path in files.items():
            for example in examples_in(path, nlp):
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
