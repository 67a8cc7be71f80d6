"""PUD's conventions, changed to those of Universal Dependencies that the everyday sentences follow."""

import conllu
import pytest

from corpus.arabic.pud_trees import convert


def converted(text):
    """The heads and relations, from `word/UPOS/head/relation` with any features after those."""
    lines = []
    for n, item in enumerate(text.split(), 1):
        form, upos, head, relation, *features = item.split("/")
        lines.append("\t".join([str(n), form, "_", upos, "_", "|".join(features) or "_", head, relation, "_", "_"]))
    (tree,) = conllu.parse("\n".join(lines) + "\n\n")
    convert(tree)
    return " ".join(f"{token['head']}/{token['deprel']}" for token in tree)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("و/PART/3/compound:prt قد/PART/3/compound:prt جاء/VERB/0/root", "3/cc 3/aux 0/root"),
        ("لدي/ADP/0/root نا/PRON/1/obj وقت/NOUN/1/nsubj", "2/case 0/root 2/nsubj"),
        ("في/ADP/3/case أحد/DET/3/det الأيام/NOUN/4/obl جاء/VERB/0/root", "2/case 4/obl 2/nmod 0/root"),
        ("تأخر/VERB/0/root وصول/NOUN/1/nsubj القطار/NOUN/2/nsubj/Case=Gen", "0/root 1/nsubj 2/nmod"),
        ("نظام/NOUN/0/root مجهز/ADJ/1/ccomp ب/ADP/4/case جرس/NOUN/2/obl", "0/root 1/amod 4/case 2/obl"),
    ],
)
def test_a_tree_takes_our_conventions(text, expected):
    assert converted(text) == expected
