"""A user's decisions about words and terms, which overrule whatever was learned.

A decision is compiled into a rule, which matches tokens by their names. A token has two names: its key, and its
`bare_name`, which serves when the lemmatizer is wrong.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, pairwise
from typing import NamedTuple

from ..bitext.analysis import Analyser
from ..bitext.encoding import EncodedText, TokenType, key_function
from ..morphology.analyzer import analyze
from ..morphology.clitics import VERBAL
from ..text.english import uninflected
from ..text.spelling import fold, normalize
from ..text.words import split_words
from .lexicon import TERM, Entry, Translation
from .prefixes import possible_stems

_ARTICLE = "ال"
_HYPHENS = frozenset("-\u2010\u2011\u2013")
# The weight of a preferred translation that the model does not propose.
_UNPROPOSED = 1e-6

# Translations with their probabilities, the best first.
Candidates = list[tuple[str, float]]


class Decision(NamedTuple):
    """Use `target` for `source`, or never use it. `pos`, if given, tells a noun from a verb spelt alike.

    A `note` is about the source's whole entry. With no target, it is all that the decision says.
    """

    source: str
    target: str
    forbid: bool = False
    pos: str = ""
    note: str = ""


def bare_name(word: str) -> str:
    """A word's spelling without its article, marked so that it cannot be mistaken for a key."""
    return "=" + fold(normalize(word).removeprefix(_ARTICLE))


def _names(token: TokenType) -> set[str]:
    return {token.key, bare_name(token.text)}


def phrase_key(lang: str, text: str) -> str:
    """What the spellings of one phrase have in common."""
    key_of = key_function(lang)
    return " ".join(key_of(word).removeprefix(_ARTICLE) for word in text.split())


@dataclass
class GlossaryRule:
    """All the decisions on one source. `words` has, for each of its tokens, the names that match there.

    An English word's key is a stem, which other words share. Its rule has its `uninflected` form too.
    """

    source: str
    pos: str
    words: list[list[str]]
    preferred: list[str] = field(default_factory=list)
    forbidden: list[str] = field(default_factory=list)
    uninflected: str = ""
    note: str = ""

    def _fits_word(self, *spellings: str) -> bool:
        return not self.uninflected or self.uninflected in map(uninflected, spellings)

    @property
    def takes_any_pos(self) -> bool:
        return self.pos in ("", TERM)

    def fits_pos(self, pos: str) -> bool:
        return self.takes_any_pos or (self.pos in VERBAL) == (pos in VERBAL)

    def fits_token(self, token: TokenType) -> bool:
        """A function word must be spelt exactly as the source is: على is not علي."""
        if not self.fits_pos(token.pos) or not self._fits_word(token.text, token.lemma):
            return False
        return token.content or normalize(token.text) == normalize(self.source)

    def fits_entry(self, entry: Entry) -> bool:
        keys = entry.key.split()
        if len(keys) != len(self.words) or not self.fits_pos(entry.pos) or not self._fits_word(entry.headword):
            return False
        return all(key in names for key, names in zip(keys, self.words, strict=True))

    def overlaps(self, other: "GlossaryRule") -> bool:
        """Whether the two rules can match the same words."""
        same_pos = other.takes_any_pos or self.fits_pos(other.pos)
        same_word = not other.uninflected or self._fits_word(other.source)
        if len(self.words) != len(other.words) or not same_pos or not same_word:
            return False
        return all(set(ours) & set(theirs) for ours, theirs in zip(self.words, other.words, strict=True))


class Match(NamedTuple):
    """A rule that matches the tokens from `start` to `end` of a sentence."""

    start: int
    end: int
    rule: GlossaryRule


def _source_names(source: str, analyser: Analyser, lemmas: Collection[str]) -> list[list[str]]:
    """The names that match each token of a decision's source."""
    key = key_function(analyser.lang)(source)
    if key in lemmas:
        return [[key]]
    tokens = analyser.encode([source]).sentence(0)
    written_words, _ = split_words(source)
    if analyser.lang != "ar" or len(written_words) != 1:
        return [sorted(_names(token)) for token in tokens]
    # One written word, whose first letter may only look like a clitic.
    names = {key, bare_name(source)}
    split_is_sure = len(tokens) == 1 or all(analysis.prefix.spelling for analysis in analyze(source))
    for token in tokens:
        if split_is_sure and token.content:
            names |= _names(token)
    return [sorted(names)]


