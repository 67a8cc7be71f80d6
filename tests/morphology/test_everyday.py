"""The shipped analyser on the kinds of word that everyday text has and treebanks lack. None of these is trained on."""

import pytest


def tokens_of(doc, word):
    start = doc.text.index(word)
    return doc.char_span(start, start + len(word), alignment_mode="expand")


def check_word(analyser, text, word, expected):
    """`expected` has each token as text/part of speech/lemma, where the last two may be left out."""
    wanted = [item.split("/") for item in expected.split()]
    found = [[token.text, token.pos_, token.lemma_] for token in tokens_of(analyser(text), word)]
    assert [row[0] for row in found] == [row[0] for row in wanted]
    assert [row[: len(own)] for row, own in zip(found, wanted, strict=True)] == wanted


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("أنا لا أعرف", "أنا", "أنا/PRON"),
        ("كم سعر هذا القميص؟", "كم", "كم/PRON/كم"),
        ("لم أفهم ما قلته", "أفهم", "أفهم/VERB/فهم"),
        ("هذه سيارتي وهذا اسمي", "سيارتي", "سيارت/NOUN/سيارة ي/PRON"),
        ("هذه سيارتي وهذا اسمي", "اسمي", "اسم/NOUN/اسم ي/PRON"),
        ("لسنا متأكدين", "لسنا", "لسنا/AUX/ليس"),
        ("أعد تشغيل الجهاز", "أعد", "أعد/VERB/أعاد"),
        ("أزل الغطاء برفق", "أزل", "أزل/VERB/أزال"),
        ("هذا كتابي وقد أعطيتكه أمس", "أعطيتكه", "أعطيتك/VERB/أعطى ه/PRON"),
        ("أنصفهن فبجهودهن نجحنا", "فبجهودهن", "ف/CCONJ ب/ADP جهود/NOUN/جهد هن/PRON"),
        ("إن تأخرت فسيكلمني", "فسيكلمني", "ف/CCONJ س/AUX يكلم/VERB/كلم ني/PRON"),
        ("والله لَأُعَلِّمَنَّكَ الدرس", "لَأُعَلِّمَنَّكَ", "لَ أُعَلِّمَنَّ/VERB/علم كَ/PRON"),
    ],
)
def test_first_and_second_persons(analyser, text, word, expected):
    check_word(analyser, text, word, expected)


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("هذه أرض لآبائنا", "لآبائنا", "ل آبائ/NOUN/أب نا"),
        ("نحترم أمهاتنا وآباءنا", "وآباءنا", "و آباء/NOUN/أب نا"),
        ("فآمنوا بالفكرة", "فآمنوا", "ف آمنوا/VERB/آمن"),
    ],
)
def test_clitics_do_not_bring_in_the_lemma_of_another_hamza(analyser, text, word, expected):
    check_word(analyser, text, word, expected)


