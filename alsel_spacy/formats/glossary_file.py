"""A glossary: a table of source, target, and optionally a decision and a part of speech; or a termbase."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..bitext.pairs import Options
from ..lexicon.decisions import Decision
from ..text.languages import language_code
from ..text.spelling import fold, has_arabic
from ..util.errors import InputError
from ..util.progress import logger
from .columns import cell, find_columns
from .files import File, one_file
from .tables import Table, tables_of
from .tbx import read_concepts
from .termbase import ConceptTerm, Status, concept_decisions, status_named
from .text import head_of, prefer_unicode

VERSION = 2
_YES = {"yes", "y", "x", "true", "1", "نعم"}
_POS_NAMES = "noun propn adj verb aux adv num x term adp det pron part sconj cconj intj sym punct"
_POS = {name: name.upper() for name in _POS_NAMES.split()}
_POS |= {"proper noun": "PROPN", "adjective": "ADJ", "adverb": "ADV"}
_STATUS_HEADER = re.compile(r"(?<![^\W_])(decision|status|(ال)?حاله|(ال)?قرار)(?![^\W_])")
_POS_HEADER = re.compile(r"\b(pos|part.of.speech)\b")
_NOTE_HEADER = re.compile(r"\b(notes?|comments?|remarks?|(ال)?ملاحظ(ه|ات))\b")
# The decision of a row that only has a note.
_NOTE = "note"
_WORDS_HEADER = re.compile(r"synonym|antonym|variant|alternat|related|definition|example|gloss|مرادف|تعريف|مثال")
# OmegaT and Wordfast keep a source, a target and a comment, with no header.
_POSITIONAL_SUFFIXES = (".txt", ".tab", ".utf8")


class _Layout(NamedTuple):
    """A table's columns. A flag is a column such as Forbidden, in which a row says yes or no."""

    source: int
    target: int
    statuses: list[int]
    flags: list[int]
    pos: list[int]
    notes: list[int]


def _text(value: str) -> str:
    unguarded = re.sub(r"^'(?=\s*[=+@-])", "", value)  # the guard against formulas
    return " ".join(unguarded.split())


def _pos_named(text: str) -> str:
    return _POS.get(fold(text).rstrip("."), "")


def _is_label(text: str) -> bool:
    return status_named(text) is not None or bool(_pos_named(text)) or text == _NOTE


def _without_comments(name: str, table: Table) -> Table:
    stated = re.match(r"# alsel glossary (\d+)", table[0][1][0])
    if stated and int(stated[1]) > VERSION:
        raise InputError(f"{name} has glossary format {stated[1]}: upgrade alsel_spacy")
    kept = []
    for number, row in table:
        is_comment = row[0].startswith("# ") or (len(row) == 1 and row[0].startswith("#"))
        is_decision = cell(row, 2) in ("accept", "forbid", _NOTE)  # on a term such as "# of cases"
        if is_decision or not is_comment:
            kept.append((number, row))
    return kept


def _holds_statuses(title: str, cells: list[str]) -> bool:
    """Whether a column is for decisions, and not for notes of which a few read like one."""
    if _STATUS_HEADER.search(title) or "forbid" in map(fold, cells):
        return True
    if all(status_named(text) is None for text in cells):
        return False
    labels = sum(map(_is_label, cells))
    return labels == len(cells) if title else 2 * labels > len(cells)


def _layout(source: int, target: int, header: list[str], rows: Table) -> _Layout:
    """A column has the role that its header names. Failing that, it has the role of most of its cells."""
    layout = _Layout(source, target, [], [], [], [])
    for column in range(max((len(row) for _, row in rows), default=0)):
        title = fold(cell(header, column))
        if column in (source, target) or _WORDS_HEADER.search(title):
            continue
        filled = [cell(row, column) for _, row in rows if cell(row, column)]
        labels = sum(map(_is_label, filled))
        if status_named(title) is Status.FORBIDDEN:
            layout.flags.append(column)
        elif _holds_statuses(title, filled):
            layout.statuses.append(column)
        elif _NOTE_HEADER.search(title):
            layout.notes.append(column)
        if _POS_HEADER.search(title) or 2 * labels > len(filled):
            layout.pos.append(column)
    return layout


def _is_forbidden(row: list[str], layout: _Layout, place: str) -> bool:
    forbidden = any(fold(cell(row, column)) in _YES for column in layout.flags)
    for column in layout.statuses:
        if not _is_label(cell(row, column)):
            raise InputError(f"{place}: '{row[column]}' is not a decision; write accept or forbid")
    for column in layout.statuses + layout.flags:
        if status_named(cell(row, column)) is Status.FORBIDDEN:
            forbidden = True
    return forbidden


