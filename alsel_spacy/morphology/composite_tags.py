"""Turn Buckwalter's tags into the thesis's composite tag, such as CONJ+PREP+NN+PRO."""

from functools import cache

_PROCLITIC_TAGS = {
    "CONJ": "CONJ",
    "PREP": "PREP",
    "INTERROG_PART": "QPART",
    "FUT": "FUT",
    "SUBJUNC": "COMP",
}
# By the first word of Buckwalter's tag. Any other stem is a particle.
_STEM_TAGS = {
    "NOUN": "NN",
    "ADJ": "NN",
    "ADV": "NN",
    "ABBREV": "NN",
    "VERB": "VV",
    "PREP": "PREP",
    "CONJ": "CONJ",
    "DEM": "DEMO",
    "REL": "RELPRO",
    "PRON": "PRO",
    "POSS": "PRO",
}


def _is_inflection(tag: str) -> bool:
    """Some stems are listed with their article, their ending or the prefix of the imperfect."""
    return tag == "DET" or "SUFF" in tag or tag.startswith("IV")


@cache
def composite_tag(prefix: tuple[str, ...], stem: tuple[str, ...], suffix: tuple[str, ...]) -> str:
    stem_tags = []
    for tag in stem:
        if not _is_inflection(tag):
            stem_tags.append(_STEM_TAGS.get(tag.split("_")[0], "PART"))

    proclitics = []
    for tag in prefix:
        if tag.endswith("PARTICLE"):  # the emphatic ل
            proclitics.append("COMP" if "VV" in stem_tags else "PREP")
        elif tag in _PROCLITIC_TAGS:
            proclitics.append(_PROCLITIC_TAGS[tag])

    pronouns = ["PRO" for tag in suffix if "PRON" in tag or "_DO:" in tag]
    return "+".join(proclitics + (stem_tags or ["PART"]) + pronouns)
