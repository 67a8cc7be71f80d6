"""What the rule tagger knows of Arabic: closed classes, clitics, endings and stem shapes.

Each entry is a list of regular expressions, parted by white space, over Buckwalter's letters as
`rules.simplify` leaves them: no sukun, one hamza (') for every seat, X for ش and Q for ذ.
`C` stands for any consonant, `V` for a short vowel, and `G` for a consonant or a shadda.
"""


def any_of(alternatives: str) -> str:
    return f"(?:{'|'.join(alternatives.split())})"


POSSESSORS = "h[ui] haA h[ui]maA h[ui]m[ui]? h[ui]n~a k[ai] kumaA kumu? kun~a naA"
OBJECTS = f"{POSSESSORS} niya? ni (?:kumuw|niy|ka)(?:hu|haA|hum)"

_CASE = "(?:V|[NK]|FA)"
_PLACES = "qabl baEd Eind bayn duwn taHt fawq xalf Hawl waraA'"
_NUMERALS = """v~?alaAv 'arbaE xams s~?it~ s~?abE v~?amaAn(?:iy)? t~?isE EaXa?r EiXr miA?' 'alf 'aw~al 'aAlaAf v~?aAliv
    r~?aAbiE xaAmis s~?aAdis v~?aAmin"""

# Closed-class words that take no pronoun. A tag with `-` lists readings, the commonest first.
CLOSED = {
    "CONJ": "vum~a 'awi? 'ami? lakin(?:i|~a)?",
    "PRO": f"""huwa hiya humaA hum[ui]? hun~a 'anaA naHnu 'ant[ai] 'antumaA 'antumu? 'antun~a
        'iy~aA{any_of(POSSESSORS + " ya")}""",
    "DEMO": "haQaA haQihi haQaAni haQayni haAtayni haAtaAni ha'ulaA'i (?:Qali|til|'uwla'i)k(?:[ai]|umu?|umaA|un~a)",
    "RELPRO": """mani? maAQaA Al~aQiy(?:na)? Al~atiy All?~a[Qt]a(?:A|y)ni All?~a(?:A|waA)['t]iy""",
    "RELPRO-PART": "maA",
    "CONJ+PART-CONJ+RELPRO": "[wf]amaA",
    "PREP": "min[ai]? fiy EalaY 'ilaY Eani? ladaY munQu",
    "PREP-PART": "Hat~aY",
    "PREP+RELPRO": "(?:mim|Eam)~(?:aA?|ani?) fiyma(?:A|ni?)? [bl]ima",
    "PREP+NN": "bismi",
    "PREP+PART": "kamaA",
    "PREP+PRO": f"(?:min|Ean|ladun)~(?:iy|aA) (?:Ealay|'ilay|laday|fiy)~a [bl]iya? maEiya? {any_of(_PLACES)}iy",
    "PART": """laA lami? lani? 'ini? 'ani? 'iQi? 'iQaA 'iQFA 'il~aA 'al~aA 'alaA qadi? hali? bali? lawi? lawlaA
        lam~aA 'am~aA 'im~aA (?:ka)?'[ia]n~amaA yaA sawfa kal~aA balaY naEam kay(?:laA)? kayfa Hayvu kul~amaA
        Al'aAna mataY 'ayna(?:maA)? 'an~aY kami? 'ay~aAna mahmaA ka'ay~in rub~?amaA""",
    "PART+PRO": "(?:ka)?'[ia]n~(?:iy|aA) laEal~iy",
    "CONJ+PRO": "lakin~(?:iy|aA)",
    "EXVV": "(?:niEm|bi's)a(?:t|maA)?",
    "AUX": "EasaY Easaytum kaAd(?:a|at|uwA) kidt~?[au] ['ytn]akaAd(?:[ua]|uwna) 'awXaka",
    "VV-AUX": """kaAn(?:a|ati?|uwA|aA|ataA) kun(?:t[aiu]|tumu?|tumaA|tun~a|~aA?)
        ['ytn]ak(?:uwn(?:[ua]|uwA|uwna|an~a|aA)|uni?)""",
    "VV": "laysa(?:ti?)? laysuwA last(?:[aiu]|umu?|un~a)",
    "DHUW": f"Q(?:uw|iy|aA) QaAt{_CASE} Qaw(?:aA|ay|iy|uw|aAtaA|aAtay) 'uwl(?:uw|iy|aAt{_CASE})",
    "DET": "'ay~(?:at)?uhaA?",
}
# Closed-class words that may take a pronoun.
CLOSED_HOSTS = {
    "PREP": f"{any_of(_PLACES)}V maEa ladun",
    "PART": "(?:ka)?'[ia]n~a laEal~a layta gayrV",
    "CONJ": "lakin~a",
    "DET": f"(?:kul~|baED|'ay~){_CASE}",
    "NUM": f"(?:Al)?{any_of(_NUMERALS)}(?:(?:a[pt])?{_CASE}|uwna|iyna) (?:Al)?Avn(?:at)?a[Ay](?:ni)?",
}
# The shapes that prepositions take only before a pronoun.
BOUND_PREPOSITIONS = "min Ean fiy Ealay 'ilay laday bi la"

