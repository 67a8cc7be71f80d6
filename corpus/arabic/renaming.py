"""Put other names in a sentence, so that the recogniser learns from the context and does not only memorise."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator

from alsel_spacy import fold
from alsel_spacy.tagging.entity_labels import Entity

from .entity_conventions import DOUBTFUL, Text
from .gazetteer import camel_names, cities, own_lists, personal_names

# The words that an excerpt keeps on each side of a name.
_CONTEXT = 4
_PREFIXES = ("", "و", "ب", "ل", "وب", "ول")
# The lists that names are drawn from. Those named after a label are our own, and "met" ones are the corpora's.
_POOLS = {
    "LOC": ("LOC", "met LOC", "met LOC", "city", "town"),
    "ORG": ("ORG", "met ORG", "met ORG"),
    "given name": ("PER", "PER", "person", "camel-person"),
    "surname": ("surname", "PER", "person", "camel-person", "met surname", "met surname"),
}
# How often a person gets a whole name from the corpora, and not one that is put together.
_MET_PERSON_SHARE = 0.25
_LONGEST_PERSON = 3


def excerpts(text: Text) -> Iterator[Text]:
    """The stretches of a sentence that are near its names."""
    groups: list[list[Entity]] = []
    for entity in text.entities:
        if groups and entity.start - groups[-1][-1].end <= _CONTEXT:
            groups[-1].append(entity)
        else:
            groups.append([entity])
    for group in groups:
        first = max(group[0].start - _CONTEXT, 0)
        moved = [Entity(start - first, end - first, label) for start, end, label in group]
        yield Text(text.words[first : group[-1].end + _CONTEXT], moved)


def _joined(prefix: str, name: str) -> str:
    return prefix + name[1:] if prefix.endswith("ل") and name.startswith("ال") else prefix + name


class Renamer:
    def __init__(self, texts: Iterable[Text], chance: random.Random) -> None:
        self._chance = chance
        lists = defaultdict(set)
        for name, kind in (*own_lists(), *camel_names(), *cities(), *personal_names()):
            lists[kind].add(name)
        self._listed = {fold(name.split()[0]) for names in lists.values() for name in names if name.strip()}
        for words, entities in texts:
            for start, end, label in entities:
                if self._prefix(words[start]) == "":
                    lists[f"met {label}"].add(" ".join(words[start:end]))
                if label == "PER" and end - start > 1:
                    lists["met surname"].add(words[end - 1])
        self._lists = {kind: sorted(names) for kind, names in lists.items()}

    def _prefix(self, word: str) -> str | None:
        """The proclitics before a name, or None where they are in doubt."""
        letters = fold(word)
        if not letters.startswith(_PREFIXES[1:]):
            return ""
        for prefix in filter(letters.startswith, _PREFIXES):
            rest = letters[len(prefix) :]
            has_article = rest.startswith("ل" if prefix.endswith("ل") else "ال")
            if rest in self._listed or has_article:
                return prefix
        return None

    def _drawn(self, pool: str) -> str:
        return self._chance.choice(self._lists[self._chance.choice(_POOLS[pool])])

    def _name(self, label: str, length: int) -> str:
        if label != "PER":
            return self._drawn(label)
        if self._chance.random() < _MET_PERSON_SHARE:
            return self._chance.choice(self._lists["met PER"])
        if length == 1:
            return self._drawn(self._chance.choice(["given name", "surname"]))
        given_names = [self._drawn("given name") for _ in range(min(length, _LONGEST_PERSON) - 1)]
        return " ".join([*given_names, self._drawn("surname")])

    def renamed(self, text: Text) -> Text:
        words: list[str] = []
        entities = []
        done = 0
        for start, end, label in text.entities:
            words += text.words[done:start]
            name = text.words[start:end]
            prefix = self._prefix(name[0])
            if label != DOUBTFUL and prefix is not None:
                name = _joined(prefix, self._name(label, len(name))).split()
            entities.append(Entity(len(words), len(words) + len(name), label))
            words += name
            done = end
        return Text([*words, *text.words[done:]], entities)