def compile_rules(decisions: Iterable[Decision], analyser: Analyser, lemmas: Collection[str]) -> list[GlossaryRule]:
    """`lemmas` are the lexicon's keys: a word out of context that is one of them is not analysed."""
    key_of = key_function(analyser.lang)
    rules: dict[tuple[str, str, str], GlossaryRule] = {}
    for source, target, forbid, pos, note in decisions:
        word = uninflected(source) if analyser.lang == "en" else ""
        name = (key_of(source), word, pos)
        if name not in rules:
            words = _source_names(source, analyser, lemmas)
            # An irregular form, such as "children", matches by its lemma's key alone.
            is_stem = analyser.lang == "en" and len(words) == 1 and key_of(source) in words[0]
            rules[name] = GlossaryRule(source, pos, words, uninflected=word if is_stem else "")
        rules[name].note = note or rules[name].note
        if forbid:
            rules[name].forbidden.append(target)
        elif target:
            rules[name].preferred.append(target)
    return [rule for rule in rules.values() if rule.words]


def _remainder(earlier: GlossaryRule, later: GlossaryRule, target_lang: str) -> list[GlossaryRule]:
    """What still holds of a rule once a later glossary has decided on the same source."""
    if not earlier.overlaps(later):
        return [earlier]
    remainder = []
    if earlier.takes_any_pos and not later.takes_any_pos:
        other_pos = "NOUN" if later.pos in VERBAL else "VERB"
        remainder.append(replace(earlier, pos=other_pos))
        earlier = replace(earlier, pos=later.pos)
    decided = {phrase_key(target_lang, text) for text in later.preferred + later.forbidden}
    forbidden = [text for text in earlier.forbidden if phrase_key(target_lang, text) not in decided]
    preferred = [text for text in earlier.preferred if phrase_key(target_lang, text) not in decided]
    if later.preferred:
        preferred = []
    if preferred or forbidden:
        remainder.append(replace(earlier, preferred=preferred, forbidden=forbidden))
    return remainder


def _joining_hyphens(text: EncodedText, sentence: int) -> set[int]:
    """The positions in a sentence of the hyphens that touch a token on each side."""
    tokens = text.sentence(sentence)
    spans = text.spans[text.starts[sentence] : text.starts[sentence + 1]]
    hyphens = set()
    for n in range(1, len(tokens) - 1):
        if tokens[n].text in _HYPHENS:
            _, previous_end = spans[n - 1]
            start, end = spans[n]
            next_start, _ = spans[n + 1]
            if previous_end == start and end == next_start:
                hyphens.add(n)
    return hyphens


def _names_with_first_letter(text: EncodedText, sentence: int) -> Iterator[tuple[int, str]]:
    """Each name that had a letter cut from it as a clitic, with its `bare_name` if that was none: بريان for ريان."""
    tokens = text.sentence(sentence)
    spans = text.spans[text.starts[sentence] :]
    for n, (before, token) in enumerate(pairwise(tokens), 1):
        if token.pos == "PROPN" and len(before.text) == 1 and spans[n - 1, 1] == spans[n, 0]:
            yield n, bare_name(before.text + token.text)


def _cuts_a_compound(match: Match, hyphens: set[int]) -> bool:
    """Whether a hyphenated term is only a part of a longer one: سارس-كوف-2 is another term than سارس-كوف."""
    is_hyphenated = not hyphens.isdisjoint(range(match.start, match.end))
    goes_on = match.start - 1 in hyphens or match.end in hyphens
    return is_hyphenated and goes_on


