import pytest
from conftest import blank
from spacy.tokens import Doc

NLP = blank()
NLP.add_pipe("alsel_parser")


def tree(text):
    """A Doc from `word/POS/head/label`, with heads counted from 1. A `+` joins a token to the next."""
    words, pos, heads, labels = zip(*(item.split("/") for item in text.split()), strict=True)
    return Doc(
        NLP.vocab,
        [word.rstrip("+") for word in words],
        spaces=[not word.endswith("+") for word in words],
        pos=list(pos),
        heads=[int(head) - 1 for head in heads],
        deps=list(labels),
    )


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("يضخ/VERB/1/ROOT القلب/NOUN/1/nsubj الدم/NOUN/1/obj", ["القلب", "الدم"]),
        (
            "باب/NOUN/5/nsubj هذا/DET/3/det البيت/NOUN/1/nmod القديم/ADJ/3/amod مغلق/ADJ/5/ROOT",
            ["باب هذا البيت القديم"],
        ),
        ("و+/CCONJ/3/cc ب+/ADP/3/case قلم+/NOUN/3/ROOT ها/PRON/3/nmod الأحمر/ADJ/3/amod", ["قلمها الأحمر"]),
        ("كتاب/NOUN/1/ROOT الولد/NOUN/1/nmod و+/CCONJ/4/cc البنت/NOUN/2/conj", ["كتاب الولد", "البنت"]),
        ("غرفة/NOUN/1/ROOT ل+/ADP/3/case شخصين/NOUN/1/nmod واسعة/ADJ/1/amod", ["غرفة", "شخصين"]),
        ("أنا/PRON/2/nsubj رأيت+/VERB/2/ROOT ه/PRON/2/obj", ["أنا"]),
        ("هذا/DET/2/nsubj كتاب/NOUN/2/ROOT غير/PART/4/advmod مفيد/ADJ/2/amod", ["هذا", "كتاب غير مفيد"]),
        ("هذه/DET/2/nsubj أفضل/ADJ/2/ROOT طريقة/NOUN/2/nmod", ["هذه", "أفضل طريقة"]),
        (
            "ثلاثة/NUM/2/nummod كتب/NOUN/2/ROOT ل+/ADP/4/case طه/PROPN/2/nmod حسين/PROPN/4/flat",
            ["ثلاثة كتب", "طه حسين"],
        ),
    ],
)
def test_noun_phrases_follow_the_tree(text, phrases):
    assert [chunk.text for chunk in tree(text).noun_chunks] == phrases


def test_noun_chunks_say_that_they_need_arcs():
    with pytest.raises(ValueError, match="needs arcs"):
        list(NLP.make_doc("كتاب").noun_chunks)