def _row_decision(row: list[str], layout: _Layout, languages: tuple[str, str], place: str) -> Decision:
    words = [_text(cell(row, layout.source)), _text(cell(row, layout.target))]
    labels = [_pos_named(cell(row, column)) for column in layout.pos]
    pos = next(filter(None, labels), "")
    note = " ".join(filter(None, [_text(cell(row, column)) for column in layout.notes]))
    if words[0] and any(cell(row, column) == _NOTE for column in layout.statuses):
        return Decision(words[0], "", pos=pos, note=note)
    if not all(words):
        raise InputError(f"{place}: a glossary row needs both a source and a target")
    if "ar" in languages:
        arabic = languages.index("ar")
        if has_arabic(words[1 - arabic]) and not has_arabic(words[arabic]):
            words.reverse()
    return Decision(words[0], words[1], _is_forbidden(row, layout, place), pos, note)


def _starts_with_terms(table: Table, languages: tuple[str, str]) -> bool:
    """Whether the first two columns can be the source and the target."""
    fitting = 0
    for _, row in table:
        cells = [cell(row, 0), cell(row, 1)]
        are_words = all(re.search(r"[^\W\d_]{2}", text) for text in cells)
        if are_words and ("ar" not in languages or has_arabic(cells[0]) != has_arabic(cells[1])):
            fitting += 1
    return 2 * fitting > len(table)


def _table_decisions(name: str, table: Table, languages: tuple[str, str], positional: bool) -> Iterator[Decision]:
    default = (0, 1) if positional and _starts_with_terms(table, languages) else None
    try:
        source, target, first = find_columns(name, table, Options(languages), _is_label, default)
    except InputError as error:
        raise InputError(f"{name}: cannot tell the glossary's columns; head them source,target,decision") from error
    header = table[first - 1][1] if first else []
    titles = {fold(cell(header, column)) for column in (source, target)}
    if titles & {"decision", "status", "usage status"}:
        raise InputError(f"{name}: a glossary needs a source column and a target column besides its decisions")
    layout = _layout(source, target, header, table[first:])
    # `alsel terms` also lists terms that are still to be translated.
    is_a_jobs = "origin" in header
    for number, row in table[first:]:
        if cell(row, target) or not is_a_jobs:
            yield _row_decision(row, layout, languages, f"{name}, row {number}")


def _memoq_concepts(table: Table) -> list[list[ConceptTerm]]:
    """memoQ gives each synonym a column, headed by its language, and next to it a Term_Info column."""
    for position, (_, header) in enumerate(table[:20]):
        infos = [n for n, title in enumerate(header) if re.fullmatch(r"term.?info", fold(title))]
        if infos:
            return [[_memoq_term(header, row, info) for info in infos] for _, row in table[position + 1 :]]
    return []


def _memoq_term(header: list[str], row: list[str], info: int) -> ConceptTerm:
    is_before = info > 0 and not fold(header[info - 1]).startswith("term")
    column = info - 1 if is_before else info + 1
    status = Status.FORBIDDEN if "nonterm" in fold(cell(row, info)) else Status.PREFERRED
    return ConceptTerm(language_code(cell(header, column)), _text(cell(row, column)), status)


def _termbase_decisions(name: str, concepts: list[list[ConceptTerm]], languages: tuple[str, str]) -> list[Decision]:
    """Proposals are taken only from a termbase that has nothing else, as an export of an unreviewed lexicon."""
    with_proposals = all(term.is_proposal for terms in concepts for term in terms if term.lang == languages[1])
    decisions: list[Decision] = []
    for terms in concepts:
        decisions += concept_decisions(terms, languages, with_proposals=with_proposals)
    if not decisions:
        raise InputError(f"{name} has no entry with terms in both {' and '.join(languages)}")
    if with_proposals:
        logger.warning("Nobody has reviewed any term of %s, so all of them are taken as accepted", name)
    return decisions


def _is_tbx(file: File) -> bool:
    if file.suffix in (".xlsx", ".xlsm"):
        return False
    return file.suffix == ".tbx" or bool(re.match(r"\s*(<[?!][^<]*)*<(martif|tbx)[\s>]", head_of(file)))


def read_glossary(path: Path, languages: tuple[str, str], encoding: str | None = None) -> list[Decision]:
    file = prefer_unicode(one_file(path, encoding).rewindable())
    if _is_tbx(file):
        return _termbase_decisions(file.name, list(read_concepts(file)), languages)
    decisions: list[Decision] = []
    for name, whole_table in tables_of(file):
        table = _without_comments(name, whole_table)
        if concepts := _memoq_concepts(table):
            decisions += _termbase_decisions(name, concepts, languages)
        elif table:
            decisions += _table_decisions(name, table, languages, file.suffix in _POSITIONAL_SUFFIXES)
    return decisions
