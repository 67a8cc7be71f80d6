"""`token._.pattern` and `token._.traditional`. The expected values are those of any grammar of صرف."""

import pickle
import unicodedata
from itertools import pairwise

import pytest
import spacy
from conftest import python
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin

import alsel_spacy

# A sentence, whose second word is meant; its pattern; and some of its classes.
VERBS = """
لقد كَتَبَ الولد الدرس|فَعَلَ|ماض, مبني للمعلوم, صحيح, سالم, ثلاثي مجرد
لقد شَرِبَ الولد الماء|فَعِلَ|سالم
لقد قال الرجل الحق|فَعَلَ|معتل, أجوف
لقد خاف الولد من الكلب|فَعِلَ|أجوف
سوف يصل القطار غدا|فَعَلَ|مضارع, مثال
لقد رمى الولد الكرة|فَعَلَ|ناقص
لقد مَدَّ الرجل يده|فَعَلَ|صحيح, مضعف
لقد سأل الطالب المعلم|فَعَلَ|مهموز
لقد طَوَى الرجل الورقة|فَعَلَ|لفيف مقرون
لقد وَقَى الله الناس|فَعَلَ|لفيف مفروق
لقد كُتِبَ الدرس أمس|فَعَلَ|مبني للمجهول
ثم اُكْتُبْ اسمك هنا|فَعَلَ|أمر
لقد عَلَّمَ المعلم الطلاب|فَعَّلَ|مزيد, Form II
لقد سافر الوزير أمس|فَاعَلَ|Form III
لقد أقام الرجل حفلا|أَفْعَلَ|أجوف, Form IV
لقد تعلمت البنت السباحة|تَفَعَّلَ|Form V
لقد تعاون الجيران أمس|تَفَاعَلَ|Form VI
لقد انكسر الزجاج أمس|اِنْفَعَلَ|Form VII
لقد اتصل الرجل بأخيه|اِفْتَعَلَ|مثال, Form VIII
لقد ازدهرت المدينة كثيرا|اِفْتَعَلَ|Form VIII
لقد اصطدمت السيارة بالجدار|اِفْتَعَلَ|Form VIII
لقد احمر وجه الولد|اِفْعَلَّ|Form IX
لقد استقال الوزير أمس|اِسْتَفْعَلَ|أجوف, Form X
لقد ترجم الكاتب الرواية|فَعْلَلَ|رباعي مجرد
لقد تدهورت صحة المريض|تَفَعْلَلَ|رباعي مزيد
لقد اطمأن قلب الأم|اِفْعَلَلَّ|رباعي مزيد
لقد كان الجو جميلا|فَعَلَ|كان وأخواتها
"""
NOUNS = """
هذه مكتبة كبيرة|مَفْعَلَة|مشتق, اسم مكان أو زمان, مفرد
هذا مطار كبير|مَفْعَل|اسم مكان أو زمان
هذا مستشفى كبير|مُسْتَفْعَل|اسم مكان أو زمان
هذا مفتاح الباب|مِفْعَال|اسم آلة
هذا ميزان دقيق|مِفْعَال|اسم آلة
جاء القاضي إلى المحكمة|فَاعِل|اسم فاعل
جاء البائع إلى السوق|فَاعِل|اسم فاعل
جاء المدير إلى المكتب|مُفْعِل|اسم فاعل
جاءت المعلمات إلى المدرسة|مُفَعِّلَة|اسم فاعل, جمع مؤنث سالم
جاء المهندسون إلى المصنع|مُفَعْلِل|اسم فاعل, جمع مذكر سالم
جاء الطالبان إلى المدرسة|فَاعِل|مثنى
الباب مفتوح الآن|مَفْعُول|اسم مفعول
البيت مبني من الحجر|مَفْعُول|اسم مفعول
هو أكبر من أخيه|أَفْعَل|اسم تفضيل
هو أشد من أخيه|أَفْعَل|اسم تفضيل
الوردة حمراء جدا|أَفْعَل|صفة مشبهة, مفرد
الرجل قوي جدا|فَعِيل|صفة مشبهة
الرجل كذاب جدا|فَعَّال|صيغة مبالغة
الرجل مصري الأصل|فِعْلِيّ|منسوب
الرجل برازيلي الأصل||منسوب
هذه بحيرة جميلة|فُعَيْلَة|مصغر
إن الحرية غالية|فُعْلِيَّة|مصدر صناعي
إن الكتابة صعبة|فِعَالَة|جامد, مصدر
إن الإقامة هنا مريحة|إِفْعَالَة|مصدر
إن التربية مهمة|تَفْعِلَة|مصدر
إن الإيمان قوة|إِفْعَال|مصدر
إن الانتهاء قريب|اِفْتِعَال|مصدر
إن النهاية قريبة|فِعَالَة|مصدر
إن الثقة مهمة|عِلَة|مصدر
إن المعرفة قوة|مَفْعِلَة|مصدر ميمي
هذا باب البيت|فَعَل|اسم جنس
هذه أقلام جديدة|فَعَل|جمع تكسير, جمع قلة
هذه بيوت جديدة|فَعْل|جمع تكسير, جمع كثرة
هذه مدارس جديدة|مَفْعَلَة|جمع تكسير, صيغة منتهى الجموع
سافر جورج إلى باريس||اسم علم
"""
# A sentence, one of its tokens, and the start of that token's path.
FUNCTION_WORDS = """
ذهب إلى البيت|إلى|حرف, حرف جر
جاء زيد ثم عمرو|ثم|حرف, حرف عطف
لم يذهب الولد|لم|حرف, حرف جزم
لن يذهب الولد|لن|حرف, حرف نصب
لا يذهبون إلى السوق|لا|حرف, حرف نفي
لا تذهبوا إلى السوق|لا|حرف, حرف جزم, حرف نهي
أريد أن أذهب|أن|حرف, حرف نصب
علمت أن الولد مريض|أن|حرف, إن وأخواتها
سيذهب الولد|س|حرف, حرف استقبال
هل جاء الولد؟|هل|حرف, حرف استفهام
يا ولد|يا|حرف, حرف نداء
أين الكتاب؟|أين|اسم, اسم استفهام
ما اسمك؟|ما|اسم, اسم استفهام
قرأت ما كتبت|ما|اسم, اسم موصول
هذا كتاب|هذا|اسم, اسم إشارة
الكتاب فوق الطاولة|فوق|اسم, ظرف, ظرف مكان
قرأت كتابها|ها|اسم, ضمير, ضمير متصل, غائب
ونحن هنا|نحن|اسم, ضمير, ضمير منفصل, متكلم
اشترى 25 كتابا|25|اسم, اسم عدد
استخدم Python اليوم|Python|كلمة أجنبية
نعم، جاء|،|علامة ترقيم
"""


