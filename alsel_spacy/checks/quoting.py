"""Findings about some tokens of a segment."""

from ..lexicon.linked_passages import LinkedPassages
from .finding import Finding


def about_tokens(reason: str, pair: LinkedPassages, source: range, target: range, expected: str = "") -> Finding:
    """Either side may have none."""
    finding = Finding(reason, expected=expected)
    if source:
        place = (source.start, source.stop)
        finding = finding._replace(source=pair.source.quote(*place), source_span=pair.source.written_span(*place))
    if target:
        place = (target.start, target.stop)
        finding = finding._replace(found=pair.target.quote(*place), target_span=pair.target.written_span(*place))
    return finding
