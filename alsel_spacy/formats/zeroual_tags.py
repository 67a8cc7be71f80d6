"""Zeroual's ten basic tags (his table 4.1), and universal parts of speech."""

# The first part of speech of each tag is the one that it is read as.
PARTS_OF_SPEECH = {
    "VERB": ("VERB", "AUX"),
    "NOUN": ("NOUN", "NUM", "DET"),
    "PN": ("PROPN",),
    "PRON": ("PRON",),
    "ADJ": ("ADJ",),
    "ADV": ("ADV",),
    "PRT": ("PART", "ADP", "CCONJ", "SCONJ", "AUX"),
    "Uh": ("INTJ",),
    "X": ("X", "SYM"),
    "SENT": ("PUNCT",),
    # An abbreviation, in his corpus of news.
    "ABR": ("X",),
}
# Where his table follows Arabic grammar and not the universal tags: بعد is an adverb, and سوف a particle.
_BY_CLASS = {"Adverb": "ADV", "Future particle": "PRT"}


def basic_tag(pos: str, classes: list[str]) -> str:
    """`classes` are the English names in the word's traditional path."""
    for name, tag in _BY_CLASS.items():
        if name in classes:
            return tag
    if pos == "DET" and "Noun" not in classes:
        return "PRT"  # an article, unlike كل and هذا
    return next((tag for tag, parts in PARTS_OF_SPEECH.items() if pos in parts), "X")
