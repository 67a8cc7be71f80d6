"""Compile a glossary's rows into rules, each tied to the text that it matches and to the entries that it decides."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from ..bitext.encoding import TokenType, key_function
from ..morphology.clitics import VERBAL
from ..text.spelling import normalize
from .decisions import Decision
from .lexicon import TERM, Entry, Head, Lexicon
from .matcher import Pattern
from .passages import Passage, PassageReader
from .term_patterns import (
    is_one_arabic_word,
    is_plural_of_its_own,
    key_parts,
    key_pattern,
    own_words,
    stem_words,
    written_patterns,
)
from .term_words import lemma_name, spelling_name
from .word_classes import NOMINAL, VERB, class_by_meaning


def class_of(pos: str) -> str:
    """Taggers confuse nouns, names and adjectives, so a rule tells only verbs from the rest."""
    if not pos:
        return ""
    return VERB if pos in VERBAL else NOMINAL


@dataclass(eq=False)
class GlossaryRule:
    """All of a glossary's rows with one source and part of speech. `key` is the same for the source's inflections."""

    source: str
    pos: str
    preferred: list[str] = field(default_factory=list)
    forbidden: list[str] = field(default_factory=list)
    note: str = ""
    key: str = ""
    patterns: list[Pattern] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    # With no part of speech, the one that its translations show.
    implied_class: str = ""

    @property
    def is_for_a_term(self) -> bool:
        """Whether it leaves alone the word that is spelt as its term is."""
        return self.pos == TERM and any(entry.pos == TERM for entry in self.entries)

    def fits(self, token: TokenType) -> bool:
        """Whether it applies to a word that is a form of its source. An English label is easily mistagged."""
        if self.pos:
            return self.is_for_a_term or class_of(self.pos) == class_of(token.pos)
        is_bare_english = token.content and token.text.isascii() and token.text.lower() == token.lemma.lower()
        return is_bare_english or self.implied_class in ("", class_of(token.pos))

    def decisions(self) -> list[Decision]:
        rows = [Decision(self.source, text, False, self.pos) for text in self.preferred]
        rows += [Decision(self.source, text, True, self.pos) for text in self.forbidden]
        if self.note:
            rows.append(Decision(self.source, "", False, self.pos, self.note))
        return rows


def _grouped(decisions: Iterable[Decision]) -> list[GlossaryRule]:
    rules: dict[tuple[str, str], GlossaryRule] = {}
    for source, target, forbid, pos, note in decisions:
        rule = rules.setdefault((source, pos), GlossaryRule(source, pos))
        texts = rule.forbidden if forbid else rule.preferred
        if target and target not in texts:
            texts.append(target)
        if note not in rule.note:
            rule.note = f"{rule.note}; {note}" if rule.note else note
    return list(rules.values())


def _fitting(heads: list[Head], rule: GlossaryRule) -> list[Head]:
    """Those with the rule's own part of speech, or else those that it cannot be told from."""
    exact = [head for head in heads if head.pos == rule.pos]
    wanted = class_of(rule.pos) or rule.implied_class
    return exact or [head for head in heads if " " in head.key or wanted in ("", class_of(head.pos))]


def _is_plural_noun(term: Passage) -> bool:
    tokens = [token for token in term.tokens if token.content]
    is_tagged_so = len(tokens) == 1 and tokens[0].pos == "NOUN" and "Plur" in tokens[0].grammar
    return is_tagged_so or is_plural_of_its_own(term.plain.text)


class RuleCompiler:
    def __init__(self, reader: PassageReader, lexicon: Lexicon) -> None:
        self.reader = reader
        self.lexicon = lexicon
        self._terms: dict[str, Passage] = {}

    @cached_property
    def _by_headword(self) -> dict[str, list[Head]]:
        heads = defaultdict(list)
        for head in self.lexicon.heads:
            heads[normalize(head.headword)].append(head)
        return heads

    @cached_property
    def _by_key(self) -> dict[tuple[str, ...], list[Head]]:
        heads = defaultdict(list)
        for head in self.lexicon.heads:
            heads[key_parts(head.key)].append(head)
        return heads

    def _key(self, term: Passage) -> str:
        words = stem_words(term) if is_one_arabic_word(term) else own_words(term)
        tokens = {word.position: word.token for word in words}.values()
        return " ".join(token.key for token in tokens) or key_function(self.reader.lang)(term.plain.text)

    def _is_spelt_as(self, head: Head, source: str) -> bool:
        """WHO has another entry than "who"."""
        acronym = self.reader.word_reader.acronym
        return acronym(head.headword) == acronym(source)

    def _listed_heads(self, rule: GlossaryRule) -> list[Head]:
        """The entries whose headword is the source."""
        alike = self._by_headword.get(normalize(rule.source), [])
        exact = [head for head in alike if head.headword == rule.source]
        return _fitting(exact, rule) or _fitting([head for head in alike if self._is_spelt_as(head, rule.source)], rule)

    def _inflected_heads(self, rule: GlossaryRule) -> list[Head]:
        """The entries that the source is a form of. An English key is a stem, which other words share."""
        heads = [head for head in self._by_key.get(key_parts(rule.key), []) if self._is_spelt_as(head, rule.source)]
        names, *more = rule.patterns[0].words
        if self.reader.lang == "en" and not more:
            heads = [head for head in heads if lemma_name(head.headword) in names]
        return _fitting(heads, rule)

    def _entry_patterns(self, rule: GlossaryRule, heads: list[Head]) -> Iterator[Pattern]:
        """What the lexicon counts under these entries."""
        for head in heads:
            if " " in head.key:
                yield key_pattern(head.key)
            elif self.reader.lang == "ar" and head.key.isalpha():
                yield Pattern((frozenset([head.key, f"={head.key}", spelling_name(rule.source)]),), rule.source)

    def _compile(self, rule: GlossaryRule) -> None:
        term = self._terms[rule.source]
        if not rule.pos:
            rule.implied_class = class_by_meaning(rule.source, rule.preferred + rule.forbidden)
        if not rule.pos and _is_plural_noun(term):
            rule.implied_class = NOMINAL
        heads = self._listed_heads(rule)
        rule.key = heads[0].key if heads else self._key(term)
        # A word out of context may be analysed wrongly, and its entry knows better.
        if not (heads and is_one_arabic_word(term) and rule.key.isalpha()):
            rule.patterns = list(written_patterns(term, is_verb=rule.pos in VERBAL))
        if not heads and rule.patterns and not is_plural_of_its_own(rule.source):
            heads = self._inflected_heads(rule)
        rule.patterns += self._entry_patterns(rule, heads)
        rule.entries = self.lexicon.numbered([head.number for head in heads])

    def rules(self, decisions: Iterable[Decision]) -> list[GlossaryRule]:
        rules = _grouped(decisions)
        new_sources = sorted({rule.source for rule in rules} - self._terms.keys())
        self._terms.update(zip(new_sources, self.reader.read(new_sources), strict=True))
        for rule in rules:
            self._compile(rule)
        return [rule for rule in rules if rule.patterns]
