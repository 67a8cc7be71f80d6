"""Docs and entries as lines of output."""

import json
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Token

from ..errors import InputError
from ..formats.conllu import write_conllu
from ..formats.text import read_lines
from ..formats.tsv import as_text, tsv_line
from ..progress import track
from ..text.spelling import is_blank
from ..translation.lexicon import Entry


def analysed(nlp: Language, file: Path | None) -> Iterable[Doc]:
    lines = read_lines(file)
    for number, line in enumerate(lines, 1):
        if len(line) > nlp.max_length:
            raise InputError(f"line {number} has over {nlp.max_length:,} characters: break it into paragraphs")
    return nlp.pipe(track(lines, "Analysing") if len(lines) > 1000 else lines)


def rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: rounded(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [rounded(item) for item in value]
    return round(value, 4) if isinstance(value, float) else value


def _json_line(record: dict[str, Any]) -> str:
    return json.dumps(rounded(record), ensure_ascii=False).replace("\u2028", "\\u2028") + "\n"


def _words(doc: Doc) -> list[Token]:
    return [token for token in doc if not is_blank(token.text)]


def _place(token: Token) -> dict[str, Any]:
    return {"text": token.text, "start": token.idx, "end": token.idx + len(token), "tag": token.tag_}


def _selection_table(doc: Doc) -> str:
    rows = ((t.text, t.tag_, t._.translation, t._.candidates[0][1] if t._.translation else None) for t in _words(doc))
    return "".join(map(tsv_line, rows)) + "\n"


def _selection_record(doc: Doc) -> str:
    words = [_place(t) | {"translation": t._.translation, "candidates": t._.candidates} for t in _words(doc)]
    return _json_line({"text": doc.text, "words": words})


def _analysis_table(doc: Doc, number: int) -> str:
    return "".join(tsv_line((t.text, t.norm_, t.tag_, t.pos_, t.dep_, t.head.text)) for t in _words(doc)) + "\n"


def _analysis_record(doc: Doc, number: int) -> str:
    words = [_place(t) | {"norm": t.norm_, "pos": t.pos_, "dep": t.dep_, "head": t.head.idx} for t in _words(doc)]
    return _json_line({"text": doc.text, "words": words})


def _entry_table(entry: Entry) -> str:
    lines = [f"{entry.headword}  {entry.pos}  seen {entry.count}{'  ambiguous' * entry.ambiguous}"]
    for translation in entry.translations:
        lines.append(f"  {translation.probability:.2f}  {translation.text} ({translation.count})")
        lines += [f"          {text}" for usage in translation.examples for text in usage[:2]]
    return "".join(f"{as_text(line)}\n" for line in lines) + "\n"


def _entry_record(entry: Entry) -> str:
    translations = [vars(t) | {"examples": [usage._asdict() for usage in t.examples]} for t in entry.translations]
    return _json_line(vars(entry) | {"translations": translations})


def _lexicon_table(entries: Iterable[Entry]) -> Iterator[str]:
    yield tsv_line(("headword", "pos", "translation", "count", "probability", "ambiguous"))
    for entry in entries:
        for t in entry.translations:
            yield tsv_line((entry.headword, entry.pos, t.text, t.count, t.probability, "yes" * entry.ambiguous))


SELECTIONS = {"table": _selection_table, "jsonl": _selection_record}
ANALYSES: dict[str, Callable[[Doc, int], str]] = {
    "table": _analysis_table,
    "conllu": write_conllu,
    "jsonl": _analysis_record,
}
ENTRIES = {"table": _entry_table, "jsonl": _entry_record}
LEXICONS: dict[str, Callable[[Iterable[Entry]], Iterable[str]]] = {
    "tsv": _lexicon_table,
    "jsonl": lambda entries: map(_entry_record, entries),
}
