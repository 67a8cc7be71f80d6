"""One self-contained page with each flagged segment, and the findings marked on both of its sides."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from ..bitext.pairs import Pair, segment_of
from ..bitext.plain_text import Span
from ..checks.finding import SEVERITIES, Finding
from .templates import render


def _pieces(text: str, marks: Sequence[tuple[Span, str]]) -> Iterator[tuple[str, str]]:
    """The text in pieces, each with the reasons that mark it. Marks may overlap."""
    edges = sorted({0, len(text)}.union(*(span for span, _ in marks)))
    for start, end in pairwise(edges):
        reasons = [reason for (first, last), reason in marks if first <= start and end <= last]
        yield text[start:end], " ".join(dict.fromkeys(reasons))


def _segment(pair: Pair, findings: list[Finding]) -> dict[str, object]:
    segment = segment_of(pair)
    source = _pieces(segment.source, [(finding.source_span, finding.reason) for finding in findings])
    target = _pieces(segment.target, [(finding.target_span, finding.reason) for finding in findings])
    return {"place": pair.place, "id": segment.id, "sides": [source, target], "findings": findings}


def findings_page(
    findings: Iterable[tuple[Pair, Finding]], languages: Sequence[str] = ("ar", "en"), title: str = "translation"
) -> str:
    """For what `check` yields."""
    findings = list(findings)
    counts = Counter(finding.reason for _, finding in findings)
    segments = []
    for _, together in groupby(findings, key=lambda item: id(item[0])):
        pairs, own = zip(*together, strict=True)
        segments.append(_segment(pairs[0], list(own)))
    reasons = [(reason, severity, counts[reason]) for reason, severity in SEVERITIES.items() if counts[reason]]
    return render("findings.html", title=title, languages=languages, reasons=reasons, segments=segments)
