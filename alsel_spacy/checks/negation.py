"""The `negation` check: a translation must not lose a negation, or add one."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..bitext.encoding import TokenType
from ..lexicon.linked_passages import LinkedPassages
from ..ml.caching import cached
from ..morphology.analyzer import analyze
from ..morphology.verbal_nouns import verb_of
from ..text.english import content_words
from ..text.negative_words import negated_base
from .finding import Finding
from .negators import Negation, Strength, negations_in, unbound_words
from .quoting import about_tokens

# A negator bears on so many content words after it.
_SCOPE = 3
# What answers it is within so many tokens of their translations.
_NEAR = 3
# A negation is paired with one of so many on either side of its own place among them.
_REACH = 20
_SHARED_START = 5
# These negate a word, and not a sentence.
_WORD_NEGATORS = ("غير", "عدم", "دون", "بدون", "بلا")


@cached
def _glosses(arabic: str) -> frozenset[str]:
    analyses = [*analyze(arabic), *analyze(verb_of(arabic))]
    return frozenset().union(*(content_words(analysis.gloss) for analysis in analyses))


def _are_akin(first: str, second: str) -> bool:
    needed = max(min(_SHARED_START, len(first)), len(first) - 4)
    return first[:needed] == second[:needed]


def _is_meant(english: str, arabic: Iterable[TokenType]) -> bool:
    glosses = set().union(*(_glosses(token.lemma) | _glosses(token.text) for token in arabic))
    return any(_are_akin(english, gloss) for gloss in glosses)


def _is_translated_literally(pair: LinkedPassages, negation: Negation) -> bool:
    """Whether the usual English for what an Arabic negator bears on is in the translation."""
    is_on_one_word = pair.source.tokens[negation.position].lemma == "غير"
    negated = _phrase(pair, negation) if is_on_one_word else _scope(pair, negation.position)
    negators_own = {j for i, j in pair.known if i == negation.position}
    if any(i in negated and j not in negators_own and pair.target.tokens[j].content for i, j in pair.known):
        return True
    arabic = [pair.source.tokens[position] for position in negated[1:]]
    if any(token.lemma == "قابل" for token in arabic):
        return any(token.text.endswith(("able", "ible")) for token in pair.target.tokens)
    return any(_is_meant(token.lemma.lower(), arabic) for token in pair.target.tokens if token.content)


def _as_translated(pair: LinkedPassages, negation: Negation) -> Negation:
    """A negated word may be one word in the other language: غير مباشر is "oblique", and "unknown" مجهول."""
    token = pair.source.tokens[negation.position]
    linked = [pair.target.tokens[j] for j in pair.linked(negation.position, negation.position + 1)]
    if base := negated_base(token.text):
        word = token.text.lower()
        is_quality = word.startswith("non") or (token.pos == "ADJ" and not word.endswith("less"))
        if _is_meant(word, pair.target.tokens):
            return negation._replace(strength=Strength.POSSIBLE)
        if is_quality or _is_meant(base, linked):
            return negation._replace(strength=Strength.STATED)
    elif negation.is_stated and token.lemma in _WORD_NEGATORS:
        is_the_verb = any(word.lemma == "change" for word in linked)
        if is_the_verb or not _is_translated_literally(pair, negation):
            return negation._replace(strength=Strength.CLEAR)
    elif negation.strength is Strength.CLEAR and token.text == "ما":
        is_what = any(word.lemma.startswith(("wh", "how", "as", "once")) for word in pair.target.tokens)
        return negation if is_what or negation.position else negation._replace(strength=Strength.STATED)
    elif token.text == "free" and pair.source.tokens[negation.position - 1].text == "-":
        is_gratis = _is_meant("free", pair.target.tokens)
        return negation if is_gratis else negation._replace(strength=Strength.STATED)
    elif token.text == "لم" and any(word.lemma == "why" for word in pair.target.tokens) and negation.position == 0:
        return negation._replace(strength=Strength.POSSIBLE)
    return negation


def _scope(pair: LinkedPassages, position: int) -> range:
    tokens = pair.source.tokens
    end = position + 1
    content = int(tokens[position].content)
    while end < len(tokens) and content < _SCOPE and tokens[end].text not in ",،;؛.:":
        content += tokens[end].content
        end += 1
    return range(position, end)


class _Side(NamedTuple):
    """The negations of the source of `pair`. `images` has the target's tokens that translate each one's scope."""

    pair: LinkedPassages
    negations: list[Negation]
    images: dict[Negation, list[int]]

    @classmethod
    def of(cls, pair: LinkedPassages) -> "_Side":
        found = negations_in(pair.source.tokens, pair.target.plain.text)
        negations = [_as_translated(pair, negation) for negation in found]
        images = {}
        for negation in negations:
            scope = _scope(pair, negation.position)
            images[negation] = [j for i, j in pair.links if i in scope]
        return cls(pair, negations, images)

    def _is_spent(self, other: Negation, stated: Negation) -> bool:
        """Whether a negative word of the target translates something else than what is negated."""
        negated = _phrase(self.pair, stated)
        negative = {negation.position for negation in self.negations}
        sources = [i for i, j in self.pair.links if j == other.position and i != stated.position]
        return any(i in negative or (i not in negated and self.pair.source.tokens[i].content) for i in sources)

    def gap(self, own: Negation, other: Negation) -> int | None:
        """How far a stated negation is from one of the target's that may answer it. A negative word must be near."""
        if not own.is_stated:
            return None
        distance = min((abs(other.position - j) for j in self.images[own]), default=_NEAR)
        if other.strength is not Strength.POSSIBLE:
            return distance
        return None if distance > _NEAR or self._is_spent(other, own) else distance + _NEAR