_PERSONS = "t~?V t~?um(?:u|uw|aA)? t~?un~a naA na"
_THIRD_PERSONS = "a ati? aA ataA uwA?"
_MOODS = "u a i? uwna uwA? aAni aA iyna iy na [au]n~a"
_WEAK_MOODS = "iya? uwa? aY aA V uwna awna uwA awu?A aw iyna ayna [ia]yaA(?:ni)? [iau][yw]an~a [au]w?u?n~a"

_SOUND_IMPERFECT = """a(?:CCVC|CuwC|CiyC|CaAC|CVC~|taCaC~aC|taCaACaC|CGaCiC|CGaAC|CCaC~|C~aC~aC|CCaCiC~|taCaAC~)
    asta(?:CCiC|CiyC|CiC~) u(?:CC[ia]C|CiyC|CaAC|C[ia]C~|CaC~[ia]C|CaAC[ia]C|CaCC[ia]C|CaAC~|CGaCaC|staCCaC)"""
_SHORT_IMPERFECT = "a(?:C[ia]C|CuC|staCiC) uCiC"
_WEAK_IMPERFECT = "a(?:(?![wy])CC|r|k|taCaC~|taCaAC|CGaC|staCC) u(?:CC|r|CaC~|CaAC|CGaC|taCaC~)"

# (stems, endings). The last radical of a defective verb is part of its endings.
# A word of one of these shapes is more often a verb than a noun.
VERBS = [
    (
        """CaCVC CuCiC CaC~aC CuC~iC CaACaC CuwCiC 'aCCaC CuCCiC taCaC~aC tuCuC~iC taCaACaC ACGaCaC ACGuCiC
        AstaCCaC AstuCCiC AC~aC~aC AC~aACaC ACCaCCaC""",
        f"{_THIRD_PERSONS} {_PERSONS} ~aA",
    ),
    ("CaAC CiyC 'aCaAC 'uCiyC 'aCaC~ 'uCiC~ ACGaAC ACC[au]C~ AstaCaAC AstaCaC~ ACCaCaC~", _THIRD_PERSONS),
    ("C[ui]C 'aCaC 'uCiC AstaCaC ACtaC", _PERSONS),
    ("CaC CaC~ CaAC 'aCC taCaC~ taCaAC ACGaC AstaCC", f"aY aA at awu?A aw a[yw]{any_of(_PERSONS + ' aA')}"),
    ("CaC CuC 'uCC CuwC CuC~", f"iya iyati? uwA iy{any_of(_PERSONS)}"),
    (
        f"(?:sa)?[ytn]{any_of(_SOUND_IMPERFECT)} (?:sa)?ta(?:CaC~aC|CaACaC) 'u(?:CCiC|CiyC|CaC~iC) 'a(?:CuwC|CaAC)",
        _MOODS,
    ),
    (f"(?:sa)?[yt]{any_of(_WEAK_IMPERFECT)}", _WEAK_MOODS),
    (f"(?:sa)?[yt]{any_of(_SHORT_IMPERFECT)}", _MOODS),
    ("ACCVC ACGaCiC AstaCCiC 'aCCiC CaC~iC taCaC~aC 'CVC", "i? uwA? iy aA na"),
    ("CuwC CiyC CuC CaC CVC~ CaAC~ CaACiC 'aCiyC AstaCiyC ACC ACGaC 'aAC 'C", "uwA awA"),
]
# Shapes that more often belong to a noun, if one fits too.
DOUBTFUL_VERBS = [
    ("C[au]C~ CaAC~ CaCCaC", f"{_THIRD_PERSONS} {_PERSONS}"),
    ("CaC CaC~ CaAC 'aCC taCaC~ ACGaC AstaCC", "ati ataA uw"),
    (f"(?:sa)?'{any_of(_SOUND_IMPERFECT)} (?:sa)?['n]{any_of(_SHORT_IMPERFECT)} (?:sa)?'aACVC", _MOODS),
    (f"(?:sa)?['n]{any_of(_WEAK_IMPERFECT)}", _WEAK_MOODS),
    ("CuC CiC CaC CaACiC 'aCiC AstaCiC", "i?"),
    ("CuwC CiyC CuC CaC 'aCiyC AstaCiyC ACC ACGaC 'aAC", "uw iy aA"),
    ("ACC ACGaC 'aAC", "V"),
]

