"""What a check reports."""

from typing import NamedTuple

from ..bitext.plain_text import Span

ERROR = "error"
WARNING = "warning"
# Each reason with its severity: an error is wrong if the check is right, and a warning may be a fair choice.
SEVERITIES = {
    "glossary": ERROR,
    "forbidden": ERROR,
    "number": ERROR,
    "negation": ERROR,
    "placeholder": ERROR,
    "untranslated": ERROR,
    "usual": WARNING,
    "inconsistent": WARNING,
    "typography": WARNING,
}
NOWHERE = (0, 0)


class Finding(NamedTuple):
    """`source` is the part of the source that it concerns, and `found` what the translation has, if known.

    The spans are their characters in the segment as its file has it, and `id` is that segment's own.
    """

    reason: str
    source: str = ""
    expected: str = ""
    found: str = ""
    source_span: Span = NOWHERE
    target_span: Span = NOWHERE
    id: str = ""

    @property
    def severity(self) -> str:
        return SEVERITIES[self.reason]
