"""Arabic words that the rules for clitics and tags treat by name."""

from typing import NamedTuple

# Function words as they are spelt before a pronoun, and as they are spelt alone.
FREE_SPELLINGS = {
    "علي": "على",
    "عل": "على",
    "إلي": "إلى",
    "إل": "إلى",
    "الي": "الى",
    "لدي": "لدى",
    "لد": "لدى",
    "م": "من",
    "ع": "عن",
    "ف": "في",
}
# The prepositions that the dialects' lexicons name, as standard Arabic spells them before a pronoun.
BOUND_SPELLINGS = {"على": "علي", "إلى": "إلي"}

# A pronoun that lost its first letter to the word before it, as in عنا and إنا.
SHORTENED_PRONOUNS = {"ا": "نا"}

# What is left of الله after the preposition ل.
ALWAYS_DEFINITE_AFTER_LAM = frozenset({"له"})

# With a pronoun, these are prepositions: لديك is "you have" far more often than "for a rooster".
PREPOSITIONS_BEFORE_PRONOUN = ("لدي",)

# Nouns that the training data has only as a question: ألم is "pain" as well as "did not?".
NOUNS_LIKE_QUESTIONS = frozenset({"ألم"})

# The attached pronouns, longest first. "Me" and "my" differ, so they stand apart.
PRONOUNS = ("هما", "كما", "ها", "هم", "هن", "كم", "كن", "نا", "ه", "ك")
MY = "ي"
ME = "ني"
# Those that a dialect's pronoun may stand for.
DIALECT_PRONOUNS = frozenset({MY, ME, "ك", "ه", "ها", "نا", "كم", "هم"})


class Followers(NamedTuple):
    """What may be typed right after a particle: any stem with one of Buckwalter's tags, and some words."""

    stem_tags: tuple[str, ...]
    words: str = ""


RUN_ON_PARTICLES = {
    "لا": Followers(
        ("VERB_IMPERFECT",), "شيء أحد شك بأس داعي مانع مشكلة حاجة حول إله فرق علاقة زال زالت زلت زلنا زالوا"
    ),
    "ما": Followers(("VERB_IMPERFECT", "VERB_PERFECT"), "هو هي هذا هذه الذي رأيك بعد قبل بين عدا شاء"),
    "يا": Followers(("NOUN", "ADJ", "NOUN_PROP"), "الله أيها أيتها رب ربي أخي أبي أمي أبت ليت ليتني ترى"),
    "لم": Followers(("VERB_IMPERFECT",)),
    "لن": Followers(("VERB_IMPERFECT",)),
    "قد": Followers(("VERB_IMPERFECT",)),
}
# Words that may stand before a number, and are spelt as two clitics are.
WORDS_LIKE_PREFIXES = frozenset({"فك", "فل"})

# The word after one of these is a name.
TITLES = frozenset("السيد السيدة الآنسة الدكتور الدكتورة الأستاذ الأستاذة المهندس المهندسة البروفيسور".split())

# Their singulars mean something else.
ONLY_PLURAL = frozenset(
    """معدات بيانات مواصلات إعدادات مستلزمات معلومات اتصالات جمارك مدفوعات صادرات واردات طوارئ تعليمات مضاعفات فضلات
    مخاوف مزاعم مخابرات استخبارات مبيعات مشتريات""".split()
)
