"""Each decision has its effect, on its own entry alone."""

import pytest
from memory import pipeline, write_glossary

import alsel_spacy

CORRECTION = {"ar": "zebra", "en": "زرافة"}


def listed(nlp, **options):
    entries = alsel_spacy.lexicon(nlp, **options)
    return [(entry.headword, entry.pos, [translation.text for translation in entry.translations]) for entry in entries]


def chosen(nlp, entry, usage):
    """The translations at an example's place: of its terms if the entry is one, or else of its words."""
    doc = nlp(usage.source)
    start, end = usage.source_span
    terms = [span._.translation for span in doc.spans["terms"] if span.start_char < end and start < span.end_char]
    words = [token._.translation for token in doc if start <= token.idx < end]
    return terms if entry.pos == "TERM" else words


def assert_a_correction_holds(nlp, entry, before, folder):
    correction = CORRECTION[nlp.lang]
    alsel_spacy.use_glossary(nlp, write_glossary(folder / "g.csv", [(entry.headword, correction, "accept", entry.pos)]))
    expected = [(*row[:2], [correction]) if row[:2] == (entry.headword, entry.pos) else row for row in before]
    assert listed(nlp) == expected
    assert listed(nlp, min_count=1000) == listed(nlp, approved=True) == [(entry.headword, entry.pos, [correction])]
    for usage in entry.translations[0].examples:
        assert correction in chosen(nlp, entry, usage), (entry.headword, usage.source)


def assert_a_rejection_holds(nlp, entry, before, folder):
    best, *rest = [translation.text for translation in entry.translations]
    alsel_spacy.use_glossary(nlp, write_glossary(folder / "g.csv", [(entry.headword, best, "forbid", entry.pos)]))
    expected = [(*row[:2], rest) if row[:2] == (entry.headword, entry.pos) else row for row in before]
    assert listed(nlp) == [row for row in expected if row[2]]
    for usage in entry.translations[0].examples:
        assert best not in chosen(nlp, entry, usage), (entry.headword, usage.source)


@pytest.mark.parametrize("lang", ["ar", "en"])
@pytest.mark.parametrize("assert_it_holds", [assert_a_correction_holds, assert_a_rejection_holds])
def test_every_entry(lang, assert_it_holds, tmp_path):
    nlp = pipeline(lang)
    before = listed(nlp)
    entries = alsel_spacy.lexicon(nlp)
    assert {"NOUN", "VERB", "TERM"} <= {entry.pos for entry in entries}
    for entry in entries:
        assert_it_holds(nlp, entry, before, tmp_path)


def test_a_correction_reaches_every_inflection(tmp_path):
    nlp = pipeline("ar", tmp_path, [("لقاح", "jab", "accept", "NOUN")])
    assert nlp("وصلت اللقاحات")[-1]._.translation == "jab"
    assert not list(alsel_spacy.check(nlp, [("وصلت اللقاحات", "The jabs arrived")]))


def test_a_rejected_term_takes_its_next_translation_and_so_do_its_words(tmp_path):
    nlp = pipeline("ar", tmp_path, [("منظمة الصحة العالمية", "World Health Organization", "forbid", "TERM")])
    doc = nlp("قالت منظمة الصحة العالمية")
    assert [span._.translation for span in doc.spans["terms"]] == ["WHO"]
    nlp = pipeline("ar", tmp_path, [("منظمة الصحة العالمية", "WHO", "forbid", "TERM")])
    doc = nlp("زارت منظمة الصحة العالمية المدينة")
    assert [span._.translation for span in doc.spans["terms"]] == ["World Health Organization"]
    assert "WHO" not in [token._.translation for token in doc]


def test_a_noun_is_corrected_and_its_verb_is_not(tmp_path):
    before = listed(pipeline("en"))
    nlp = pipeline("en", tmp_path, [("quarantine", "كرنتينة", "accept", "NOUN")])
    assert [row for row in listed(nlp) if row not in before] == [("quarantine", "NOUN", ["كرنتينة"])]
    doc = nlp("They will quarantine us until the quarantine ends")
    assert [token.i for token in doc if token._.translation == "كرنتينة"] == [6]


def test_a_row_written_in_the_plural_decides_the_singulars_entry(tmp_path):
    nlp = pipeline("ar", tmp_path, [("المستشفيات", "infirmary")])
    assert listed(nlp, approved=True) == [("مستشفى", "NOUN", ["infirmary"])]


