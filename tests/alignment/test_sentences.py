import pytest
from conftest import PAIRS, write
from hypothesis import example, given, settings
from hypothesis import strategies as st

import alsel_spacy
from alsel_spacy.alignment.sentence_aligner import align_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["هل وصلت؟", "نعم!", "وصلتُ أمس."],
        ["قال: «انتهى الأمر.»", "ثم خرج."],
        ["زار د. أحمد المدينة عام 1990 م.", "ثم عاد."],
        ["بلغ النمو 3.5 في المئة.", "وهذا جيد."],
        ["هذا كتابه.", "وهذه كتبهم."],
        ["عنوان الخبر\n\n", "نص الخبر\nفي سطرين."],
    ],
)
def test_arabic(analyser, sentences):
    text = " ".join(sentences).replace("\n ", "\n")
    assert [sentence.text for sentence in analyser(text).sents] == sentences


def test_english(english):
    sentences = ["Dr. Smith met J. Jones in the U.S. last year.", '"Why?" he asked.', '"Nobody knows."', "It ended."]
    assert [sentence.text for sentence in english(" ".join(sentences)).sents] == sentences


EXTRA = (
    "وفي ختام الاجتماع الطويل شكر رئيس اللجنة جميع الأعضاء على جهودهم المتواصلة طوال السنة الماضية.",
    "At the close of the long meeting the chairman thanked all the members for their constant efforts last year.",
)


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("place", [0, len(PAIRS)])
def test_a_first_or_last_sentence_may_have_no_partner(side, place, tmp_path):
    documents = [list(sentences) for sentences in zip(*PAIRS, strict=True)]
    documents[side].insert(place, EXTRA[side])
    paths = [write(tmp_path / name, "\n".join(lines)) for name, lines in zip(["a.ar", "a.en"], documents, strict=True)]
    found = {pair[:2] for pair in alsel_spacy.read_pairs(*paths, sentence_align=True)}
    assert found >= set(PAIRS[1:-1])


def documents(side):
    sentences = [pair[side] for pair in [*PAIRS[:4], EXTRA]]
    return st.lists(st.sampled_from([*sentences, "", " ", "\u200f", "...", "7"]), max_size=6)


@settings(max_examples=60)
@given(sources=documents(0), targets=documents(1))
@example(sources=[], targets=[])
@example(sources=[PAIRS[0][0]], targets=[])
@example(sources=[PAIRS[0][0]], targets=[PAIRS[0][1]] + [""] * 1000)
def test_every_sentence_is_in_one_bead_in_order(analyser, english, sources, targets):
    with pytest.MonkeyPatch.context() as patch:  # loading them anew is most of the time
        pipelines = {"ar": analyser, "en": english}
        patch.setattr("alsel_spacy.alignment.sentence_aligner.analyser_for", pipelines.get)
        beads = align_sentences(sources, targets, ("ar", "en"))
    assert [i for bead, _ in beads for i in bead] == list(range(len(sources)))
    assert [j for _, bead in beads for j in bead] == list(range(len(targets)))


NOUNS = dict(
    entry.split(":")
    for entry in """
    طبيب:doctor وزير:minister جندي:soldier قمح:wheat نافذة:window حصان:horse مستشفى:hospital سيارة:car
    جبل:mountain نهر:river قمر:moon شجرة:tree مدرسة:school مفتاح:key خبز:bread حليب:milk
    كلب:dog مطر:rain جسر:bridge سفينة:ship مطار:airport كرسي:chair قميص:shirt جزيرة:island
    صحراء:desert مطبخ:kitchen متحف:museum ثلج:snow قطار:train حديقة:garden
    """.split()
)


def test_documents_whose_sentences_do_not_translate_each_other_are_refused():
    sources = [f"أين ال{noun}؟" for noun in NOUNS]
    targets = [f"Where is the {noun}?" for noun in NOUNS.values()]
    assert align_sentences(sources, targets, ("ar", "en")) == [(range(n, n + 1),) * 2 for n in range(len(NOUNS))]
    with pytest.raises(alsel_spacy.InputError, match="do not translate each other"):
        align_sentences(sources, targets[::-1], ("ar", "en"))
