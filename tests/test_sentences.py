import pytest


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
