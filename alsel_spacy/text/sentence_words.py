"""Abbreviations, and the other words that tell whether a stop ends a sentence. All are spelt as `normalize` gives."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Abbreviations are listed without their last stop. Single letters and forms such as U.S. or ص.ب. need no entry.

# Something always follows these, so they never end a sentence.
TITLES = _words("""mr mrs messrs mme dr drs prof rev fr hon gov sen sens pres det capt lt sgt cpl maj adm supt
    vs cf viz e.g i.e p.s n.b أد أ.د ق""")

# These are abbreviations before a number, as in Art. 5, and may be plain words elsewhere.
BEFORE_NUMBERS = _words("""no nos art arts fig figs sec secs ch chap para paras vol vols pp pt eq ref tab
    ext tel est ca op ver min max reg res doc mar sat sun wed ص ج ط ت""")

# Eras and units. After a number, their stop is usually the sentence's own: عام 1990 م.
AFTER_NUMBERS = _words("م ه ص س غ ل")

# These stand inside a sentence as well as at its end.
ABBREVIATIONS = _words("""inc ltd co corp bros llc plc pvt dept univ assn govt jr sr esq ms gen col rep st mt ft
    ave blvd rd approx al etc ibid ed eds resp incl esp misc spp hr hrs lb lbs oz tsp tbsp
    jan feb apr jun jul aug sep sept oct nov dec mon tue tues thu thur thurs fri""")

# Latin initials, as Arabic spells them: جورج دبليو. بوش. Those that are also common words are left out.
SPELT_INITIALS = _words("دبليو إتش جيه كيه إف إس آر إم إل")

# Arabic titles that take a proclitic, as in ود. سالم.
TITLES_AFTER_PROCLITICS = _words("د أد")
PROCLITICS = ("و", "ف", "ب", "ل", "ك", "وب", "ول", "فب", "فل")
# Where those same letters are a word.
PHRASES_LIKE_TITLES = frozenset(
    {"لا بد", "ولا بد", "فلا بد", "من بد", "منه بد", "منها بد", "كل ود", "بكل ود", "في ود", "بلا كد"}
)

# After one of these, a letter is a label and not an initial: vitamin C.
LABELLED = _words("""vitamin vitamins hepatitis influenza type group class grade plan option appendix annex
    section part table figure exhibit schedule letter
    فيتامين الفيتامين فيروس الفئة المجموعة الفقرة البند الملحق النوع الخطة حرف الحرف""")

# Words that are far more often the first of a sentence than the next after an abbreviation.
ENGLISH_OPENERS = _words("""a an the this that these those there here it he she we they you i his her its our
    their my your but and so yet however then now also thus therefore meanwhile if when while although
    because after before as in on at for what who why how where which is are was were do does did
    please some many most all both each no not one""")
# Each may follow و or ف.
ARABIC_OPENERS = _words("""ثم قد لقد كان كانت هذا هذه هناك هو هي إن إنه إنها لكن لكنه لكنها أما هل ماذا لماذا كيف
    لذلك لذا عندما بعدها قال قالت أضاف أضافت""")
# Prepositions, which open a sentence when they follow و or ف, and otherwise tend to carry one on.
ARABIC_PREPOSITIONS = _words("في على إلى من عن مع حتى عند بعد قبل خلال منذ")
# Other words that carry a sentence on.
ARABIC_CONTINUATIONS = _words("أو أم الذي التي حيث حسب حسبما بحسب وفقا قائلا قائلة بصوت بأعلى تقريبا")
# A preposition joined to the article.
ARABIC_CONTINUING_PREFIXES = ("بال", "لل")

# Verbs that name the speaker after a quotation: "Why?" Tom asked.
REPORTING_VERBS = _words("""said says asked asks replied answered cried shouted exclaimed whispered added
    قال قالت قالها قالتها سأل سألت سأله سألها سألني تساءل تساءلت أجاب أجابت صاح صاحت صرخ صرخت هتف هتفت
    همس همست أضاف أضافت""")
