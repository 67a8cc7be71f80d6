"""What release 0.1.0 saved still opens whole. tests/fixtures/format1/README.md describes the files."""

import json
import re
import zipfile
from difflib import SequenceMatcher
from pathlib import Path

import pytest
import spacy

import alsel_spacy

FIXTURES = Path(__file__).parent.parent / "fixtures/format1"
EXPECTED = json.loads((FIXTURES / "expected.json").read_text("utf-8"))


def unpacked(name, folder):
    with zipfile.ZipFile(FIXTURES / f"{name}.zip") as archive:
        archive.extractall(folder)
    return folder / name


def described_token(token, extensions):
    columns = [token.text, token.norm_, token.tag_, token.pos_, token.lemma_, token.morph]
    columns += [token.dep_, token.head.i]
    columns += [token._.get(name) or "" for name in extensions]
    return " | ".join(map(str, columns))


def described_doc(doc, extensions):
    return {
        "tokens": [described_token(token, extensions) for token in doc],
        "terms": [f"{span.text} | {span._.translation}" for span in doc.spans.get("terms", [])],
        "cats": {label: round(score, 2) for label, score in doc.cats.items()},
    }


def described_usage(usage):
    source_word = usage.source[slice(*usage.source_span)]
    target_word = usage.target[slice(*usage.target_span)]
    return f"{source_word} | {target_word} | {usage.source} | {usage.target}"


def described_translation(translation):
    return {
        "translation": f"{translation.text} | {translation.count} | {translation.probability:.3f}",
        "examples": [described_usage(usage) for usage in translation.examples],
    }


def described_entry(entry):
    return {
        "entry": f"{entry.headword} | {entry.pos} | {entry.count} | {entry.ambiguous}",
        "forms": " ".join(entry.forms),
        "translations": [described_translation(translation) for translation in entry.translations],
    }


def described_links(pair, links):
    return [f"{pair.source[a:b]} | {pair.target[c:d]}" for a, b, c, d in links]


def described_departure(departure):
    return f"{departure.reason} | {departure.source} | {departure.expected} | {departure.found}"


def results_of(nlp, given):
    """What a user sees of a pipeline, for the inputs that are `given`."""
    docs = [described_doc(nlp(text), given["extensions"]) for text in given["texts"]]
    results = {"pipes": nlp.pipe_names, "disabled": nlp.disabled, "docs": docs}
    if "lookup" in given:
        results["lexicon"] = [described_entry(entry) for entry in alsel_spacy.lexicon(nlp)]
        results["lookup"] = [alsel_spacy.lookup(nlp, word)[0].headword for word in given["lookup"]]
    if "align" in given:
        results["align"] = [described_links(*found) for found in alsel_spacy.align(nlp, given["align"])]
    if "check" in given:
        results["check"] = [described_departure(found) for _, found in alsel_spacy.check(nlp, given["check"])]
    if "parse" in given:
        nlp.enable_pipe("parser")
        results["parse"] = [described_doc(nlp(text), []) for text in given["parse"]]
        nlp.disable_pipe("parser")
    return results


def columns_of(docs):
    return [column for doc in docs for token in doc["tokens"] for column in token.split(" | ")]


def content_words(docs, extensions):
    """Each one's tag, part of speech, lemma and translation."""
    places = [2, 3, 4, *(8 + n for n, name in enumerate(extensions) if name == "translation")]
    rows = [token.split(" | ") for doc in docs for token in doc["tokens"]]
    return [[row[place] for place in places] for row in rows if row[3] in ("NOUN", "PROPN", "ADJ", "VERB")]


def check_docs(found, expected, extensions):
    """The toy networks read the package's lexicon, which has grown, so a few features, roots and arcs may differ."""
    assert content_words(found, extensions) == content_words(expected, extensions)
    assert [(doc["terms"], doc["cats"]) for doc in found] == [(doc["terms"], doc["cats"]) for doc in expected]
    assert SequenceMatcher(None, columns_of(found), columns_of(expected), autojunk=False).ratio() > 0.9


@pytest.mark.parametrize("name", EXPECTED["pipelines"])
def test_a_pipeline_gives_what_it_gave_and_does_so_after_being_saved_anew(name, tmp_path):
    case = EXPECTED["pipelines"][name]
    nlp = spacy.load(unpacked(name, tmp_path))
    results = results_of(nlp, case["given"])
    assert results.keys() == case["results"].keys()
    for part, expected in case["results"].items():
        if part in ("docs", "parse"):
            check_docs(results[part], expected, case["given"]["extensions"] if part == "docs" else [])
        elif part == "check":  # a finding no longer quotes the article before a word
            assert results[part] == [re.sub(r"\| [Tt]he ", "| ", finding) for finding in expected]
        else:
            assert results[part] == expected

    alsel_spacy.save(nlp, tmp_path / "anew")
    assert results_of(spacy.load(tmp_path / "anew"), case["given"]) == results


def test_a_segment_table_restores_what_it_restored_and_does_so_after_being_saved_anew(tmp_path):
    lines = EXPECTED["segment-table"]
    table = alsel_spacy.SegmentTable.load(unpacked("segment-table", tmp_path) / "table.bin")
    table.save(tmp_path / "anew.bin")
    for opened in (table, alsel_spacy.SegmentTable.load(tmp_path / "anew.bin")):
        join = alsel_spacy.Desegmenter(opened)
        assert {segments: join(segments) for segments in lines} == lines


def test_an_earlier_analyser_has_patterns_and_traditional_classes(tmp_path):
    token = spacy.load(unpacked("analyser", tmp_path))("قال الرجل")[0]
    assert token._.pattern == "فَعَلَ"
    assert "أجوف" in [each.arabic for each in token._.traditional]