def rows(table):
    return [line.split("|") for line in table.strip().splitlines()]


def names(token):
    return {name for each in token._.traditional for name in (each.arabic, each.english)}


def values(doc):
    return [(token._.pattern, token._.traditional) for token in doc]


@pytest.mark.parametrize(("text", "pattern", "classes"), rows(VERBS) + rows(NOUNS))
def test_content_words(analyser, text, pattern, classes):
    token = analyser(text)[1]
    assert token._.pattern == unicodedata.normalize("NFC", pattern)
    assert token._.traditional[0].arabic == ("فعل" if text in VERBS else "اسم")
    assert set(classes.split(", ")) <= names(token)


@pytest.mark.parametrize(("text", "word", "path"), rows(FUNCTION_WORDS))
def test_function_words(analyser, text, word, path):
    token = next(token for token in analyser(text) if token.text == word)
    expected = path.split(", ")
    assert [each.arabic for each in token._.traditional][: len(expected)] == expected


def test_indeclinable_words_have_no_pattern(analyser):
    assert {token._.pattern for token in analyser("كيف هذا هناك؟ سوف")} == {""}


def test_the_papers_levels_of_a_broken_plural(analyser):
    path = analyser("هذه أقلام")[1]._.traditional
    levels = {each.english: each.level for each in path}
    assert [levels[name] for name in ("Noun", "Plural", "Broken plural", "Plural of paucity")] == [1, 2, 3, 4]


