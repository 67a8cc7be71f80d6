"""English word lists: function words, and the older spellings that scripture translations use."""

import re
from collections.abc import Sequence

_BY_CLASS = {
    "determiners": """a all an another any both each either every neither no none other some such that the these
        this those""",
    "personal pronouns": """he her hers herself him himself his i it its itself me mine my myself one ones our
        ours ourselves she their theirs them themselves they us we you your yours yourself yourselves""",
    "old pronouns": "thee thine thou thy thyself ye",
    "question words": """how what whatever whatsoever when whenever where wherever which who whoever whom
        whomsoever whose whoso whosoever why""",
    "auxiliaries": """am are be been being can cannot could did do does had has have having is let may might
        must shall should was were will would""",
    "old auxiliaries": "art canst didst dost doth hast hath shalt wast wert wilt",
    "conjunctions": """although and as because but if lest nor or since so than then though till unless until
        whether while yet""",
    "prepositions": """about above after against among amongst at before below beside besides between by for
        from in into of on onto over through throughout to toward towards under unto upon with within without""",
    "particles": "away down forth not off out up",
    "pronominal adverbs": """here there thereafter thereby therefore therein thereof thereon therewith thus
        whereby wherein whereof wherewith""",
    "emphasis": "also even ever indeed just lo nay never now oh only still surely too verily very",
    "halves of contractions": """aren couldn didn doesn don hadn hasn haven isn ll re shouldn ve wasn weren won
        wouldn""",
}
FUNCTION_WORDS = frozenset(word for words in _BY_CLASS.values() for word in words.split())
# Function words to a grammarian, but as adverbs they are what another language's content word means: الآن, فقط.
MEANINGFUL_ADVERBS = frozenset("also here now only still there therefore very".split())
# A lemmatizer takes these for degrees of "late", "early" and "far", which do not translate them.
DEGREES_OF_THEIR_OWN = frozenset({"later", "latest", "earlier", "further"})
ACRONYMS_LIKE_PRONOUNS = frozenset({"WHO", "US", "IT"})

# Without its capital, each is another word.
NAMES_LIKE_WORDS = frozenset({"A", "August", "China", "March", "May", "Polish", "Turkey", "Windows"})
# In capitals, each is another word. Any other word may be in capitals for emphasis.
ACRONYMS_LIKE_WORDS = ACRONYMS_LIKE_PRONOUNS | frozenset("ACE AIDS ARM CAT ICE LED MAC PET PIN RAM SAD SAT VAT".split())
# Each means something else than its singular does.
PLURALS_OF_THEIR_OWN = frozenset(
    """arms assets contents credentials customs damages earnings funds glasses goods grounds manners means minutes
    premises proceedings proceeds quarters remains returns savings securities spectacles spirits works""".split()
)

_MODERN = dict(
    pair.split(">")
    for pair in """thou>you thee>you ye>you thy>your thine>your thyself>yourself unto>to hath>has hast>have
    hadst>had doth>does doeth>does dost>do doest>do didst>did wast>were wert>were shalt>shall wilt>will
    canst>can couldst>could wouldst>would shouldst>should mayst>may mayest>may saith>says spake>spoke
    shew>show shewed>showed shewn>shown begat>begot verily>truly lo>oh nay>no yea>yes whoso>whoever
    whosoever>whoever whatsoever>whatever aught>anything naught>nothing nought>nothing""".split()
)
_NOT_VERBS = re.compile(r"teeth|.*tieth|(.*b|s|h|japh|nazar|kenn|gwyn|shibbol|ashtor)eth")
_VERBS_IN_BETH = re.compile(r".*(scri|clim|distur|absor|rob|bri)beth")


def content_words(text: str) -> set[str]:
    """The lower-case words of `text` that carry meaning."""
    return {word for word in re.findall(r"[^\W\d_]{2,}", text.lower()) if word not in FUNCTION_WORDS}


def uninflected(word: str) -> str:
    """What a word's regular inflections have in common. Unlike a stem, it tells "medical" from "medication"."""
    word = word.lower()
    for ending in ("['’]s$", "(?<=..[^s])s$", "(?<=..)(ed|ing)$", "i?e$|[iy]$", "(?<=..[^s])s$", r"(?<=(.))\1$"):
        word = re.sub(ending, "", word)
    return word


def _is_archaic_verb(word: str) -> bool:
    if not word.endswith("eth") or len(word) <= 4:
        return False
    return bool(_VERBS_IN_BETH.match(word)) or not _NOT_VERBS.match(word)


def modernize(word: str) -> str:
    """Today's form of an archaic word, near enough for a tagger: hath as has, believeth as believes."""
    lower = word.lower()
    if lower in _MODERN:
        return _MODERN[lower]
    if _is_archaic_verb(lower):
        return word[: -len("eth")] + "es"
    return word


def is_acronym(word: str, before: Sequence[str] = (), after: Sequence[str] = ()) -> bool:
    """Whether what is spelt like a pronoun is a name: it has capitals, and an article or no shouting around it."""
    words = [other for other in (*before, *after) if other.isalpha()]
    is_shouted = bool(words) and all(map(str.isupper, words))
    has_article = "".join(before) in ("THE", "A")
    return word in ACRONYMS_LIKE_PRONOUNS and (has_article or not is_shouted)
