"""Extend the shipped dialects' lexicons: from FLORES by the proposer, and from Shami by context and spelling."""

import alsel_spacy
from alsel_spacy.dialect.lexicon import DATA
from alsel_spacy.formats.dialect_lexicon import as_tsv
from alsel_spacy.formats.text import read_lines

from .convert_dialects import standard_texts
from .fetch import downloaded

PARALLEL = {"levantine": ["flores-apc", "flores-ajp"], "egyptian": ["flores-arz"]}
UNTAGGED = {"levantine": ["shami-lebanese", "shami-jordanian"], "egyptian": []}


def extend_lexicon(dialect: str) -> None:
    standard = read_lines(downloaded("flores-arb"))
    pairs: list[tuple[str, str]] = []
    for name in PARALLEL[dialect]:
        pairs.extend(zip(read_lines(downloaded(name)), standard, strict=True))
    parallel = alsel_spacy.words_from_parallel_text(pairs, dialect)

    texts = []
    for name in UNTAGGED[dialect]:
        texts.extend(read_lines(downloaded(name)))
    untagged = alsel_spacy.words_from_untagged_text(texts, standard_texts() + standard, dialect)

    table = ""
    if parallel:
        table += "# Learned from FLORES-200 (CC BY-SA 4.0).\n" + as_tsv(parallel)
    if untagged:
        table += "# Learned from the Shami corpus (Apache 2.0).\n" + as_tsv(untagged)
    (DATA / f"{dialect}-learned.tsv").write_text(table, "utf-8")
    print(f"{dialect}: {len(parallel)} words from parallel text, {len(untagged)} from untagged text")


def main() -> None:
    for dialect in PARALLEL:
        extend_lexicon(dialect)


if __name__ == "__main__":
    main()
