"""From posteriors to the links that users see."""

import re
from bisect import bisect
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import compress

import numpy

from ..bitext.encoding import EncodedText, TokenType
from .aligner import Links, Support
from .correspondence import corresponding

# A link this likely always stands.
SURE = 0.7
# A link this likely stands if it gives a word its first link.
LIKELY = 0.4
# Words that another language may write as an affix, or not at all.
_FUNCTION_POS = frozenset(["DET", "AUX", "PART", "ADP", "PRON"])
_VERB_PARTICLES = frozenset(["PART", "SCONJ", "AUX"])
# A function word's head is sought this many words ahead.
_LOOKAHEAD = 3

# The first character and the end of a source word, and then of a target word.
Link = tuple[int, int, int, int]
# The positions of two linked words in their sentences.
Point = tuple[int, int]
# Each with its posterior.
Points = dict[Point, float]
Sentence = Sequence[TokenType]


class Alignment(list[Link]):
    """A pair's links. `scores` has the probability of each, and `score` is how well the two sides correspond.

    `known` are those whose words the corpus or a dictionary has as translations of each other.
    """

    def __init__(
        self, links: Iterable[Link] = (), scores: Iterable[float] = (), score: float = 0.0, known: Iterable[Link] = ()
    ) -> None:
        super().__init__(links)
        self.scores = list(scores)
        self.score = score
        self.known = list(known)


def _symmetrise(candidates: Iterable[tuple[float, int, int]], source: Sentence, target: Sentence) -> Points:
    points: Points = {}
    linked_sources = set()
    linked_targets = set()
    for posterior, i, j in sorted(candidates, reverse=True):
        either_free = i not in linked_sources or j not in linked_targets
        both_free = i not in linked_sources and j not in linked_targets
        both_content = source[i].content and target[j].content
        if posterior >= SURE or (posterior >= LIKELY and either_free) or (both_free and both_content):
            points[i, j] = posterior
            linked_sources.add(i)
            linked_targets.add(j)
    return points


def _next_head(sentence: Sentence, position: int) -> int | None:
    for i in range(position + 1, min(position + 1 + _LOOKAHEAD, len(sentence))):
        if sentence[i].content or sentence[i].pos not in _FUNCTION_POS:
            return i
    return None


def _hosts(sentence: Sentence, position: int, linked: Container[int], is_arabic: bool) -> list[int]:
    """The neighbours whose links a word may share, the likeliest first."""
    word = sentence[position]
    head = _next_head(sentence, position)
    head_is_next = head == position + 1
    if is_arabic:
        before_verb = head_is_next and sentence[position + 1].pos == "VERB"
        return [position + 1] if before_verb and word.pos in _VERB_PARTICLES else []  # لم يذهب as "did not go"
    if position in linked:
        return []
    if word.content:  # one word of the other side is two here
        return [position + 1, position - 1]
    after_verb = position > 0 and sentence[position - 1].pos == "VERB"
    if after_verb and word.pos in ("ADP", "ADV") and not head_is_next:  # "give up"
        return [position - 1]
    if word.pos in _FUNCTION_POS and head is not None:  # "the king", "will go"
        return [head]
    return []


def _shared_points(sentence: Sentence, points: Points, lang: str) -> Points:
    """Links from words that have no counterpart of their own to that of a neighbouring content word."""
    partners: dict[int, list[int]] = {}
    for position, other in points:
        partners.setdefault(position, []).append(other)
    shared: Points = {}
    for position in range(len(sentence)):
        for host in _hosts(sentence, position, partners, lang == "ar"):
            if host in partners and sentence[host].content:
                shared.update({(position, other): points[host, other] for other in partners[host]})
                break
    return shared


def _flipped(points: Points) -> Points:
    return {(j, i): posterior for (i, j), posterior in points.items()}


def sentence_links(
    sides: Sequence[EncodedText], links: Links, support: Support, languages: Sequence[str]
) -> Iterator[Alignment]:
    """Each pair's links, as characters."""
    source, target = sides
    source_lang, target_lang = languages
    link_starts = numpy.searchsorted(links.source, source.starts)
    for n in range(len(source)):
        own = slice(link_starts[n], link_starts[n + 1])
        posteriors = links.posterior[own].tolist()
        source_positions = (links.source[own] - source.starts[n]).tolist()
        target_positions = (links.target[own] - target.starts[n]).tolist()
        candidates = zip(posteriors, source_positions, target_positions, strict=True)

        source_words = source.sentence(n)
        target_words = target.sentence(n)
        points = _symmetrise(candidates, source_words, target_words)
        is_familiar = support.is_familiar[source.starts[n] : source.starts[n + 1]].tolist()
        known = compress(zip(source_positions, target_positions, strict=True), support.is_known[own].tolist())
        known_points = points.keys() & known
        score, points = corresponding(source_words, target_words, points, known_points, is_familiar)
        # Arabic packs into one word what other languages spread over several.
        from_source = _shared_points(source_words, points, source_lang)
        from_target = _shared_points(target_words, _flipped(points), target_lang)
        points = from_source | _flipped(from_target) | points

        source_spans = source.spans[source.starts[n] : source.starts[n + 1]].tolist()
        target_spans = target.spans[target.starts[n] : target.starts[n + 1]].tolist()
        in_order = sorted(points)
        spans = [(*source_spans[i], *target_spans[j]) for i, j in in_order]
        known_spans = compress(spans, map(known_points.__contains__, in_order))
        yield Alignment(spans, map(points.__getitem__, in_order), score, known_spans)


def _word_starts(text: str) -> list[int]:
    return [match.start() for match in re.finditer(r"[^ \t]+", text)]


def pharaoh(source: str, target: str, links: Sequence[Link]) -> str:
    """`0-1 2-0`: links between words as Moses counts them, which is by spaces and tabs."""
    source_starts = _word_starts(source)
    target_starts = _word_starts(target)
    points = set()
    for source_start, _, target_start, _ in links:
        i = bisect(source_starts, source_start) - 1
        j = bisect(target_starts, target_start) - 1
        points.add((i, j))
    return " ".join(f"{i}-{j}" for i, j in sorted(points))
