"""Sides that do not translate each other are refused, and true corpora are not, however small."""

import random

import pytest
from conftest import PAIRS, alsel, assert_refused, write

from alsel_spacy import InputError
from alsel_spacy.bitext.cleaning import clean_corpus


def book(seed, size=300, shortest=3, longest=25, vocabulary=2000):
    """Invented sentences with Zipf's frequencies, translated word for word."""
    chance = random.Random(seed)

    def words(letters):
        return ["".join(chance.choices(letters, k=chance.randint(2, 8))) for _ in range(vocabulary)]

    lexicon = list(zip(words("بتجدرسعفكلمن"), words("abdeiklmnost"), strict=True))
    weights = [1 / (rank + 1) for rank in range(vocabulary)]
    sentences = [chance.choices(lexicon, weights, k=chance.randint(shortest, longest)) for _ in range(size)]
    return [" ".join(a for a, _ in s) for s in sentences], [" ".join(b for _, b in s) for s in sentences]


SOURCES, TARGETS = book(0)
SHUFFLED = random.Random(0).sample(TARGETS, len(TARGETS))


@pytest.mark.parametrize(
    ("targets", "cause"),
    [
        (book(1)[1], "different texts"),
        (SHUFFLED, "shuffled"),
        (sorted(TARGETS), "sorted"),
        (["A title", *TARGETS], "1 line below"),
        (TARGETS[3:], "3 lines above"),
        (TARGETS[:30] + TARGETS[31:], "1 line above"),
    ],
)
def test_sides_that_do_not_translate_each_other_are_refused(targets, cause):
    with pytest.raises(InputError, match=cause):
        clean_corpus(zip(SOURCES, targets, strict=False))


REAL = {
    "tiny": (SOURCES[:5], TARGETS[:5]),
    "a word list": book(2, shortest=1, longest=1, vocabulary=20_000),
    "headwords with definitions": ([f"كلمة{n}" for n in range(300)], TARGETS),
    "lines of one length": book(3, size=1200, shortest=6, longest=6),
    "abridged": (SOURCES, [" ".join(text.split()[: 3 + n % 7]) for n, text in enumerate(TARGETS)]),
    "a third shuffled": (SOURCES, TARGETS[:200] + SHUFFLED[200:]),
    "a third shifted": (SOURCES, TARGETS[:200] + TARGETS[201:]),
}


@pytest.mark.parametrize("kind", REAL)
def test_a_real_corpus_is_not_refused(kind):
    pairs = list(zip(*REAL[kind], strict=False))
    assert set(clean_corpus(pairs)) == set(pairs)


def test_the_command_refuses_in_one_line_and_writes_nothing(tmp_path):
    arabic = write(tmp_path / "a.ar", "\n".join(SOURCES))
    english = write(tmp_path / "a.en", "\n".join(book(1)[1]))
    assert_refused(alsel("learn", arabic, english, "-o", tmp_path / "out", "--jobs", 1), "do not translate each other")
    assert not (tmp_path / "out").exists()


NEWS = [
    ("وصل الوزير إلى المطار.", "The minister arrived at the airport."),
    ("الماء في النهر بارد.", "The water in the river is cold."),
    ("اشترت أختي قميصا جديدا من السوق.", "My sister bought a new shirt at the market."),
    ("أغلقت الشرطة الجسر بعد الحادث.", "The police closed the bridge after the accident."),
    (
        "يزرع الفلاحون القمح في الشتاء ويحصدونه في الصيف.",
        "The farmers plant wheat in the winter and harvest it in the summer.",
    ),
    ("فحص الطبيب قلب المريض.", "The doctor examined the heart of the patient."),
    ("ارتفعت أسعار النفط هذا الأسبوع.", "The price of oil rose this week."),
    ("نام الكلب تحت الشجرة.", "The dog slept under the tree."),
    ("غرقت السفينة قرب الجزيرة بسبب عاصفة شديدة.", "The ship sank near the island because of a strong storm."),
    ("فاز الفريق بالمباراة الأخيرة.", "The team won the last match."),
    ("يفتح المتحف أبوابه للزوار كل صباح.", "The museum opens its doors to visitors every morning."),
    ("سقط الثلج على الجبال.", "Snow fell on the mountains."),
    ("رفضت المحكمة طلب المحامي.", "The court rejected the request of the lawyer."),
    ("تأخر القطار ساعة كاملة فغضب المسافرون.", "The train was a whole hour late, so the travellers were angry."),
    ("شرح المعلم الدرس للطلاب.", "The teacher explained the lesson to the students."),
    ("وقعت الدولتان اتفاق سلام بعد حرب طويلة.", "The two states signed a peace agreement after a long war."),
    ("نسيت مفتاح السيارة في المطبخ.", "I forgot the key of the car in the kitchen."),
    ("يحب الأطفال الحليب والعسل.", "The children love milk and honey."),
    ("اكتشف العلماء كوكبا بعيدا يشبه الأرض.", "Scientists have discovered a distant planet that resembles the earth."),
    ("دمر الحريق مصنعا للورق.", "The fire destroyed a paper factory."),
    ("نشر الشاعر قصيدة عن الصحراء.", "The poet published a poem about the desert."),
    ("تبني الشركة فندقا كبيرا على الشاطئ.", "The company is building a large hotel on the beach."),
    ("سرق اللص خاتما من ذهب.", "The thief stole a ring of gold."),
    ("تهاجر الطيور إلى الجنوب في الخريف.", "The birds migrate to the south in the autumn."),
]
ARABIC, ENGLISH = zip(*NEWS, strict=True)
UNRELATED = {
    "small": (ARABIC, [english for _, english in PAIRS]),
    "small and shuffled": (ARABIC, ENGLISH[::-1]),
    "small and sorted by length": (sorted(ARABIC, key=len), sorted(ENGLISH, key=len)),
    "sorted by length, with no dictionary": (sorted(SOURCES, key=len), sorted(book(1)[1], key=len)),
}


@pytest.mark.parametrize("step", [1, -1], ids=["forward", "swapped"])
@pytest.mark.parametrize("kind", UNRELATED)
def test_words_decide_where_lengths_say_nothing(kind, step):
    with pytest.raises(InputError, match="do not translate each other"):
        clean_corpus(zip(*UNRELATED[kind][::step], strict=False))


RELATED = {
    "the sample": PAIRS,
    "small": NEWS,
    "small and sorted by length": sorted(NEWS, key=lambda pair: len(pair[0])),
    "small, with a third shuffled": list(zip(ARABIC, ENGLISH[:16] + ENGLISH[:15:-1], strict=True)),
    "sorted by length, with no dictionary": sorted(zip(SOURCES, TARGETS, strict=True), key=lambda pair: len(pair[0])),
}


@pytest.mark.parametrize("step", [1, -1], ids=["forward", "swapped"])
@pytest.mark.parametrize("kind", RELATED)
def test_a_small_or_sorted_translation_is_not_refused(kind, step):
    pairs = [pair[::step] for pair in RELATED[kind]]
    assert set(clean_corpus(pairs)) == set(pairs)
