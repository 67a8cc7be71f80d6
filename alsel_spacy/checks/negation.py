"""The `negation` check: a translation must not lose a negation, or add one."""

from collections.abc import Iterable, Iterator
from itertools import product

from ..bitext.encoding import TokenType
from ..lexicon.linked_passages import LinkedPassages
from ..ml.caching import cached
from ..morphology.analyzer import analyze
from ..morphology.verbal_nouns import verb_of
from ..text.english import content_words
from ..text.negative_words import negated_base
from .finding import Finding
from .negators import Negation, Strength, negations_in, unbound_phrases
from .quoting import about_tokens

# A negator bears on so many content words after it.
_SCOPE = 3
# What answers it is within so many tokens of their translations.
_NEAR = 3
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
    return any(_is_meant(token.lemma.lower(), arabic) for token in pair.target.tokens if token.content)


def _as_translated(pair: LinkedPassages, negation: Negation) -> Negation:
    """A negated word may be one word in the other language: غير مباشر is "oblique", and "unknown" مجهول."""
    token = pair.source.tokens[negation.position]
    linked = [pair.target.tokens[j] for j in pair.linked(negation.position, negation.position + 1)]
    if base := negated_base(token.text):
        is_quality = token.pos == "ADJ" and not token.text.endswith("less")
        if _is_meant(token.text.lower(), pair.target.tokens):
            return negation._replace(strength=Strength.POSSIBLE)
        if is_quality or _is_meant(base, linked):
            return negation._replace(strength=Strength.STATED)
    elif negation.is_stated and token.lemma in _WORD_NEGATORS:
        is_the_verb = any(word.lemma == "change" for word in linked)
        if is_the_verb or not _is_translated_literally(pair, negation):
            return negation._replace(strength=Strength.CLEAR)
    elif token.text == "لم" and any(word.lemma == "why" for word in pair.target.tokens) and negation.position == 0:
        return negation._replace(strength=Strength.POSSIBLE)
    return negation


def _negations(pair: LinkedPassages) -> list[Negation]:
    """Of the source."""
    return [_as_translated(pair, negation) for negation in negations_in(pair.source.tokens)]


def _scope(pair: LinkedPassages, position: int) -> range:
    tokens = pair.source.tokens
    end = position + 1
    content = int(tokens[position].content)
    while end < len(tokens) and content < _SCOPE and tokens[end].text not in ",،;؛.:":
        content += tokens[end].content
        end += 1
    return range(position, end)


def _distance(pair: LinkedPassages, negation: Negation, other: Negation) -> int:
    scope = _scope(pair, negation.position)
    image = [j for i, j in pair.links if i in scope]
    return min((abs(other.position - j) for j in image), default=_NEAR)


def _gap(pair: LinkedPassages, stated: Negation, other: Negation, source: list[Negation]) -> int | None:
    """How far a negation is from one that may answer it. A negative word must be near, and translate nothing else."""
    distance = _distance(pair, stated, other)
    if other.strength is not Strength.POSSIBLE:
        return distance
    negated = _phrase(pair, stated)
    negative = {negation.position for negation in source}
    sources = [i for i, j in pair.links if j == other.position and i != stated.position]
    is_spent = any(i in negative or (i not in negated and pair.source.tokens[i].content) for i in sources)
    return None if is_spent or distance > _NEAR else distance + _NEAR


def _unanswered(pair: LinkedPassages) -> tuple[list[Negation], list[Negation]]:
    """The stated negations of each side that are left once the nearest of the two sides have been paired off."""
    flipped = pair.flipped()
    source = _negations(pair)
    target = _negations(flipped)
    couples = []
    for ours, theirs in product(source, target):
        gaps = [
            _gap(pair, ours, theirs, source) if ours.is_stated else None,
            _gap(flipped, theirs, ours, target) if theirs.is_stated else None,
        ]
        couples += [(gap, ours, theirs) for gap in gaps if gap is not None]
    for _, ours, theirs in sorted(couples):
        if ours in source and theirs in target:
            source.remove(ours)
            target.remove(theirs)
    return [each for each in source if each.is_stated], [each for each in target if each.is_stated]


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
    for position in unbound_phrases(pair.target.tokens, pair.source.plain.text):
        yield about_tokens(
            "negation", pair, flipped.counterpart(position, position + 1), range(position, position + 1), "a negation"
        )
