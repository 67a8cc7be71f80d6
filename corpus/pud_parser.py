"""The parser that ships with the Arabic analyser: `data` writes what it learns from, and `ship` packages it."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc

import alsel_spacy
from alsel_spacy.formats.conllu_reader import read_conllu
from alsel_spacy.util.shipped import FOLDER as SHIPPED

from .fetch import BUILT, downloaded
from .treebank.parser_data import analysed

FOLDER = BUILT / "parser"


def trees(nlp: Language, held_out: bool) -> Iterator[Doc]:
    """Every tenth sentence of PUD is held out. PUD has no multiword tokens, so norms come from our tokeniser."""
    for n, gold in enumerate(read_conllu(downloaded("arabic-pud"), nlp.vocab)):
        if (n % 10 == 9) == held_out:
            norms = {(token.idx, token.text): token.norm_ for token in nlp.make_doc(gold.text)}
            for token in gold:
                token.norm_ = norms.get((token.idx, token.text), token.norm_)
            yield gold


def data() -> None:
    nlp = alsel_spacy.load(exclude=["parser"])
    FOLDER.mkdir(parents=True, exist_ok=True)
    for name, held_out in (("train", False), ("test", True)):
        analysed(trees(nlp, held_out), nlp.get_pipe("tagger"), nlp.get_pipe("lemmatizer")).to_disk(
            FOLDER / f"{name}.spacy"
        )


def _arcs(doc: Doc) -> dict[int, tuple[int, str]]:
    return {token.idx: (token.head.idx, token.dep_.partition(":")[0]) for token in doc if token.pos_ != "PUNCT"}


def compare(nlp: Language) -> None:
    """From raw text, over the tokens that are no punctuation, and over those that a chunker's rule attaches."""
    gold = list(trees(nlp, held_out=True))
    chunked = list(nlp.pipe((doc.text for doc in gold), disable=["parser"]))
    for name, docs in (("chunker", chunked), ("parser", list(nlp.pipe(doc.text for doc in gold)))):
        rows = [
            (found.get(at, (-1, ""))[0] == arc[0], found.get(at) == arc, at in ruled)
            for found, wanted, ruled in zip(
                map(_arcs, docs),
                map(_arcs, gold),
                ({t.idx for t in doc if t._.chunk_rule} for doc in chunked),
                strict=True,
            )
            for at, arc in wanted.items()
        ]
        heads, labelled, by_rule = (
            [row[0] for row in rows],
            [row[1] for row in rows],
            [row[0] for row in rows if row[2]],
        )
        print(name, *(f"{x} {sum(y) / len(y):.3f}" for x, y in (("UAS", heads), ("LAS", labelled), ("ruled", by_rule))))


def ship(trained: Path = Path("training/parser/model-last")) -> None:
    nlp = spacy.load(SHIPPED / "ar", config={"components.chunker.overwrite": False})
    if "parser" in nlp.component_names:
        nlp.remove_pipe("parser")
    nlp.add_pipe("parser", source=spacy.load(trained), before="chunker")
    compare(nlp)
    nlp.disable_pipe("parser")
    nlp.to_disk(SHIPPED / "ar", exclude=["vocab"])


def main() -> None:
    parser, steps = argparse.ArgumentParser(description=__doc__), {"data": data, "ship": ship}
    parser.add_argument("step", choices=steps)
    steps[parser.parse_args().step]()  # type: ignore[operator]


if __name__ == "__main__":
    main()
