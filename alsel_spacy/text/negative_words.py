"""Words that are negative in themselves, with no negator."""

import re

from .spelling import fold

# English lemmas, then Arabic ones. A negation on the other side may translate each, or be translated by it.
_NEGATIVE_IN_SENSE = """
lack absence absent fail failure avoid prevent stop cease refrain refuse deny decline reject miss missing lose loss
free except exclude instead rather rarely rare seldom little few ignore disregard omit
skip doubt wrong false bad poor negative zero off out beyond regardless despite other otherwise else prohibit forbid
ban against empty blank difficult lest shortage keep foreign alone forget hate afraid naked deaf blind late
غياب غاب غائب نقص افتقر افتقار افتقد فقدان فقد مفقود فشل أخفق تعذر متعذر عجز عاجز استحال مستحيل استحالة تجنب
تفادى تفادي منع ممنوع امتنع امتناع توقف كف رفض نفى نفي أنكر إنكار انعدم انعدام عديم منعدم معدوم خلا خال خالي خلو
عدا باستثناء استثناء استثنى استبعد مستبعد بدل عوض بالكاد كاد نادر قلما قليل قلة جهل مجهول تجاهل أهمل
خطأ خاطئ سيء سيئ سوء سلبي صفر خارج حظر محظور فارغ صعب إياك حذار بعيد غامض عطل معطل قصور مخالف انتهاء
لولا نفد كره غض حجب
"""
# What in-, im-, il-, ir-, a-, ab-, dis- and mis- negate. Before other words they do not: "include", "discuss".
_NEGATED_BASES = """
ability accura activ adequa adverten animate appropriate articulate attentive authentic capab coheren compatib competen
complet conclusiv consisten convenien correct decen decisiv definit dependen direct discreet effectiv effectual efficien
eligib equal equit exact expensiv experienc fertil finit formal frequen human justice offensiv opportun organic secur
sensitiv significan sincer solub solven stability sufficien toleran valid visib voluntar balanc material matur mobil
moral mortal partial patien perfect personal plausib polite possib practical precis probab proper pure legal legib
legitima litera logical rational regular relevan responsib reversib symptomatic symmetr synchron typical political
febrile normal agree honest satisf similar like comfort order allow approv advantag respect trust loyal obe believ
"""
_NEGATIVE_LEMMAS = frozenset(map(fold, _NEGATIVE_IN_SENSE.split()))
_AFFIXED = re.compile(
    rf"""
    (?:un(?!der|i[^mn]|til|cle|less|animous)|non(?!e|sense)-?) (?P<any>.{{3,}})
    | (?:i[nmlr]|ab?|[dm]is) (?P<listed>(?:{"|".join(_NEGATED_BASES.split())}).* )
    | i[nmlr] (?P<able>(?!ter|flamm|jec|habit|sur|stall|herit|rit|press|port).{{2,}}[ai]bl[ey])
    | (?P<lacking>(?!regard|neverthe|nonethe|count|wire|doubt).{{3,}}) less
    """,
    re.VERBOSE,
)
# These undo, and do not negate.
_UNDOING = re.compile(
    """un(install|fold|lock|do|pack|load|veil|cover|plug|zip|check|select|hide|group|subscrib|leash|wrap|tie|dress|earth
    |ravel|mute|pin|block|screw|roll|link|follow|mount|tick)(e?s?|[a-z]?ing|ation)""",
    re.VERBOSE,
)
_NOT_NEGATIVE = frozenset("alike inpatient inpatients incredible incredibly inevitable inevitably invaluable".split())


def is_negative_in_sense(lemma: str) -> bool:
    is_arabic_compound = lemma.startswith("لا") and lemma.endswith(("ي", "ية", "اة"))  # لاسلكي
    return fold(lemma) in _NEGATIVE_LEMMAS or bool(_UNDOING.fullmatch(lemma.lower())) or is_arabic_compound


def negated_base(word: str) -> str:
    """The English word that this one negates with an affix, or nothing."""
    found = _AFFIXED.fullmatch(word.lower())
    if not found or word.lower() in _NOT_NEGATIVE or _UNDOING.fullmatch(word.lower()):
        return ""
    return found["any"] or found["listed"] or found["able"] or found["lacking"]