def _unanswered(pair: LinkedPassages) -> tuple[list[Negation], list[Negation]]:
    """The stated negations of each side that are left once the nearest of the two sides have been paired off."""
    source = _Side.of(pair)
    target = _Side.of(pair.flipped())
    couples = []
    for n, ours in enumerate(source.negations):
        place = n * len(target.negations) // len(source.negations)
        for theirs in target.negations[max(place - _REACH, 0) : place + _REACH]:
            gaps = [source.gap(ours, theirs), target.gap(theirs, ours)]
            couples += [(gap, ours, theirs) for gap in gaps if gap is not None]
    lost = set(source.negations)
    added = set(target.negations)
    for _, ours, theirs in sorted(couples):
        if ours in lost and theirs in added:
            lost.remove(ours)
            added.remove(theirs)
    return [each for each in sorted(lost) if each.is_stated], [each for each in sorted(added) if each.is_stated]


def _phrase(pair: LinkedPassages, negation: Negation) -> range:
    """The negator with the first word that it bears on."""
    if negated_base(pair.source.tokens[negation.position].text):
        return range(negation.position, negation.position + 1)
    scope = _scope(pair, negation.position)
    last = next((n for n in scope[1:] if pair.source.tokens[n].content), negation.position)
    is_contraction = pair.source.tokens[negation.position].text.lower() in ("n't", "n’t") and negation.position > 0
    return range(negation.position - is_contraction, last + 1)


def findings(pair: LinkedPassages) -> Iterator[Finding]:
    """Between Arabic and English."""
    flipped = pair.flipped()
    source, target = _unanswered(pair)
    for lost in source:
        phrase = _phrase(pair, lost)
        yield about_tokens("negation", pair, phrase, pair.counterpart(phrase.start, phrase.stop), "a negation")
    for added in target:
        phrase = _phrase(flipped, added)
        yield about_tokens("negation", pair, flipped.counterpart(phrase.start, phrase.stop), phrase, "no negation")
    for position in unbound_words(pair.target.tokens, pair.source.plain.text):
        word = range(position, position + 1)
        yield about_tokens("negation", pair, flipped.counterpart(word.start, word.stop), word, "a negation")
