"""How often `check` flags a professional's segments, and how many planted errors it finds."""

import random
import re
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

import typer
from spacy.language import Language

import alsel_spacy

from .tables import markdown

Pairs = Sequence[tuple[str, str]]
# Gives a translation with one error, or nothing if it has no place for one.
Planter = Callable[[str, random.Random], str | None]

_NUMBER = re.compile(r"\d+")
_NEGATION = re.compile(r"\b(?:[Nn]ot|[Nn]o|[Nn]ever) |n['’]t\b|(?:\b|(?<=\b[وف]))(?:لا|لم|لن|ليس|ليست|غير|عدم) ")


def change_a_number(text: str, chance: random.Random) -> str | None:
    numbers = list(_NUMBER.finditer(text))
    if not numbers:
        return None
    found = chance.choice(numbers)
    return f"{text[: found.start()]}{int(found[0]) + chance.randint(1, 9)}{text[found.end() :]}"


def drop_a_negation(text: str, chance: random.Random) -> str | None:
    negations = list(_NEGATION.finditer(text))
    if not negations:
        return None
    found = chance.choice(negations)
    return text[: found.start()] + text[found.end() :]


def planted(pairs: Pairs, plant: Planter) -> list[tuple[str, str]]:
    chance = random.Random(0)
    spoilt = [(source, plant(target, chance)) for source, target in pairs]
    return [(source, target) for source, target in spoilt if target]


def flagged(nlp: Language, pairs: Pairs) -> dict[str, set[str]]:
    """The reasons for each place that has any."""
    reasons: dict[str, set[str]] = {}
    for pair, finding in alsel_spacy.check(nlp, pairs):
        reasons.setdefault(pair.place, set()).add(finding.reason)
    return reasons


def _share_found(nlp: Language, pairs: Pairs, reason: str) -> str:
    found = sum(reason in reasons for reasons in flagged(nlp, pairs).values())
    return f"{found / len(pairs):.3f} of {len(pairs)}"


def _row(folder: Path, languages: tuple[str, str]) -> list[str]:
    train = alsel_spacy.read_pairs(folder / "train.ar", folder / "train.en", languages=languages)
    nlp = alsel_spacy.learn(train, source_lang=languages[0], target_lang=languages[1])
    test = [pair[:2] for pair in alsel_spacy.read_pairs(folder / "test.ar", folder / "test.en", languages=languages)]
    alarms = flagged(nlp, test)
    by_reason = Counter(reason for reasons in alarms.values() for reason in reasons)
    return [
        " to ".join(languages),
        f"{len(alarms) / len(test):.3f} of {len(test)}",
        ", ".join(f"{reason} {count}" for reason, count in by_reason.most_common()),
        _share_found(nlp, planted(test, change_a_number), "number"),
        _share_found(nlp, planted(test, drop_a_negation), "negation"),
    ]


def main(folder: Path) -> None:
    """FOLDER has train.ar, train.en, test.ar and test.en."""
    header = ["direction", "segments flagged", "by reason", "changed numbers found", "dropped negations found"]
    print(markdown(header, [_row(folder, ("ar", "en")), _row(folder, ("en", "ar"))]))


if __name__ == "__main__":
    typer.run(main)