def test_a_number_gets_no_article_in_its_lemma(analyser):
    assert [token.lemma_ for token in analyser("اشترى الكتاب بمئة وثلاثين دينارا")][3:6] == ["مئة", "و", "ثلاثون"]


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("شرب الولد الحليب", "شرب", "شرب/VERB/شرب"),
        ("فتح الرجل الباب", "فتح", "فتح/VERB/فتح"),
        ("درس أحمد الطب في القاهرة", "درس", "درس/VERB/درس"),
        ("فهم الطالب الدرس", "فهم", "فهم/VERB/فهم"),
        ("وَصَلَ القِطَارُ مُبَكِّرًا", "وَصَلَ", "وَصَلَ/VERB/وصل"),
        ("فَحَصَ الطَّبِيبُ المَرِيضَ", "فَحَصَ", "فَحَصَ/VERB/فحص"),
        ("أكل الطفل التفاحة", "التفاحة", "التفاحة/NOUN/تفاحة"),
        ("يسبب تلف سنخي منتشر", "تلف", "تلف"),
        ("أنا جائع", "جائع", "جائع/ADJ/جائع"),
    ],
)
def test_short_clauses(analyser, text, word, expected):
    check_word(analyser, text, word, expected)


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("ولد نجيب محفوظ في القاهرة", "نجيب محفوظ", "نجيب/PROPN/نجيب محفوظ/PROPN/محفوظ"),
        ("ولد نجيب محفوظ في القاهرة", "القاهرة", "القاهرة/PROPN/القاهرة"),
        ("لبنان", "لبنان", "لبنان/PROPN/لبنان"),
        ("تنافس أبل وسامسونغ على السوق", "وسامسونغ", "و سامسونغ/PROPN"),
        ("أرسل لي رسالة على واتساب أمس", "واتساب", "واتساب/PROPN"),
        ("التقى الوزير بلينكن نظيره المصري", "بلينكن", "بلينكن/PROPN"),
        ("نجحت الطالبة لمياء في الامتحان", "لمياء", "لمياء/PROPN"),
        ("قال الأستاذ بسام إن الدرس سهل", "بسام", "بسام/PROPN"),
        ("زرنا مدينة بعلبك في الصيف", "بعلبك", "بعلبك/PROPN"),
        ("قالت الطالبة لمى إنها بخير", "لمى", "لمى/PROPN"),
        ("إن شاء اﷲ نلتقي", "اﷲ", "اﷲ/PROPN/الله"),
    ],
)
def test_names(analyser, text, word, expected):
    check_word(analyser, text, word, expected)


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("أكلت العنب والتين في الصيف", "والتين", "و التين/NOUN/تين"),
        ("هذا وهم وليس حقيقة", "وهم", "وهم/NOUN/وهم"),
        ("وصلت اللقاحات الجديدة", "اللقاحات", "اللقاحات/NOUN/لقاح"),
        ("حذف الملفات القديمة", "الملفات", "الملفات/NOUN/ملف"),
        ("حضر الآباء الحفل", "الآباء", "الآباء/NOUN/أب"),
        ("يعاني من أمراض الكلى المزمنة", "الكلى", "الكلى/NOUN/كلية"),
        ("الأمانة العامة للجنة الوطنية", "للجنة", "ل لجنة/NOUN/لجنة"),
        ("قدم التقرير للجنة التحقيق", "للجنة", "ل لجنة/NOUN/لجنة"),
        ("هَٰذِهِ ٱلْحَيَوٰةُ قَصِيرَةٌ", "ٱلْحَيَوٰةُ", "ٱلْحَيَوٰةُ/NOUN/حياة"),
        ("نَظَرَ إِلَى ٱلسَّمَٰوَٰتِ", "ٱلسَّمَٰوَٰتِ", "ٱلسَّمَٰوَٰتِ/NOUN/سماء"),
    ],
)
def test_homographs_plurals_and_old_spellings(analyser, text, word, expected):
    check_word(analyser, text, word, expected)


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("ياأخي تعال إلى هنا", "ياأخي", "يا أخ/NOUN/أخ ي"),
        ("اغفر لنا ياالله", "ياالله", "يا الله/PROPN/الله"),
        ("لايمكن فتح الملف الآن", "لايمكن", "لا يمكن/VERB/أمكن"),
        ("لايوجد حل لهذه المشكلة", "لايوجد", "لا يوجد/VERB/وجد"),
        ("ولاتزال الأسعار مرتفعة", "ولاتزال", "و لا تزال/VERB/زال"),
        ("سافر مايقارب ألف شخص", "مايقارب", "ما يقارب/VERB/قارب"),
        ("أنا لاأعرف الجواب", "لاأعرف", "لا أعرف/VERB/عرف"),
        ("ارتفع السعر وبـ20 دينارا", "وبـ", "و/CCONJ بـ/ADP"),
        ("اتصل بالـ Wi-Fi الآن", "بالـ", "ب/ADP الـ"),
    ],
)
def test_particles_typed_with_no_space(analyser, text, word, expected):
    check_word(analyser, text, word, expected)


@pytest.mark.parametrize(
    ("text", "word", "features"),
    [
        ("أنا لا أعرف", "أنا", "Person=1"),
        ("لسنا متأكدين", "لسنا", "Person=1 Number=Plur"),
        ("يُمْنَعُ التدخين", "يُمْنَعُ", "Voice=Pass"),
        ("ساعدني وساعده", "ني", "Person=1"),
        ("ساعدني وساعده", "ه", "Person=3 Gender=Masc"),
    ],
)
def test_features(analyser, text, word, features):
    (token,) = tokens_of(analyser(text), word)
    assert set(features.split()) <= set(token.morph)


def test_the_norm_after_a_lam_has_the_article_only_where_the_word_has_it(analyser):
    assert analyser("الأمانة العامة للجنة الوطنية")[3].norm_ == "اللجنة"
    assert analyser("قدم التقرير للجنة التحقيق")[3].norm_ == "لجنة"


def test_a_number_has_one_lemma_in_every_case(analyser):
    assert analyser("خلال ثلاثين يوما")[1].lemma_ == analyser("حضر ثلاثون طالبا")[1].lemma_


@pytest.mark.parametrize(
    ("text", "word", "root"),
    [
        ("نشر البحث في مجلة", "البحث", "بحث"),
        ("زاد الاستثمار هذا العام", "الاستثمار", "ثمر"),
        ("كانت البداية صعبة", "البداية", "بدأ"),
        ("ارتفع الضغط فجأة", "الضغط", "ضغط"),
        ("فاز البطل بالسباق", "البطل", "بطل"),
        ("دخلت المتجر صباحا", "المتجر", "تجر"),
        ("وجدنا البديل المناسب", "البديل", "بدل"),
        ("الطعام لذيذ جدا", "جدا", "جدد"),
        ("بذل الطالب جهدا", "بذل", "بذل"),
        ("زادت الثروة كثيرا", "الثروة", "ثرو"),
        ("وقف على الجسر", "الجسر", "جسر"),
        ("سقط الثلج أمس", "الثلج", "ثلج"),
        ("ارتفع الإيجار هذا العام", "الإيجار", "أجر"),
    ],
)
def test_roots(analyser, text, word, root):
    assert [token._.root for token in tokens_of(analyser(text), word)] == [root]