def test_forbidding_a_word_leaves_its_derivative(tmp_path):
    nlp = pipeline("ar", tmp_path, [("لقاح", "vaccination", "forbid")])
    assert nlp("اللقاح")[0]._.translation == "vaccine"
    nlp = pipeline("ar", tmp_path, [("لقاح", "Vaccines", "forbid")])
    assert nlp("اللقاح")[0]._.translation != "vaccine"


def test_a_plural_with_a_row_of_its_own(tmp_path):
    nlp = pipeline("en", tmp_path, [("glass", "كأس"), ("glasses", "نظارة")])
    doc = nlp("He put the glass beside the glasses")
    assert (doc[3]._.translation, doc[6]._.translation) == ("كأس", "نظارة")


def test_a_plural_with_a_meaning_of_its_own_keeps_its_headword(tmp_path):
    nlp = pipeline("en", tmp_path, [("works", "أشغال"), ("hepatitis A", "التهاب الكبد أ")])
    assert [row[0] for row in listed(nlp, approved=True)] == ["works", "hepatitis A"]


@pytest.mark.parametrize(
    ("earlier", "later"), [("e-mail", "email"), ("health care", "healthcare"), ("care unit (CU)", "care unit")]
)
def test_a_later_glossary_wins_in_any_spelling(earlier, later, tmp_path):
    nlp = pipeline("en", tmp_path, [(earlier, "قديم")])
    alsel_spacy.use_glossary(nlp, write_glossary(tmp_path / "later.csv", [(later, "جديد")]), on_top=True)
    assert [row[2] for row in listed(nlp, approved=True)] == [["جديد"]]


def test_select_sees_a_term_through_codes_and_none_inside_them(tmp_path):
    nlp = pipeline("en", tmp_path, [("folder", "مجلد"), ("name", "اسم")])
    assert "مجلد" in [token._.translation for token in nlp("Open the <b>~folder</b>")]
    assert "اسم" not in [token._.translation for token in nlp("Hello {name}")]


ROWS = [
    ("لقاح", "jab", "accept", "NOUN", "The client's word"),
    ("لقاح", "shot", "forbid", "NOUN", ""),
    ("أثر جانبي", "adverse effect", "accept", "TERM", ""),
    ("مستشفى", "hospital", "forbid", "NOUN", ""),
    ("زرافة", "giraffe", "accept", "", ""),
    ("مريض", "", "note", "NOUN", "Ask the reviewer"),
]


def test_a_glossary_goes_out_as_tbx_and_comes_back_unchanged(tmp_path):
    nlp = pipeline("ar", tmp_path, ROWS)
    entries = alsel_spacy.lexicon(nlp, forbidden=True)
    (tmp_path / "out.tbx").write_bytes(alsel_spacy.export(entries, "tbx"))
    alsel_spacy.use_glossary(nlp, tmp_path / "out.tbx")
    assert alsel_spacy.lexicon(nlp, forbidden=True) == entries
    assert {row[0]: row[2] for row in listed(nlp, approved=True)} == {
        "لقاح": ["jab"],
        "أثر جانبي": ["adverse effect"],
        "زرافة": ["giraffe"],
    }


@pytest.mark.parametrize("format", ["tsv", "csv", "xlsx", "tbx"])
def test_approved_terms_go_out_with_their_notes_and_come_back(tmp_path, format):
    nlp = pipeline("ar", tmp_path, ROWS)
    entries = alsel_spacy.lexicon(nlp, approved=True)
    assert entries[0].note == "The client's word"
    (tmp_path / f"out.{format}").write_bytes(alsel_spacy.export(entries, format))
    alsel_spacy.use_glossary(nlp, tmp_path / f"out.{format}")
    assert alsel_spacy.lexicon(nlp, approved=True) == entries


@pytest.mark.parametrize(
    ("lang", "query", "headword"),
    [
        ("ar", "وآثاره الجانبية", "أثر جانبي"),
        ("ar", "بكوفيد‑١٩", "كوفيد-19"),
        ("ar", "children", "طفل"),
        ("ar", "side-effects", "أثر جانبي"),
        ("en", "للمستشفيات", "hospital"),
        ("en", "Covid 19", "COVID-19"),
    ],
)
def test_lookup_takes_any_form(lang, query, headword):
    assert alsel_spacy.lookup(pipeline(lang), query)[0].headword == headword
