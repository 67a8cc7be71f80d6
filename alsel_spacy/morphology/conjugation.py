"""What the lexicon's tags say of a verb's inflection, in Universal Dependencies' features."""

import re
from sys import intern

# Buckwalter's and the Quranic Arabic Corpus's letters for the features of agreement.
_AGREEMENT = {
    "1": ("Person", "1"),
    "2": ("Person", "2"),
    "3": ("Person", "3"),
    "M": ("Gender", "Masc"),
    "F": ("Gender", "Fem"),
    "S": ("Number", "Sing"),
    "D": ("Number", "Dual"),
    "P": ("Number", "Plur"),
}
_SUBJECT = re.compile(r"(?:IV|[PC]VSUFF_SUBJ:)([123][MF]?[SDP])")


def agreement(code: str) -> dict[str, str]:
    """The features of a code such as 3FS."""
    return dict(_AGREEMENT[letter] for letter in code.upper())


def conjugation_of(tags: tuple[str, ...], category: str) -> str:
    """All but the mood of an imperfect, which its ending shows."""
    features = {"Voice": "Pass" if "Pass" in category else "Act"}
    if "VERB_IMPERATIVE" in tags:
        features["Mood"] = "Imp"
    else:
        features["Aspect"] = "Imp" if "VERB_IMPERFECT" in tags else "Perf"
    for tag in tags:
        if subject := _SUBJECT.fullmatch(tag):
            features |= agreement(subject[1])
    return intern("|".join([f"{name}={value}" for name, value in features.items()]))