def test_the_accusatives_alef_is_no_dual(analyser):
    assert "مفرد" in names(analyser("سافر وفقا للخطة")[1])


def test_a_word_that_no_lexicon_has_is_weighed_by_its_own_vowels(analyser):
    assert analyser("جاء المُتَبَرْقِشُ")[1]._.pattern == "مُتَفَعْلِل"


def test_typed_vowels_tell_participles_apart(analyser):
    assert "اسم فاعل" in names(analyser("جاء المُرْسِلُ")[1])
    assert "اسم مفعول" in names(analyser("جاء المُرْسَلُ")[1])


def test_words_that_keep_their_clitics():
    nlp = spacy.load("alsel_spacy", config={"nlp.tokenizer.split_clitics": False}, exclude=["parser", "diacritizer"])
    token = nlp("ذهبوا لمكتبتهم")[1]
    assert token._.pattern == "مَفْعَلَة"
    assert "اسم مكان أو زمان" in names(token)


def test_text_that_is_not_analysed_arabic_has_neither(analyser, english):
    assert set(values(english("The books"))) == {("", ())}
    assert set(values(analyser.make_doc("كتب الولد"))) == {("", ())}


def test_a_value_that_is_set_is_saved_and_a_new_run_replaces_it(analyser):
    doc = analyser("هذه مكتبة")
    before = values(doc)
    doc[1]._.pattern = "فَعْل"
    doc[1]._.traditional = doc[0]._.traditional
    saved = DocBin(docs=[doc], store_user_data=True).to_bytes()
    (copy,) = DocBin().from_bytes(saved).get_docs(analyser.vocab)
    assert values(copy)[1] == ("فَعْل", before[0][1])
    assert values(analyser(doc)) == before


def test_an_unpickled_lemmatizer_registers_both(analyser, tmp_path):
    path = tmp_path / "lemmatizer.pickle"
    path.write_bytes(pickle.dumps(analyser.get_pipe("lemmatizer")))
    code = f"""
import pathlib, pickle, spacy.tokens
pickle.loads(pathlib.Path({str(path)!r}).read_bytes())
assert spacy.tokens.Token.get_extension("pattern")[2] and spacy.tokens.Token.get_extension("traditional")[2]
"""
    assert python("-c", code).returncode == 0


STRONG = "بجحخرشعغفقكله"
SOUND_PATTERNS = ["فَاعِل", "مَفْعُول", "مِفْعَال", "تَفْعِيل", "اِسْتِفْعَال", "مُتَفَاعِل", "فُعَيْل", "مَفْعَلَة", "فِعَالِيّ"]


@given(st.lists(st.sampled_from(STRONG), min_size=3, max_size=3, unique=True), st.sampled_from(SOUND_PATTERNS))
def test_any_sound_root_in_a_pattern_gives_that_pattern(analyser, radicals, pattern):
    root = "".join(radicals)
    lemma = pattern.translate(str.maketrans("فعل", root))
    (token,) = Doc(analyser.vocab, [lemma], pos=["NOUN"], lemmas=[lemma])
    token._.root = root
    assert token._.pattern == unicodedata.normalize("NFC", pattern)


@settings(max_examples=60)
@given(st.text("ابتسعقلمنهويىةءأإآئؤَُِّْ  ؟a1\n", max_size=25))
def test_any_text_has_paths_down_a_tree_and_patterns_only_with_roots(analyser, text):
    for token in analyser(text):
        levels = [each.level for each in token._.traditional]
        assert levels.count(1) == (token.tag_ != "_SP")
        assert all(later <= earlier + 1 for earlier, later in pairwise([0, *levels]))
        assert token._.root or not token._.pattern
        assert set(alsel_spacy.normalize(token._.pattern)) <= set("فعلسألتمونيهاءإئةى")
