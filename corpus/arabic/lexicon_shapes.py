"""What a vowelled word's pattern says of it. In the patterns, C is any consonant."""

import re


def _any_of(patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns.split()).replace("C", "[^aiuo~AYp]"))


_DIPTOTE_PLURALS = r"CaCAC(iy?C|~|iy~?) \|CiC >aCACiy?C CuCaCA' >aCoCiCA' >aCiC~A' CaCACA CaCACaY CaCoCaY"
_DIPTOTE_PLURAL = _any_of(_DIPTOTE_PLURALS)
_PLURAL = _any_of(
    _DIPTOTE_PLURALS
    + r" >aCoCAC \|CAC CuCuwC CiCAC CuC[uao]C CiCaC CuC~AC CuC~aC >aCoCuC >aCoCiCap >aCiC~ap \|CiCap"
    + r" C[iu]Co?CAn CaCACiCap CuCAp C[iu]CaY CaCaCap"
)
_PARTICIPLE = _any_of(r"CACi(C|y) \|CiC CAC~ maCoCuwC maC[iu][wy]C mu.*[aiA]C~? mu.*iyC? mu.*aY")
_ADJECTIVE = _any_of(r".*iy~ CaCiyC CaCoCAn CaCuwC CaCiC Cay~iC >aCoCaC")
_DECLINED_NAME = _any_of("CaCiyC CACiC CuCAC CiCAC CaC~AC CaCaC CaCoC maCoCuwC muCaC~aC CuCayoC")
_ELATIVE = _any_of(">aCoCa(C|Y) >aCaC~ >aCoCA")


def is_plural_shape(vowelled: str) -> bool:
    return bool(_PLURAL.fullmatch(vowelled))


def is_diptote_plural(vowelled: str) -> bool:
    return bool(_DIPTOTE_PLURAL.fullmatch(vowelled))


def is_participle(vowelled: str) -> bool:
    return bool(_PARTICIPLE.fullmatch(vowelled))


def is_declined_name(vowelled: str) -> bool:
    """Whether a name has the pattern of an Arab man's, which takes tanween."""
    return bool(_DECLINED_NAME.fullmatch(vowelled))


def is_elative(vowelled: str) -> bool:
    return bool(_ELATIVE.fullmatch(vowelled))


def is_adjective_shape(vowelled: str) -> bool:
    return is_participle(vowelled) or bool(_ADJECTIVE.fullmatch(vowelled))
