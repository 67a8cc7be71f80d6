"""The findings of `check` as rows, records and a workbook."""

from collections.abc import Iterable

from ..bitext.pairs import Pair, segment_of
from ..checks.finding import Finding
from .exports import json_line
from .tsv import tsv_line
from .workbook import workbook

SHEET = "findings"
HEADER = ("place", "id", "severity", "reason", "concerning", "expected", "found", "source", "target")
_WIDTHS = (24, 12, 9, 13, 24, 24, 24, 60, 60)


def finding_row(pair: Pair, finding: Finding) -> str:
    reason, concerning, expected, found, *_ = finding
    target = segment_of(pair).target
    return tsv_line((pair.place, reason, concerning, expected, found, target, finding.severity, finding.id))


def finding_record(pair: Pair, finding: Finding) -> str:
    segment = segment_of(pair)
    return json_line(
        {
            "source": segment.source,
            "target": segment.target,
            "place": pair.place,
            "term": finding.source,
            "expected": finding.expected,
            "found": finding.found,
            "reason": finding.reason,
            "severity": finding.severity,
            "id": finding.id,
            "source_span": finding.source_span,
            "target_span": finding.target_span,
        }
    )


def findings_workbook(findings: Iterable[tuple[Pair, Finding]]) -> bytes:
    rows: list[tuple[str, ...]] = [HEADER]
    for pair, finding in findings:
        _, source, target = segment_of(pair)
        reason, concerning, expected, found, *_ = finding
        rows.append((pair.place, finding.id, finding.severity, reason, concerning, expected, found, source, target))
    return workbook(SHEET, rows, _WIDTHS)
