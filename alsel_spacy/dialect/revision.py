"""Let the segmenter's guess in context overrule the reading that a word gets on its own."""

from operator import attrgetter

from ..morphology.clitics import PROCLITICS, respelt_pieces
from ..morphology.special_words import ME, MY, PRONOUNS
from ..text.cuts import Cut, Known, rules_around
from ..text.spelling import fold, normalize
from .readings import Piece, Reader
from .segmentation import Guess, Segmentation

# A guess that is less probable changes nothing.
_LEAST_PROBABILITY = 0.7
# The letters of standard proclitics, in a dialect's use: the ب of a verb, and ف for في.
_DIALECT_USES = (("ب", "PART"), ("ف", "ADP"))
_STANDARD_PRONOUNS = (*PRONOUNS, MY, ME)


def _has_verb(reading: list[Piece]) -> bool:
    return any(piece.pos == "VERB" for piece in reading)


def is_listed(reader: Reader, reading: list[Piece]) -> bool:
    """Whether the dialect's lexicon has the word itself, and not only its clitics."""
    core = max(reading, key=lambda piece: len(piece.letters))
    letters = fold(core.letters)
    if letters in reader.particles:  # the next word has decided whether it is one
        return True
    if core.standard is None or core.pos == "VERB":
        return False
    return core.pos == "PART" or letters in reader.lax_words or letters in reader.hosts


def is_firm(guess: Guess, cut: Cut) -> bool:
    """The segmenter cannot judge a cut that it has no label for, such as one with a clitic of the user's."""
    return guess.probability >= _LEAST_PROBABILITY and cut.pieces in guess.considered


def has_only_standard_clitics(segmentation: Segmentation) -> bool:
    before, after = segmentation.split
    for letter, pos in zip(before, segmentation.pos, strict=False):
        if letter not in PROCLITICS or (letter, pos) in _DIALECT_USES:
            return False
    return all(letters in _STANDARD_PRONOUNS for letters in after)


def agrees(guess: Guess, reading: list[Piece], cut: Cut) -> bool:
    """`cut` is the one that `reading` gave."""
    if cut.pieces != guess.pieces:
        return False
    if all(piece.standard is None for piece in reading):
        return has_only_standard_clitics(guess.segmentation)
    return _has_verb(reading) == guess.segmentation.is_verb


def standard_cut(word: str, guess: Guess) -> Cut:
    respelt = respelt_pieces(word, guess.pieces, guess.segmentation.is_verb) if len(guess.pieces) > 1 else []
    known = tuple((i, Known(form)) for i, form in respelt)
    return Cut(guess.pieces, rules_around(guess.segmentation.stem, len(guess.pieces)), known)


def agreeing_reading(reader: Reader, word: str, guess: Guess) -> list[Piece]:
    """The best reading with the guess's pieces, which has a verb if the guess does. There may be none."""
    wanted = list(map(fold, guess.pieces))
    agreeing = []
    for reading in reader.readings(normalize(word)):
        letters = [fold(piece.letters) for piece in reading.pieces]
        if letters == wanted and _has_verb(reading.pieces) == guess.segmentation.is_verb:
            agreeing.append(reading)
    if not agreeing:
        return []
    best = max(agreeing, key=attrgetter("score"))
    return [piece._replace(letters=text) for piece, text in zip(best.pieces, guess.pieces, strict=True)]


def with_stem_pos(cut: Cut, segmentation: Segmentation) -> Cut:
    known = dict(cut.known)
    stem = segmentation.stem
    known[stem] = known.get(stem, Known())._replace(pos=segmentation.pos[stem])
    return cut._replace(known=tuple(known.items()))
