"""Make one glossary of several, of which the later wins where they disagree."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import product

from .citation import variant_key
from .decisions import Decision, wording
from .rules import GlossaryRule, RuleCompiler, class_of
from .term_patterns import key_parts
from .word_classes import VERB


def _spelling(rule: GlossaryRule) -> str:
    """The same for "e-mail" and "email", and with or without what follows in brackets."""
    return variant_key(re.sub(r"(?<=.)\(.*\)$", "", rule.source))


def _is_about_the_same(earlier: GlossaryRule, later: GlossaryRule) -> bool:
    """Of two rules with one spelling or one key, which in English is a stem."""
    if earlier.pos and later.pos and class_of(earlier.pos) != class_of(later.pos):
        return False
    if earlier.entries and later.entries and earlier.key == later.key:
        return any(entry in later.entries for entry in earlier.entries)
    for ours, theirs in product(earlier.patterns, later.patterns):
        if len(ours.words) == len(theirs.words) and all(map(frozenset.intersection, ours.words, theirs.words)):
            return True
    return False


def _remainder(earlier: GlossaryRule, later: GlossaryRule) -> list[GlossaryRule]:
    """What still holds of a rule once a later glossary has decided on a source with its key."""
    if not _is_about_the_same(earlier, later):
        return [earlier]
    remainder = []
    if later.pos and not earlier.pos and not earlier.implied_class and " " not in earlier.key:
        other_pos = "NOUN" if class_of(later.pos) == VERB else "VERB"
        remainder.append(replace(earlier, pos=other_pos))
        earlier = replace(earlier, pos=later.pos)
    decided = set(map(wording, later.preferred + later.forbidden))
    forbidden = [text for text in earlier.forbidden if wording(text) not in decided]
    preferred = [] if later.preferred else [text for text in earlier.preferred if wording(text) not in decided]
    note = "" if later.note else earlier.note
    return [*remainder, replace(earlier, preferred=preferred, forbidden=forbidden, note=note)]


def _on_top(earlier_rules: list[GlossaryRule], later_rules: list[GlossaryRule]) -> list[Decision]:
    later_by_key = defaultdict(list)
    later_by_spelling = defaultdict(list)
    for rule in later_rules:
        later_by_key[key_parts(rule.key)].append(rule)
        later_by_spelling[_spelling(rule)].append(rule)
    rules = []
    for rule in earlier_rules:
        parts = [rule]
        for later in dict.fromkeys(later_by_key[key_parts(rule.key)] + later_by_spelling[_spelling(rule)]):
            parts = [rest for part in parts for rest in _remainder(part, later)]
        rules += parts
    return [decision for rule in (*rules, *later_rules) for decision in rule.decisions()]


def stacked(glossaries: Iterable[Iterable[Decision]], compiler: RuleCompiler) -> list[Decision]:
    decisions: list[Decision] = []
    for glossary in glossaries:
        decisions = _on_top(compiler.rules(decisions), compiler.rules(glossary)) if decisions else list(glossary)
    return decisions
