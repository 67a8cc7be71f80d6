"""A user's decisions about words and terms, which overrule whatever was learned."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import NamedTuple

from ..bitext.analysis import Analyser
from ..bitext.encoding import EncodedText, TokenType, key_function
from ..morphology.analyzer import analyze
from ..morphology.clitics import VERBAL
from ..text.spelling import fold, normalize
from ..text.words import split_words
from .lexicon import TERM, Entry, Translation

_HYPHENS = frozenset("-\u2010\u2011\u2013")


class Decision(NamedTuple):
    """Use `target` for `source`, or never use it. `pos`, if given, tells a noun from a verb spelt alike."""

    source: str
    target: str
    forbid: bool = False
    pos: str = ""


def bare_name(word: str) -> str:
    return "=" + fold(normalize(word).removeprefix("ال"))


def _names(kind: TokenType) -> set[str]:
    return {kind.key, bare_name(kind.text)}


def phrase_key(lang: str, text: str) -> str:
    return " ".join(key_function(lang)(word).removeprefix("ال") for word in text.split())


@dataclass
class Rule:
    """`words` has, for each token of the source, the names of which a token must have one."""

    source: str
    pos: str
    words: list[list[str]]
    preferred: list[str] = field(default_factory=list)
    forbidden: list[str] = field(default_factory=list)

    def fits(self, kind: TokenType) -> bool:
        """A function word must be spelt exactly as the source is: على is not علي."""
        return self.fits_pos(kind.pos) and (kind.content or normalize(kind.text) == normalize(self.source))

    def fits_pos(self, pos: str) -> bool:
        return self.pos in ("", TERM) or (self.pos in VERBAL) == (pos in VERBAL)


def compile_rules(decisions: Iterable[Decision], analyser: Analyser, lemmas: Collection[str]) -> list[Rule]:
    """`lemmas` are the lexicon's keys: a word out of context that is one of them is not analysed."""
    rules: dict[tuple[str, str], Rule] = {}
    for source, target, forbid, pos in decisions:
        key = key_function(analyser.lang)(source)
        if (key, pos) not in rules:
            kinds = analyser.encode([source]).sentence(0)
            words = [sorted(_names(kind)) for kind in kinds]
            if key in lemmas:
                words = [[key]]
            elif analyser.lang == "ar" and len(split_words(source)[0]) == 1:
                # One written word, whose first letter may only look like a clitic.
                trusted = len(kinds) == 1 or all(a.prefix.spelling for a in analyze(source))
                stems = [name for kind in kinds if trusted and kind.content for name in _names(kind)]
                words = [sorted({key, bare_name(source), *stems})]
            rules[key, pos] = Rule(source, pos, words)
        (rules[key, pos].forbidden if forbid else rules[key, pos].preferred).append(target)
    return [rule for rule in rules.values() if rule.words]


def _overlap(lower: Rule, upper: Rule) -> bool:
    """Whether two rules can match the same words."""
    if len(lower.words) != len(upper.words) or not (lower.fits_pos(upper.pos) or upper.pos in ("", TERM)):
        return False
    return all(set(ours) & set(theirs) for ours, theirs in zip(lower.words, upper.words, strict=True))


def _left_of(lower: Rule, upper: Rule, target_lang: str) -> list[Rule]:
    """What still holds of a rule once a later glossary has decided on the same source."""
    if not _overlap(lower, upper):
        return [lower]
    left = []
    if lower.pos in ("", TERM) and upper.pos not in ("", TERM):
        left.append(replace(lower, pos="NOUN" if upper.pos in VERBAL else "VERB"))
        lower = replace(lower, pos=upper.pos)
    decided = {phrase_key(target_lang, text) for text in upper.preferred + upper.forbidden}
    forbidden = [text for text in lower.forbidden if phrase_key(target_lang, text) not in decided]
    preferred = [text for text in lower.preferred if phrase_key(target_lang, text) not in decided]
    if upper.preferred:
        preferred = []
    if preferred or forbidden:
        left.append(replace(lower, preferred=preferred, forbidden=forbidden))
    return left


