"""Each case is a text with | before every sentence but the first."""

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

ARABIC = {
    "a title behind a clitic": [
        "حضر الاجتماع ود. سالم معه.",
        "قدمت الشكر لد. سالم على جهده.",
        "اتصلت بد. هند وأ.د. ليلى أمس.",
        "سنسافر غدا لا بد. |جهز حقيبتك.",
        "استقبلنا بكل ود. |شكرناه كثيرا.",
    ],
    "eras and dotted abbreviations": [
        "بني المعبد سنة 300 ق.م. على يد الملك.",
        "بني المعبد سنة ٣٠٠ ق. م. على يد الملك.",
        "بني المعبد سنة 300 ق.م. |وقد هدم بعد قرن.",
        "ولد عام 1990م. في القاهرة.",
        "توفي سنة ٢٠٤ هـ. |ترك كتبا كثيرة.",
        "راسلنا على ص.ب. 123 في دبي.",
        "انظر ج. 2 ص. 15 من الكتاب.",
    ],
    "Latin abbreviations": ["تعاقدنا مع شركة Acme Inc. لتوريد الأجهزة.", "قابلت المدير وDr. Smith أمس."],
    "a letter as a label": ["الحليب غني بفيتامين د. |يحتاجه الأطفال."],
    "ellipses": [
        "كنت أريد أن... أعتذر لك.",
        "اشترى التفاح والموز و... من السوق.",
        "أنا… لا أعرف.",
        "ذكر التقرير أن الوضع (...) يزداد سوءا.",
        "قال إن الوضع [...] قد تغير.",
        "انتظرته طويلا...\n|جاء الصباح.",
    ],
    "lists": [
        "1. افتح التطبيق.\n|2. اختر اللغة.",
        "١. اغسل يديك.\n|٢. ضع الكمامة.",
        "3. يلتزم المستأجر بدفع الأجرة.",
        "الخطوات:\r\n|۱- افتح التطبيق\r\n|۲- اختر اللغة\r\n|شكرا لك.",
        "\u200f1. افتح التطبيق\n\u200f|2. اختر اللغة",
        "المقادير\n|• كوب طحين\n|• بيضتان",
        "أ) الاسم\n|ب) العنوان\n|(3) الهاتف",
        "1. افتح التطبيق. |2. اختر اللغة.",
        "الخطوات: |1. افتح التطبيق |2. اختر اللغة",
        "1. افتح التطبيق\n   من الشاشة الأولى\n|2. اختر اللغة",
        "عدد الحاضرين 25. |غاب ثلاثة.",
        "بلغ النمو\n3.5 في المئة.",
    ],
    "a quoted ? or !": [
        'قرأت كتاب "من أنا؟" في يومين.',
        "صرخ «توقف!» بأعلى صوته.",
        "عرض فيلم «وا إسلاماه!» في القاعة.",
        "وصل (أخيرا!) صديقي.",
        "«أين كنت؟» سألت الأم.",
        "سألته: «أين كنت؟» |قال: «في البيت.»",
        "صرخ «توقف!» |لكن السائق مضى.",
    ],
}
ENGLISH = {
    "abbreviations": [
        "See Art. 5 of the law.",
        "See Fig. 3 and No. 7 for details.",
        "She said no. |Seven people left.",
        "They study art. |Music is next.",
        "Capt. Cook met A. A. Milne on Jan. 5 at the U.S. Embassy.",
        "He works for Acme Inc. |They make anvils.",
    ],
    "letters": ["Take vitamin C. |It helps.", "Take vitamin C. |Doctors advise it.", "Ask John F. Kennedy."],
    "ellipses": ["I wanted to... apologise.", "He waited... |Nobody came.", "It says that [...] Egypt agreed."],
    "lists": [
        "1. Open the app.\n|2. Choose a language.",
        "You need:\n|- flour\n|- two eggs",
        "A. The name\n|B. The address",
        "a. the name\n|b. the address",
        "1. Go to page 2. |Read it.",
        "It was built in\n1990. |Then it fell.",
    ],
    "a quoted ? or !": ['"Why?" Tom asked.', 'He shouted "Stop!" |Nobody moved.', 'I read "Who Am I?" in a day.'],
    "no capitals": ["are you coming? |we leave at noon.", "Yahoo! is a company."],
}


def cases(by_kind):
    return [pytest.param(case, id=f"{kind} {n}") for kind, texts in by_kind.items() for n, case in enumerate(texts)]


def marked(nlp, text):
    return "|".join(sentence.text_with_ws for sentence in nlp(text).sents)


def with_sentencizer(lang, tokenizer):
    nlp = spacy.blank(lang, config={"nlp": {"tokenizer": {"@tokenizers": tokenizer}}})
    nlp.add_pipe("alsel_sentencizer")
    return nlp


WHOLE_WORDS = with_sentencizer("ar", "alsel.Tokenizer.v1")


@pytest.mark.parametrize("case", cases(ARABIC))
def test_arabic(analyser, case):
    assert marked(analyser, case.replace("|", "")) == case


@pytest.mark.parametrize("case", cases(ENGLISH))
def test_english(english, case):
    assert marked(english, case.replace("|", "")) == case


@pytest.mark.parametrize("case", cases(ARABIC) + cases(ENGLISH))
def test_the_words_that_documents_are_aligned_by_give_the_same_sentences(case):
    assert marked(WHOLE_WORDS, case.replace("|", "")) == case


@given(st.text('دقمو aA1٢.…؟!"«»()-•:\n\u200f\u064e'))
def test_no_text_is_lost_and_no_sentence_is_only_space(text):
    sentences = marked(WHOLE_WORDS, text).split("|")
    assert "".join(sentences) == text
    assert all(sentence.strip() for sentence in sentences) or not text.strip()


def test_the_pronoun_i_is_no_initial(english):
    assert [sentence.text for sentence in english("So did I. Tom left.").sents] == ["So did I.", "Tom left."]
