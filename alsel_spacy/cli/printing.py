"""Analyses, entries and links as lines of output."""

from collections.abc import Callable
from typing import Any

from spacy.tokens import Doc, Token

from ..alignment.links import Link, pharaoh
from ..bitext.pairs import Pair
from ..checks.checking import Departure
from ..formats.conllu_writer import write_conllu
from ..formats.exports import entry_record, json_line
from ..formats.tsv import as_text, tsv_line
from ..lexicon.lexicon import Entry
from ..text.spelling import is_blank
from ..util import extensions


def rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: rounded(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [rounded(item) for item in value]
    return round(value, 4) if isinstance(value, float) else value


def words(doc: Doc) -> list[Token]:
    return [token for token in doc if not is_blank(token.text)]


def place(token: Token) -> dict[str, Any]:
    return {"text": token.text, "start": token.idx, "end": token.idx + len(token), "tag": token.tag_}


def _analysis_table(doc: Doc, number: int) -> str:
    return (
        "".join(
            tsv_line((t.text, t.norm_, t.tag_, t.pos_, t.lemma_, extensions.get(t, "root"), str(t.morph)))
            for t in words(doc)
        )
        + "\n"
    )


def _analysis_record(doc: Doc, number: int) -> str:
    def record(t: Token) -> dict[str, Any]:
        morphology = {
            "norm": t.norm_,
            "pos": t.pos_,
            "lemma": t.lemma_,
            "root": extensions.get(t, "root"),
            "morph": t.morph.to_dict(),
        }
        votes = {"votes": extensions.get(t, "votes")} if extensions.get(t, "votes") else {}
        return place(t) | morphology | {"dep": t.dep_, "head": t.head.idx} | votes

    return json_line({"text": doc.text, "words": [record(token) for token in words(doc)]})


def _entry_table(entry: Entry) -> str:
    lines = [f"{entry.headword}  {entry.pos}  seen {entry.count}{'  ambiguous' * entry.ambiguous}"]
    for translation in entry.translations:
        lines.append(f"  {translation.probability:.2f}  {translation.text} ({translation.count})")
        lines += [f"          {text}" for usage in translation.examples for text in usage[:2]]
    return "".join(f"{as_text(line)}\n" for line in lines) + "\n"


def _link_record(pair: Pair, links: list[Link]) -> str:
    return json_line({"source": pair.source, "target": pair.target, "links": links})


def _departure_row(pair: Pair, departure: Departure) -> str:
    return tsv_line((pair.place, departure.reason, departure.source, departure.expected, departure.found, pair.target))


def _departure_record(pair: Pair, departure: Departure) -> str:
    found = {"term": departure.source, "expected": departure.expected, "found": departure.found}
    return json_line(pair._asdict() | found | {"reason": departure.reason})


ANALYSES: dict[str, Callable[[Doc, int], str]] = {
    "table": _analysis_table,
    "conllu": write_conllu,
    "jsonl": _analysis_record,
}
ENTRIES: dict[str, Callable[[Entry], str]] = {
    "table": _entry_table,
    "jsonl": lambda entry: json_line(entry_record(entry)),
}
LINKS: dict[str, Callable[[Pair, list[Link]], str]] = {
    "pharaoh": lambda pair, links: pharaoh(pair.source, pair.target, links) + "\n",
    "jsonl": _link_record,
}
DEPARTURES = {"table": _departure_row, "jsonl": _departure_record}
