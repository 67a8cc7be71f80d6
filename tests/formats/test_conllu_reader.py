"""CoNLL-U in any language keeps its text and its annotation."""

import pytest
from conftest import blank, write

from alsel_spacy import InputError
from alsel_spacy.formats.conllu_reader import read_conllu


def read(tmp_path, *rows):
    """Each row is an id, a form, and optionally a lemma and a head."""
    lines = []
    for row in rows:
        number, form, lemma, head, *_ = [*row.split(), "_", "_"]
        lines.append("\t".join([number, form, lemma, "_", "_", "_", head, "dep", "_", "_"]))
    (doc,) = read_conllu(write(tmp_path / "a.conllu", "\n".join(lines)), blank().vocab)
    return doc


@pytest.mark.parametrize(
    ("surface", "forms"),
    [
        ("au", "à le"),
        ("des", "de les"),
        ("im", "in dem"),
        ("dámelo", "da me lo"),
        ("don't", "do n't"),
        ("مما", "من ما"),
        ("للبيت", "ل البيت"),
    ],
)
def test_a_multiword_token_keeps_its_spelling(tmp_path, surface, forms):
    forms = forms.split()
    words = [f"{n} {form}" for n, form in enumerate([*forms, "x"], 1)]
    doc = read(tmp_path, f"1-{len(forms)} {surface}", *words)
    assert doc.text == f"{surface} x"
    assert [token.norm_ for token in doc] == [*forms, "x"]


def test_words_that_share_one_letter_share_a_token(tmp_path):
    doc = read(tmp_path, "1 Vou ir 0", "2-3 à", "2 a a 4", "3 a o 4", "4 praia praia 1")
    assert [(token.text, token.head.text) for token in doc] == [("Vou", "Vou"), ("à", "praia"), ("praia", "Vou")]


def test_underscores(tmp_path):
    doc = read(tmp_path, "1 __init__ __init__", "2 _ _", "3 x _", "3.1 gap", "4 __ __")
    assert doc.text == "__init__ _ x __"
    assert [token.lemma_ for token in doc] == ["__init__", "_", "", "__"]


@pytest.mark.parametrize("rows", [["1 a a 7"], ["1 a", "1 b"], ["1-2 ab"], ["x a"]])
def test_a_broken_sentence_is_named(tmp_path, rows):
    with pytest.raises(InputError, match="sentence 1"):
        read(tmp_path, *rows)
