"""`alsel_dialect` on QCRI's five folds, and a pipeline that has seen all of them on FLORES."""

import sys
from collections import Counter
from collections.abc import Iterable

import spacy
from spacy.language import Language
from spacy.training import Example

from alsel_spacy.dialect.identification import VARIETIES
from alsel_spacy.formats.text import read_lines
from alsel_spacy.pipeline.dialect_identifier import score_dialects
from corpus import qcri
from corpus.fetch import downloaded

from .tables import markdown

FLORES = {
    "arb": "MSA",
    "arz": "Egyptian",
    "apc": "North Levantine",
    "ajp": "South Levantine",
    "acm": "Mesopotamian",
    "acq": "Yemeni",
    "ars": "Najdi",
    "ary": "Moroccan",
    "aeb": "Tunisian",
}


def _examples(nlp: Language, tweets: Iterable[qcri.Tweet]) -> list[Example]:
    examples = []
    for tweet in tweets:
        cats = {dialect: float(dialect == tweet.dialect) for dialect in qcri.DIALECTS}
        examples.append(Example.from_dict(nlp.make_doc(tweet.text), {"cats": cats}))
    return examples


def predict_fold(fold: int) -> list[Example]:
    """One fold's tweets, with the predictions of an identifier trained on the other folds."""
    tweets = qcri.all_tweets()
    train = [tweet for tweet in tweets if tweet.fold != fold]
    test = [tweet for tweet in tweets if tweet.fold == fold]
    nlp = spacy.blank("ar", config={"nlp": {"tokenizer": {"@tokenizers": "alsel.Tokenizer.v1"}}})
    nlp.add_pipe("alsel_dialect")
    nlp.initialize(lambda: _examples(nlp, train))
    examples = _examples(nlp, test)
    for example in examples:
        example.predicted = nlp(example.predicted)
    return examples


def qcri_table() -> str:
    examples = []
    for fold in qcri.FOLDS:
        examples.extend(predict_fold(fold))
    scores = score_dialects(examples)
    row = [scores["cats_f_per_type"][dialect]["f"] for dialect in qcri.DIALECTS]
    row.append(scores["cats_macro_f"])
    return markdown([*qcri.DIALECTS, "macro F"], [row])


def flores_table(nlp: Language) -> str:
    rows = []
    for code, name in FLORES.items():
        docs = list(nlp.pipe(read_lines(downloaded(f"flores-{code}"))))
        predicted = Counter(max(doc.cats, key=doc.cats.__getitem__) for doc in docs)
        shares = [f"{predicted[variety] / len(docs):.0%}" for variety in VARIETIES]
        tokens = [token for doc in docs for token in doc]
        marked = [token for token in tokens if token._.dialect]
        rows.append([name, *shares, f"{len(marked) / len(tokens):.1%}"])
    return markdown(["FLORES", *VARIETIES, "tokens marked"], rows)


def main(pipeline: str) -> None:
    print(qcri_table())
    print(flores_table(spacy.load(pipeline)))


if __name__ == "__main__":
    main(*sys.argv[1:])
