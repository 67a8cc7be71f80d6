"""From posteriors to the links that users see."""

import re
from bisect import bisect
from collections.abc import Container, Iterable, Iterator, Sequence

import numpy

from ..bitext.encoding import EncodedText, TokenType
from .aligner import Links

# A link this likely always stands; a less likely one only if it gives a word its first link.
SURE, LIKELY = 0.7, 0.4
# Words that another language may write as an affix, or not at all.
_LEANING = frozenset(["DET", "AUX", "PART", "ADP", "PRON"])
_VERB_PARTICLES = frozenset(["PART", "SCONJ", "AUX"])

Link = tuple[int, int, int, int]
Pairs = set[tuple[int, int]]


def _symmetrise(candidates: Iterable[tuple[float, int, int]], content: Sequence[Sequence[TokenType]]) -> Pairs:
    found: Pairs = set()
    sources, targets = set(), set()
    for posterior, i, j in sorted(candidates, reverse=True):
        free = (i not in sources) + (j not in targets)
        both_content = content[0][i].content and content[1][j].content
        if posterior >= SURE or (posterior >= LIKELY and free) or (free == 2 and both_content):
            found.add((i, j))
            sources.add(i)
            targets.add(j)
    return found


def _hosts(kinds: Sequence[TokenType], word: int, linked: Container[int], analytic: bool) -> Iterator[int]:
    """The neighbours whose links a word may share, the likeliest first."""
    kind = kinds[word]
    following = next(
        (i for i in range(word + 1, min(word + 4, len(kinds))) if kinds[i].content or kinds[i].pos not in _LEANING),
        None,
    )
    if kind.pos in _VERB_PARTICLES and not analytic and following == word + 1 and kinds[following].pos == "VERB":
        yield following  # لم يذهب as "did not go"
    if word in linked or not analytic:
        return
    after_verb = word > 0 and kinds[word - 1].pos == "VERB"
    if kind.content:  # one word of the other side is two here
        yield from (i for i in (word + 1, word - 1) if 0 <= i < len(kinds))
    elif after_verb and kind.pos in ("ADP", "ADV") and following != word + 1:  # "give up"
        yield word - 1
    elif kind.pos in _LEANING and following is not None:  # "the king", "will go"
        yield following


def _lean(kinds: Sequence[TokenType], links: Pairs, analytic: bool) -> Pairs:
    """Links from words that have no counterpart of their own to that of a neighbouring content word."""
    linked: dict[int, list[int]] = {}
    for word, other in links:
        linked.setdefault(word, []).append(other)
    hosts = (
        next((i for i in _hosts(kinds, word, linked, analytic) if i in linked and kinds[i].content), -1)
        for word in range(len(kinds))
    )
    return {(word, other) for word, host in enumerate(hosts) for other in linked.get(host, ())}


def sentence_links(sides: Sequence[EncodedText], links: Links, languages: Sequence[str]) -> Iterator[list[Link]]:
    """Each pair's links, as characters. Arabic packs into one word what other languages spread over several."""
    source, target = sides
    analytic = [lang != "ar" for lang in languages]
    ends = numpy.searchsorted(links.source, source.starts)
    for n in range(len(source)):
        span, kinds = slice(ends[n], ends[n + 1]), [side.sentence(n) for side in sides]
        columns = links.posterior[span], links.source[span] - source.starts[n], links.target[span] - target.starts[n]
        found = _symmetrise(zip(*(column.tolist() for column in columns), strict=True), kinds)
        flipped = _lean(kinds[1], {(j, i) for i, j in found}, analytic[1])
        found |= _lean(kinds[0], found, analytic[0]) | {(i, j) for j, i in flipped}
        spans = [side.spans[side.starts[n] : side.starts[n + 1]].tolist() for side in sides]
        yield [(*spans[0][i], *spans[1][j]) for i, j in sorted(found)]


def pharaoh(source: str, target: str, links: Sequence[Link]) -> str:
    """`0-1 2-0`: links between the words that spaces and tabs part, which is how Moses counts them."""
    a, b = ([match.start() for match in re.finditer(r"[^ \t]+", text)] for text in (source, target))
    return " ".join(f"{i}-{j}" for i, j in sorted({(bisect(a, s) - 1, bisect(b, t) - 1) for s, _, t, _ in links}))