class Glossary:
    """Rules, indexed by the names of their first word. `lang` is the language of their translations."""

    def __init__(self, rules: Sequence[GlossaryRule], target_lang: str) -> None:
        self.rules = rules
        self.lang = target_lang
        self._by_first_name: dict[str, list[int]] = defaultdict(list)
        for number, rule in enumerate(rules):
            for name in rule.words[0]:
                self._by_first_name[name].append(number)

    def under(self, later_rules: Sequence[GlossaryRule]) -> "Glossary":
        """This glossary with a later one's rules on top, which win where the two disagree."""
        remainders = [[rule] for rule in self.rules]
        for later in later_rules:
            for number in self._starting_with(later.words[0]):
                parts = [_remainder(earlier, later, self.lang) for earlier in remainders[number]]
                remainders[number] = list(chain.from_iterable(parts))
        return Glossary([*chain.from_iterable(remainders), *later_rules], self.lang)

    def _starting_with(self, names: Iterable[str]) -> list[int]:
        """The numbers of the rules whose first word has one of these names."""
        numbers: set[int] = set()
        for name in names:
            numbers.update(self._by_first_name.get(name, ()))
        return sorted(numbers)

    def may_decide(self, key: str) -> bool:
        """Whether some rule starts as the lexicon's entry with this key does."""
        first_word, _, _ = key.partition(" ")
        return first_word in self._by_first_name

    def _behind_a_prefix(self, token: TokenType) -> list[int]:
        """The numbers of the rules that start with this token less a prefix that was not cut from it."""
        names = []
        for stem in possible_stems(token.text):
            names += [fold(stem), bare_name(stem)]
        return self._starting_with(names) if names else []

    def _matches_at(
        self, start: int, numbers: Iterable[int], tokens: Sequence[TokenType], names: Sequence[set[str]]
    ) -> list[Match]:
        """The matches of those numbered rules, whose first word is known to be at `start`."""
        matches = []
        for number in numbers:
            rule = self.rules[number]
            end = start + len(rule.words)
            if end > len(tokens):
                continue
            if len(rule.words) == 1:
                fits = rule.fits_token(tokens[start])
            else:
                fits = all(map(set.intersection, names[start + 1 : end], rule.words[1:]))
            if fits:
                matches.append(Match(start, end, rule))
        return matches

    def matches(self, text: EncodedText, sentence: int) -> Iterator[Match]:
        """Every match in a sentence, from left to right. They may overlap."""
        if not self.rules:
            return
        tokens = text.sentence(sentence)
        names = [_names(token) for token in tokens]
        for n, whole in _names_with_first_letter(text, sentence):
            if whole in self._by_first_name:
                names[n] = {whole}
        hyphens = _joining_hyphens(text, sentence)
        for start, token in enumerate(tokens):
            matches = self._matches_at(start, self._starting_with(names[start]), tokens, names)
            if not matches:
                matches = self._matches_at(start, self._behind_a_prefix(token), tokens, names)
            for match in matches:
                if not _cuts_a_compound(match, hyphens):
                    yield match

    def apply(self, rule: GlossaryRule, candidates: Sequence[tuple[str, float]]) -> Candidates:
        """Candidates without the forbidden ones. Preferred ones replace them, and context chooses among several."""
        preferred = [text for text in rule.preferred if text not in rule.forbidden]
        if preferred:
            return self._ranked(preferred, candidates)
        forbidden = {phrase_key(self.lang, text) for text in rule.forbidden}
        allowed = []
        for text, probability in candidates:
            if phrase_key(self.lang, text) not in forbidden:
                allowed.append((text, probability))
        return allowed

    def _ranked(self, preferred: Sequence[str], candidates: Sequence[tuple[str, float]]) -> Candidates:
        """The preferred translations, with all the probability shared among them as the candidates suggest."""
        proposed: dict[str, float] = {}
        for text, probability in candidates:
            proposed.setdefault(phrase_key(self.lang, text), probability)
        weights = {text: proposed.get(phrase_key(self.lang, text), 0) + _UNPROPOSED for text in preferred}
        total = sum(weights.values())
        best_first = sorted(weights, key=lambda text: -weights[text])
        return [(text, weights[text] / total) for text in best_first]

    def rules_for(self, entry: Entry) -> list[GlossaryRule]:
        """The rules that decide on an entry of the lexicon, in whatever form their sources are written."""
        rules = [self.rules[number] for number in self._by_first_name.get(entry.key.split()[0], ())]
        return [rule for rule in rules if rule.fits_entry(entry)]

    def overlay(self, entries: Sequence[Entry]) -> list[Entry]:
        """The lexicon as the decisions leave it. A word that the corpus lacks comes last, with no count."""
        unused = dict(enumerate(self.rules))
        decided = []
        for entry in entries:
            first_word = entry.key.split()[0]
            for number in self._by_first_name.get(first_word, ()):
                if self.rules[number].fits_entry(entry):
                    unused.pop(number, None)
                    entry = self._decided(entry, self.rules[number])
            decided.append(entry)
        for rule in unused.values():
            decided.append(self._decided(_empty_entry(rule), rule))
        return [entry for entry in decided if entry.translations]

    def _decided(self, entry: Entry, rule: GlossaryRule) -> Entry:
        """The entry with the rule's translations, which keep the counts and examples of those that were learned."""
        learned = {phrase_key(self.lang, translation.text): translation for translation in entry.translations}
        candidates = [(translation.text, translation.probability) for translation in entry.translations]
        translations = []
        for text, probability in self.apply(rule, candidates):
            translation = learned.get(phrase_key(self.lang, text), Translation(text, count=0, probability=0))
            translations.append(replace(translation, text=text, probability=probability))
        ambiguous = entry.ambiguous and len(translations) > 1
        return replace(entry, translations=translations, ambiguous=ambiguous)


def _empty_entry(rule: GlossaryRule) -> Entry:
    """An entry for a source that the corpus lacks."""
    key = " ".join(names[-1] for names in rule.words)
    default_pos = TERM if len(rule.words) > 1 else ""
    return Entry(rule.source, rule.pos or default_pos, count=0, ambiguous=False, translations=[], key=key)