class Glossary:
    def __init__(self, rules: Sequence[Rule], target_lang: str) -> None:
        self.rules, self.lang = rules, target_lang
        self._by_first: dict[str, list[int]] = defaultdict(list)
        for n, rule in enumerate(rules):
            for name in rule.words[0]:
                self._by_first[name].append(n)

    def under(self, rules: Sequence[Rule]) -> "Glossary":
        """This glossary with a later one's rules on top, which win where the two disagree."""
        left = [[rule] for rule in self.rules]
        for upper in rules:
            for n in self._starting_with(upper.words[0]):
                left[n] = [part for lower in left[n] for part in _left_of(lower, upper, self.lang)]
        return Glossary([*chain.from_iterable(left), *rules], self.lang)

    def _starting_with(self, names: Iterable[str]) -> list[int]:
        return sorted({n for name in names for n in self._by_first.get(name, ())})

    def may_decide(self, key: str) -> bool:
        return key.partition(" ")[0] in self._by_first

    def matches(self, side: EncodedText, sentence: int) -> Iterator[tuple[int, int, Rule]]:
        """The start and end of each match among a sentence's tokens, with its rule."""
        if not self.rules:
            return
        kinds = side.sentence(sentence)
        spans = side.spans[side.starts[sentence] : side.starts[sentence + 1]].tolist()
        names = [_names(kind) for kind in kinds]

        def joins(n: int) -> bool:
            """Whether token `n` is a hyphen that touches a token on each side."""
            if not 0 < n < len(kinds) - 1 or kinds[n].text not in _HYPHENS:
                return False
            return spans[n - 1][1] == spans[n][0] and spans[n][1] == spans[n + 1][0]

        for start, first in enumerate(names):
            for n in self._starting_with(first):
                rule = self.rules[n]
                end = start + len(rule.words)
                if end > len(kinds) or not all(map(set.intersection, names[start:end], rule.words)):
                    continue
                if end - start == 1 and not rule.fits(kinds[start]):
                    continue
                # سارس-كوف-2 is another term than سارس-كوف.
                if any(map(joins, range(start, end))) and (joins(start - 1) or joins(end)):
                    continue
                yield start, end, rule

    def apply(self, rule: Rule, candidates: Sequence[tuple[str, float]]) -> list[tuple[str, float]]:
        """Candidates without the forbidden ones. Preferred ones replace them, and context chooses among several."""
        banned = {phrase_key(self.lang, text) for text in rule.forbidden}
        odds = {phrase_key(self.lang, text): p for text, p in reversed(candidates)}
        wanted = {
            text: odds.get(phrase_key(self.lang, text), 0) + 1e-6
            for text in rule.preferred
            if text not in rule.forbidden
        }
        if wanted:
            return sorted(((text, p / sum(wanted.values())) for text, p in wanted.items()), key=lambda pair: -pair[1])
        return [(text, p) for text, p in candidates if phrase_key(self.lang, text) not in banned]

    def overlay(self, entries: Sequence[Entry]) -> list[Entry]:
        """The lexicon as the decisions leave it. A word that the corpus lacks comes last, with no count."""
        unused, found = dict(enumerate(self.rules)), []
        for entry in entries:
            keys = entry.key.split()
            for n in self._by_first.get(keys[0], ()):
                rule = self.rules[n]
                if (
                    len(keys) == len(rule.words)
                    and all(map(list.__contains__, rule.words, keys))
                    and rule.fits_pos(entry.pos)
                ):
                    unused.pop(n, None)
                    entry = self._decided(entry, rule)
            found.append(entry)
        for rule in unused.values():
            key = " ".join(words[-1] for words in rule.words)
            found.append(
                self._decided(Entry(rule.source, rule.pos or TERM * (len(rule.words) > 1), 0, False, [], key), rule)
            )
        return [entry for entry in found if entry.translations]

    def _decided(self, entry: Entry, rule: Rule) -> Entry:
        learned = {phrase_key(self.lang, t.text): t for t in entry.translations}
        translations = [
            replace(learned.get(phrase_key(self.lang, text), Translation("", 0, 0)), text=text, probability=p)
            for text, p in self.apply(rule, [(t.text, t.probability) for t in entry.translations])
        ]
        return replace(entry, translations=translations, ambiguous=entry.ambiguous and len(translations) > 1)
