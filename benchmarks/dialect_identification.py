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

FLORES = {"arb": "MSA", "arz": "Egyptian", "apc": "North Levantine", "ajp": "South Levantine", "acm": "Mesopotamian"}
FLORES |= {"acq": "Yemeni", "ars": "Najdi", "ary": "Moroccan", "aeb": "Tunisian"}


def _examples(nlp: Language, tweets: Iterable[qcri.Tweet]) -> list[Example]:
    return [
        Example.from_dict(nlp.make_doc(t.text), {"cats": {name: float(name == t.dialect) for name in qcri.DIALECTS}})
        for t in tweets
    ]


def held_out(fold: int) -> list[Example]:
    nlp = spacy.blank("ar", config={"nlp": {"tokenizer": {"@tokenizers": "alsel.Tokenizer.v1"}}})
    nlp.add_pipe("alsel_dialect")
    tweets = [tweet for dialect in qcri.DIALECTS for tweet in qcri.tweets(dialect)]
    nlp.initialize(lambda: _examples(nlp, (tweet for tweet in tweets if tweet.fold != fold)))
    examples = _examples(nlp, (tweet for tweet in tweets if tweet.fold == fold))
    for example in examples:
        example.predicted = nlp(example.predicted)
    return examples


def main(pipeline: str) -> None:
    scores = score_dialects(example for fold in qcri.FOLDS for example in held_out(fold))
    by_dialect = [scores["cats_f_per_type"][dialect]["f"] for dialect in qcri.DIALECTS]
    print(markdown([*qcri.DIALECTS, "macro F"], [[*by_dialect, scores["cats_macro_f"]]]))
    nlp, rows = spacy.load(pipeline), []
    for code, name in FLORES.items():
        docs = list(nlp.pipe(read_lines(downloaded(f"flores-{code}"))))
        best = Counter(max(doc.cats, key=doc.cats.__getitem__) for doc in docs)
        marked = sum(bool(token._.dialect) for doc in docs for token in doc) / sum(map(len, docs))
        rows.append([name, *(f"{best[variety] / len(docs):.0%}" for variety in VARIETIES), f"{marked:.1%}"])
    print(markdown(["FLORES", *VARIETIES, "tokens marked"], rows))


if __name__ == "__main__":
    main(*sys.argv[1:])