NOUN_STEMS = """CVCC CVC~ CVCVC CaAC CiyC CuwC CVC(?:aA|iy|uw|ay)C CaAC[ia]C CaACuwC CaC~aAC CuC~aAC Cay~iC
    CVCCaA[n'] CVCaCaA' 'aCCiCaA' 'aCCVC 'aCiC~ '[ai]CCaAC taCCiyC taCaC~uC taCaACuC ACGiCaAC AstiCCaAC
    CaCaACiy?C CVCC(?:aA|iy|uw)C m[ai]CC[ai]C maCaC~ muCV?C~?VC muCaACVC muCiyC muCVC~ muCGaCVC mustaCCVC
    mutaCaC~VC mustaCiyC ACC CiCCawC CVCCaACiyC CuCayCaAC CaAC~ CVCiy~ CaCuw~ 'aACaAC 'aCaC~
    'aCiC~aA' CaCaC~VC CuwCuC CaC~uwC CaACaAC ACCaC"""
NOUN_SUFFIXES = "at (?:ah)?aAt iy~ iy~at"
# Nouns that end in a long vowel show no case.
INVARIABLE_NOUNS = "CVCCa[YA] C(?:uw|iy)Ca[YA] CVCaACa[YA] C[ui]Ca[YA]"
# The five nouns mark case with a long vowel.
SHORT_NOUNS = "'ab 'ax ban yad 'abaw"
# The endings of a noun that stands alone, and of one that a pronoun or another noun follows.
FREE_ENDINGS = {"genitive": "iyna ayni a", "other": "uwna aAni"}
CONSTRUCT_ENDINGS = {"genitive": "i iy ay", "other": "u a uw"}
# The endings that show a noun to be indefinite.
TANWIN_ENDINGS = {"genitive": "K", "other": "N F[AY]?"}
FEMININE_ENDINGS = "apV ap[NKF]"
# "My", which hides the case.
FIRST_PERSON_POSSESSORS = "iya? [ai]y~a"
DEFINITE_NOUN = "Al(?:C.|A.|~)..+"
# Words whose end is more often a verb's own (قلنا, يهدي) than a pronoun.
FALSE_PRONOUNS = ".*CnaA (?:[wf]a)?[ytn]VC[^n]{1,2}iy"
# Readings that no preposition governs, each a tag and a word: after one, ما is a relative pronoun.
NEVER_GENITIVE = {("PART", "maA")}

# Proclitics, in the order in which they stand.
QUESTION = "'a"
CONJUNCTIONS = ("wa", "fa")
PARTICLES = ("bi", "ka", "li", "la", "l")
PREPOSITIONS = ("bi", "ka", "li")
ONLY_BEFORE_NOUNS = ("bi", "ka")
EMPHATIC = "la"
# The ل of a command, which loses its vowel after a conjunction.
JUSSIVE = "l"
# The article loses its alef after these.
BEFORE_BARE_ARTICLE = ("li", "la")
# Unlike ك, these are seldom a word's own first letter.
LIKELY_PARTICLES = ("bi", "li", "la", "l")
