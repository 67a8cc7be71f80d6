"""Extend the shipped dialects' lexicons: from FLORES by the proposer, and from Shami by context and spelling."""

import alsel_spacy
from alsel_spacy.dialect.lexicon import DATA
from alsel_spacy.formats.dialect_lexicon import as_tsv
from alsel_spacy.formats.text import read_lines

from .convert_dialects import standard_texts
from .fetch import downloaded

PARALLEL = {"levantine": ["flores-apc", "flores-ajp"], "egyptian": ["flores-arz"]}
UNTAGGED = {"levantine": ["shami-lebanese", "shami-jordanian"], "egyptian": []}


def main() -> None:
    standard = read_lines(downloaded("flores-arb"))
    for dialect, sources in PARALLEL.items():
        pairs = [pair for name in sources for pair in zip(read_lines(downloaded(name)), standard, strict=True)]
        texts = [line for name in UNTAGGED[dialect] for line in read_lines(downloaded(name))]
        parallel = alsel_spacy.words_from_parallel_text(pairs, dialect)
        untagged = alsel_spacy.words_from_untagged_text(texts, standard_texts() + standard, dialect)
        parts = {"FLORES-200 (CC BY-SA 4.0)": parallel, "the Shami corpus (Apache 2.0)": untagged}
        text = "".join(f"# Learned from {source}.\n{as_tsv(rows)}" for source, rows in parts.items() if rows)
        (DATA / f"{dialect}-learned.tsv").write_text(text, "utf-8")
        print(f"{dialect}: {len(parallel)} words from parallel text, {len(untagged)} from untagged text")


if __name__ == "__main__":
    main()
