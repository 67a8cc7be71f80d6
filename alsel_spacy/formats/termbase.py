"""What termbases say of their terms, and the decisions that follow from it."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from ..lexicon.decisions import Decision
from ..text.spelling import fold


class Status(IntEnum):
    PREFERRED = 0
    ADMITTED = 1
    FORBIDDEN = 2


class ConceptTerm(NamedTuple):
    """A term `is_proposal` if its termbase says that nobody has reviewed it."""

    lang: str
    text: str
    status: Status = Status.PREFERRED
    pos: str = ""
    note: str = ""
    is_proposal: bool = False


_STATUS_NAMES = {
    Status.PREFERRED: "accept, accepted, approved, correct, preferred, recommended, use, مقبول, معتمد, مفضل",
    Status.ADMITTED: "admitted, allowed, permitted, مسموح",
    Status.FORBIDDEN: "forbid, forbidden, reject, rejected, deprecated, superseded, obsolete, not recommended, "
    "prohibited, banned, avoid, do not use, don't use, ممنوع, مرفوض, مهجور",
}


def _status_key(name: str) -> str:
    """The same for `Deprecated`, `deprecated term` and TBX's `deprecatedTerm-admn-sts`."""
    letters = re.sub(r"[\W_]+", "", fold(name))
    return re.sub(r"(?<=.)(term)?(admnsts)?$", "", letters) or fold(name).strip(" -–—")


def _statuses_by_key() -> dict[str, Status]:
    statuses = {"": Status.PREFERRED}
    for status, names in _STATUS_NAMES.items():
        for name in names.split(", "):
            statuses[_status_key(name)] = status
    return statuses


_STATUSES = _statuses_by_key()


def status_named(name: str) -> Status | None:
    return _STATUSES.get(_status_key(name))


def concept_decisions(
    terms: Sequence[ConceptTerm], languages: tuple[str, str], *, with_proposals: bool
) -> Iterator[Decision]:
    """Each of a concept's source terms with each of its target terms, the preferred ones first."""
    sources = [term for term in terms if term.text and term.lang == languages[0]]
    targets = [term for term in terms if term.text and term.lang == languages[1]]
    # A forbidden synonym still has the concept's translations. A forbidden term with no synonym is a false friend.
    false_friend = all(source.status is Status.FORBIDDEN for source in sources)
    for source in sources:
        for target in sorted(targets, key=lambda term: term.status):
            forbid = false_friend or target.status is Status.FORBIDDEN
            note = " ".join(filter(None, [source.note, target.note]))
            if with_proposals or not target.is_proposal:
                yield Decision(source.text, target.text, forbid, source.pos or target.pos, note)
            elif note:
                yield Decision(source.text, "", False, source.pos or target.pos, note)
