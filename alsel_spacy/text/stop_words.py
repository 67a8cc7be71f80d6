"""Arabic stop words: spaCy's list without its content words, and with the clitics and function words that it lacks."""

from spacy.lang.ar.stop_words import STOP_WORDS as SPACY_STOP_WORDS

_CONTENT_WORDS = "ابن أبو وأبو آل يوم اليوم مساء قال قالت الحالي اول يلي بدلا بيد وثي"
_ADDED = {
    "proclitics": "و ف ب ك ل س أ ال",
    "pronoun suffixes": "ي ني نا ك كما كم كن ه ها هما هم هن",
    "pronouns": "إيا إياي إيانا إياك إياكم إياه إياها إياهم",
    "prepositions": "فوق خلف وراء خلال عبر تجاه لدن ضمن عدا رغم",
    "conjunctions": "عندما حينما بعدما طالما لأن كي إلا أيتها أية",
    "forms of كان": "كنت كنا كنتم كنتما كنتن كانا كانتا كانوا أكون نكون يكونا يكونوا يكونون يكن تكن أكن نكن",
}

_LISTED = (SPACY_STOP_WORDS - set(_CONTENT_WORDS.split())) | set(" ".join(_ADDED.values()).split())
_WITHOUT_HAMZA = {"ا" + word[1:] for word in _LISTED if word.startswith(("أ", "إ"))}
STOP_WORDS = frozenset(_LISTED | _WITHOUT_HAMZA)
