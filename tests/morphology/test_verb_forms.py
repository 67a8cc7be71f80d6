"""Forms that Buckwalter's tables do not list. The expected ones are those of any grammar's paradigms."""

import pytest

from alsel_spacy import normalize
from alsel_spacy.morphology.analyzer import allowed_by_diacritics, candidates
from alsel_spacy.morphology.lemma_candidates import features_of
from alsel_spacy.text.spelling import vowelled


def verbs(word, **features):
    """The lemmas of the verbs that have these features and agree with every mark of `word`."""
    agreeing = allowed_by_diacritics(word, candidates(normalize(word)))
    found = [a for a in agreeing if "VV" in a.tag and normalize(a.spelling) == normalize(word)]
    return {normalize(a.lemma) for a in found if features.items() <= features_of(a.frame.conjugation).items()}


def pairs(text):
    return [pair.split(":") for pair in text.split()]


IMPERATIVES = """
اُكْتُبْ:كتب اِجْلِسِي:جلس اِفْتَحَا:فتح عَلِّمُوا:علم سَاعِدْنَ:ساعد أَرْسِلْهُ:أرسل تَعَلَّمْ:تعلم اِنْطَلِقْ:انطلق
اِسْتَخْدِمْهَا:استخدم أَعِدْ:أعاد أَزِيلُوا:أزال ضَعْ:وضع قُلْ:قال قُولِي:قال خُذْ:أخذ اِشْتَرِ:اشترى اِشْتَرِيهِ:اشترى
اُدْعُ:دعا اِنْسَوْا:نسي اِنْسَيْ:نسي مُدَّ:مد آمِنُوا:آمن أَيْقِظْ:أيقظ أَكِّدْ:أكد اِئْتِ:أتى وَاقْرَئِي:قرأ تَعَالَيْ:تعالى
"""
PASSIVES = """
شُرِبَ:شرب عُلِّمَتْ:علم قُوبِلَ:قابل اُسْتُخْدِمُوا:استخدم بِيعَ:باع أُزِيلَتْ:أزال مُدَّ:مد اُحْتُلَّ:احتل رُمِيَ:رمى
دُعُوا:دعا قُرِئَ:قرأ أُوقِظَ:أيقظ يُمْنَعُ:منع يُبَاعُ:باع يُوعَدُونَ:وعد يُؤْخَذُ:أخذ يُدْعَوْنَ:دعا يُسْتَعَادُ:استعاد يُقَلْ:قال
"""


@pytest.mark.parametrize(("word", "lemma"), pairs(IMPERATIVES))
def test_imperatives(word, lemma):
    assert lemma in verbs(word, Mood="Imp")


@pytest.mark.parametrize(("word", "lemma"), pairs("قول:قال كتب:كتب اقل:قال ارمى:رمى أكتب:كتب اكتبون:كتب أعيد:أعاد"))
def test_false_imperatives(word, lemma):
    assert lemma not in verbs(word, Mood="Imp")


@pytest.mark.parametrize(("word", "lemma"), pairs(PASSIVES))
def test_passives(word, lemma):
    assert lemma in verbs(word, Voice="Pass")
    assert lemma not in verbs(word, Voice="Act", Aspect="Perf")


@pytest.mark.parametrize(
    ("word", "lemma"),
    pairs("لَسْنَا:ليس لَيْسُوا:ليس لَأُعَلِّمَنَّكَ:علم لَتَكْتُبُنَّ:كتب لَيَقُولَنَّ:قال أَعْطَيْتُكَهُ:أعطى أَسْتَطِعْ:استطاع فَلْيَكْتُبْ:كتب"),
)
def test_other_forms(word, lemma):
    assert lemma in verbs(word)


@pytest.mark.parametrize("word", ["يَتَمَنَّوْنَ", "تَنْسَيْنَ", "سَعَتا", "وَقِهِ"])
def test_the_vowels_where_a_weak_stem_meets_its_ending(word):
    assert vowelled(word) in {vowelled(a.vowelled) for a in candidates(normalize(word))}
