"""The regular inflections of a noun or a sound verb, from its dictionary form. All spellings are normalised."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

ARTICLE = "ال"

# Each ending as it is spelt at the end of a word, and before a pronoun.
_DUAL_ENDINGS = {"ان": "ا", "ين": "ي"}
_MASCULINE_PLURAL_ENDINGS = {"ون": "و", "ين": "ي"}
_FEMININE_PLURAL_ENDING = "ات"
_ACCUSATIVE_ENDING = "ا"

_PERFECT_ENDINGS = ("", "ت", "ا", "تا", "وا", "ن", "نا", "تما", "تم", "تن")
# The endings of the imperfect that go with each prefix of person.
_IMPERFECT_ENDINGS = {
    "ي": ("", "ان", "ا", "ون", "وا", "ن"),
    "ت": ("", "ين", "ي", "ان", "ا", "ون", "وا", "ن"),
    "أ": ("",),
    "ن": ("",),
}

# How the end of a word changes before a pronoun. The first that fits holds.
# A final alef stays in عصاه, and is ت in a loanword such as كاميرته.
_NOUN_ENDS_BEFORE_PRONOUN = {"ة": ("ت",), "ى": ("ا",), "ا": ("ا", "ت"), "اء": ("اء", "اؤ", "ائ")}
_VERB_ENDS_BEFORE_PRONOUN = {"وا": ("و",), "تم": ("تمو", "تم"), "ى": ("ا",)}
# How a noun's last letter changes before the ending of the dual, and before that of the feminine plural.
_ENDS_BEFORE_DUAL = {"ة": ("ت",), "ى": ("ي",), "ا": ("ت",)}
_ENDS_BEFORE_PLURAL = {"ة": ("",), "ى": ("ي",), "ا": ("",)}


class Inflection(NamedTuple):
    """`free` is its spelling alone, and `bound` its spellings before a pronoun, if it can take one."""

    free: str
    bound: tuple[str, ...] = ()
    is_imperfect: bool = False


def _with_end_changed(word: str, changes: Mapping[str, tuple[str, ...]]) -> tuple[str, ...]:
    for end, replacements in changes.items():
        if word.endswith(end):
            return tuple(word.removesuffix(end) + replacement for replacement in replacements)
    return (word,)


def _noun(word: str) -> Inflection:
    return Inflection(word, _with_end_changed(word, _NOUN_ENDS_BEFORE_PRONOUN))


def _with_endings(stem: str, endings: dict[str, str]) -> Iterator[Inflection]:
    for free, bound in endings.items():
        yield Inflection(stem + free, (stem + bound,))


def _singular_and_dual(word: str) -> Iterator[Inflection]:
    yield _noun(word)
    if word[-1] not in "ةاىء":
        yield Inflection(word + _ACCUSATIVE_ENDING)
    (stem,) = _with_end_changed(word, _ENDS_BEFORE_DUAL)
    yield from _with_endings(stem, _DUAL_ENDINGS)


def _sound_plurals(word: str) -> Iterator[Inflection]:
    (stem,) = _with_end_changed(word, _ENDS_BEFORE_PLURAL)
    yield _noun(stem + _FEMININE_PLURAL_ENDING)
    if stem == word:
        yield from _with_endings(word, _MASCULINE_PLURAL_ENDINGS)


def noun_inflections(word: str, plural: str, *, is_adjective: bool) -> Iterator[Inflection]:
    """With no article. A noun's own `plural` takes the place of the sound plurals."""
    yield from _singular_and_dual(word)
    if is_adjective and not word.endswith("ة"):
        yield from _singular_and_dual(word + "ة")
    if plural:
        yield _noun(plural)
        if plural[-1] not in "ةاىءت":
            yield Inflection(plural + _ACCUSATIVE_ENDING)
    if is_adjective or not plural:
        yield from _sound_plurals(word)


def _verb(word: str, *, is_imperfect: bool) -> Inflection:
    return Inflection(word, _with_end_changed(word, _VERB_ENDS_BEFORE_PRONOUN), is_imperfect)


def verb_inflections(perfect: str) -> Iterator[Inflection]:
    """From the form for "he did"."""
    for ending in _PERFECT_ENDINGS:
        yield _verb(perfect + ending, is_imperfect=False)
    # The imperfect drops the alef that starts a derived form: استفعل, يستفعل. In أرشف it is a radical.
    stems = [perfect.removeprefix("ا")]
    if perfect.startswith("أ") and len(perfect) > 3:
        stems.append(perfect.removeprefix("أ"))
    for stem in stems:
        for prefix, endings in _IMPERFECT_ENDINGS.items():
            for ending in endings:
                yield _verb(prefix + stem + ending, is_imperfect=True)
