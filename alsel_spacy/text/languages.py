"""Language codes and names, as files have them."""

import re

from .spelling import fold

_NAMES = {
    "ar": "ara arb arabic arabe عربي العربيه عربيه العربي",
    "en": "eng english anglais انجليزي الانجليزيه انجليزيه الانكليزيه",
    "fr": "fra fre french français الفرنسيه",
    "de": "deu ger german deutsch الالمانيه",
    "es": "spa spanish español الاسبانيه",
}
_CODES = {name: code for code, names in _NAMES.items() for name in names.split()}


def language_code(name: str) -> str:
    """`ar` for ar-SA, AR_eg, arb_Arab, "Arabic (Egypt)" or العربية."""
    first = re.split(r"[-_\s(@]", fold(name).strip())[0]
    return _CODES.get(first, first)
