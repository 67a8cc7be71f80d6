"""Analyses, entries and links as lines of output."""

from collections.abc import Callable
from typing import Any

from spacy.tokens import Doc, Token

from ..alignment.links import Alignment, pharaoh
from ..api.diacritics import diacritize
from ..bitext.pairs import Pair
from ..formats.conllu_writer import write_conllu
from ..formats.exports import entry_record, json_line
from ..formats.tsv import as_text, tsv_line
from ..formats.zeroual_writer import write_sentences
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


def token_record(token: Token) -> dict[str, Any]:
    return {"text": token.text, "start": token.idx, "end": token.idx + len(token), "tag": token.tag_}


def _analysis_table(doc: Doc, number: int) -> str:
    lines = []
    for token in words(doc):
        root = extensions.get(token, "root")
        row = (token.text, token.norm_, token.tag_, token.pos_, token.lemma_, root, str(token.morph))
        lines.append(tsv_line(row))
    return "".join(lines) + "\n"


def _analysis_record(doc: Doc, number: int) -> str:
    records = []
    for token in words(doc):
        record = token_record(token)
        record["norm"] = token.norm_
        record["pos"] = token.pos_
        record["lemma"] = token.lemma_
        record["root"] = extensions.get(token, "root")
        record["morph"] = token.morph.to_dict()
        record["dep"] = token.dep_
        record["head"] = token.head.idx
        if token.ent_type:
            record["entity"] = f"{token.ent_iob_}-{token.ent_type_}"
        if votes := extensions.get(token, "votes"):
            record["votes"] = votes
        records.append(record)
    return json_line({"text": doc.text, "words": records})


def _entry_table(entry: Entry) -> str:
    heading = f"{entry.headword}  {entry.pos}  seen {entry.count}"
    if entry.ambiguous:
        heading += "  ambiguous"
    lines = [heading]
    for translation in entry.translations:
        lines.append(f"  {translation.probability:.2f}  {translation.text} ({translation.count})")
        for example in translation.examples:
            lines.append(f"          {example.source}")
            lines.append(f"          {example.target}")
    return "".join(f"{as_text(line)}\n" for line in lines) + "\n"


def _link_record(pair: Pair, links: Alignment) -> str:
    scores = {"scores": links.scores, "score": links.score}
    return json_line({"source": pair.source, "target": pair.target, "links": links} | rounded(scores))


ANALYSES: dict[str, Callable[[Doc, int], str]] = {
    "table": _analysis_table,
    "conllu": write_conllu,
    "jsonl": _analysis_record,
    "xml": write_sentences,
}
ENTRIES: dict[str, Callable[[Entry], str]] = {
    "table": _entry_table,
    "jsonl": lambda entry: json_line(entry_record(entry)),
}
LINKS: dict[str, Callable[[Pair, Alignment], str]] = {
    "pharaoh": lambda pair, links: pharaoh(pair.source, pair.target, links) + "\n",
    "jsonl": _link_record,
}


def diacritized(doc: Doc, number: int, *, endings: bool) -> str:
    return diacritize(doc, endings=endings)
