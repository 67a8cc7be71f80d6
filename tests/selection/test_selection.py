"""The default model: its lexicon, its choices, its terms and its links."""

import copy

import pytest
import spacy
from conftest import PAIRS, best, distinct, write
from hypothesis import given, settings
from hypothesis import strategies as st

import alsel_spacy

SUBJECTS = {"الولد": "boy", "الرجل": "man", "الطبيب": "doctor", "الوزير": "minister", "المعلم": "teacher"}
SCENES = {
    "شرب {} من العين": "The {} drank from the spring",
    "سبح {} في العين": "The {} swam in the spring",
    "فحص {} العين المريضة": "The {} examined the sick eye",
    "أغمض {} العين اليسرى": "The {} closed the left eye",
    "زار {} منظمة الصحة العالمية": "The {} visited the World Health Organization",
    "شكر {} زكريانوس": "The {} thanked Zakarianus",
}
CORPUS = [(a.format(x), b.format(y)) for x, y in SUBJECTS.items() for a, b in SCENES.items()] * 4
CORPUS += [*PAIRS, ("وصل الضيف أمس", "The guest arrived yesterday with Barbalos")]


@pytest.fixture(scope="module")
def nlp():
    return alsel_spacy.learn(distinct(CORPUS))


def choice(nlp, text, word):
    return next((token._.translation, token._.origin) for token in nlp(text) if token.text == word)


def test_the_sentence_decides(nlp):
    assert choice(nlp, "شربت البنت من العين", "العين")[0] == "spring"
    assert choice(nlp, "فحصت البنت العين المريضة", "العين")[0] == "eye"
    (entry,) = alsel_spacy.lookup(nlp, "عيون")[:1]
    assert entry.ambiguous
    assert {t.text: (t.count, t.probability) for t in entry.translations} == {"spring": (40, 0.5), "eye": (40, 0.5)}


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("جاء الملوك", "الملوك", ("king", "lemma")),
        ("هذه فراولة", "فراولة", ("strawberry", "general")),
        ("وصل السيد بربالوس أمس", "بربالوس", ("Barbalos", "transliteration")),
        ("هذا ضظغضظغ", "ضظغضظغ", (None, None)),
    ],
)
def test_unseen_words(nlp, text, word, expected):
    assert choice(nlp, text, word) == expected


def test_glosses_stay_out_of_the_lexicon_and_can_be_turned_off(nlp):
    used = {word.lower().strip(".") for _, target in CORPUS for word in target.split()}
    assert "strawberry" not in used
    assert not alsel_spacy.lookup(nlp, "strawberry")
    assert best(alsel_spacy.learn(PAIRS, glosses=False, general=False), "فراولة") == []


def test_the_lexicon_merges_clitics_and_plurals(learned):
    (entry,) = [entry for entry in alsel_spacy.lexicon(learned) if entry.headword == "مدرسة"]
    assert (entry.pos, entry.count, entry.translations[0].text) == ("NOUN", 4, "school")
    usages = entry.translations[0].examples
    assert len(usages) == 3
    assert all("مد" in u.source[slice(*u.source_span)] and "school" in u.target[slice(*u.target_span)] for u in usages)


@pytest.mark.parametrize("word", ["وبمدارسهم", "الْمَدْرَسَةِ", "مدرسه", "Schools"])
def test_lookup_takes_any_form_in_either_language(learned, word):
    assert "مدرسة" in [entry.headword for entry in alsel_spacy.lookup(learned, word)]


def test_terms(nlp):
    doc = nlp("كتب تقريرا لمنظمة الصحة العالمية")
    (span,) = doc.spans["terms"]
    assert (span.text, span._.translation) == ("منظمة الصحة العالمية", "World Health Organization")
    assert alsel_spacy.lookup(nlp, "world health organization")[0].headword == "منظمة الصحة العالمية"
    assert "الصحة العالمية" not in [entry.headword for entry in alsel_spacy.lexicon(nlp, pos=["term"])]


@settings(max_examples=40)
@given(
    st.lists(st.sampled_from(" ".join(a for a, _ in CORPUS[::7]).split()), max_size=8).map(" ".join) | st.text("aب .\n")
)
def test_candidates_are_probabilities_best_first(nlp, text):
    for token in nlp(text):
        odds = [p for _, p in token._.candidates]
        assert odds == sorted(odds, reverse=True)
        assert sum(odds) <= 1.0001
        assert token._.translation in (None, *[candidate for candidate, _ in token._.candidates[:1]])


def test_a_glossary_overrules_forbids_and_is_saved(nlp, tmp_path):
    rows = [
        "English;Arabic;Decision",
        "monarch;الملك;",
        "spring;عين;forbid",
        "WHO;منظمة الصحة العالمية;accept",
        "zebra crossing;ممر المشاة;",
    ]
    mine = copy.deepcopy(nlp)
    alsel_spacy.use_glossary(mine, write(tmp_path / "terms.csv", "\n".join(rows), "cp1256"))
    alsel_spacy.save(mine, tmp_path / "out")
    for decided in (mine, spacy.load(tmp_path / "out")):
        assert choice(decided, "جاء الملوك", "الملوك") == ("monarch", "glossary")
        assert "spring" not in dict(decided("شرب من العين")[-1]._.candidates)
        doc = decided("عبر ممر المشاة إلى منظمة الصحة العالمية")
        assert [span._.translation for span in doc.spans["terms"]] == ["zebra crossing", "WHO"]
        assert [t.text for t in alsel_spacy.lookup(decided, "عين")[0].translations] == ["eye"]


def test_context_still_chooses_among_accepted_translations(nlp, tmp_path):
    mine = copy.deepcopy(nlp)
    alsel_spacy.use_glossary(mine, write(tmp_path / "terms.tsv", "عين\teye\nعين\tspring\n"))
    assert [choice(mine, text, "العين")[0] for text in ("شرب من العين", "فحص العين المريضة")] == ["spring", "eye"]


@pytest.mark.parametrize(
    ("text", "message"),
    [("source,target,decision\nعين,eye,maybe", "row 2"), ("# alsel glossary 9\nعين,eye", "upgrade")],
)
def test_a_bad_glossary_is_named_before_learning(tmp_path, text, message):
    with pytest.raises(alsel_spacy.InputError, match=message):
        alsel_spacy.learn(iter(pytest.fail, None), glossary=write(tmp_path / "terms.csv", text))


@pytest.mark.parametrize(
    "text",
    [
        "ar,en,action\nماء,water,forbid",
        "Arabic,English,Forbidden\nماء,water,yes",
        "#mine\nماء,water,do not use\nنار,fire",
    ],
)
def test_ways_to_forbid(learned, tmp_path, text):
    mine = copy.deepcopy(learned)
    alsel_spacy.use_glossary(mine, write(tmp_path / "terms.csv", text))
    assert "water" not in best(mine, "الماء")


def test_a_glossary_matches_whole_terms_and_no_function_word_by_accident(learned, tmp_path):
    mine = copy.deepcopy(learned)
    rows = "علي,Ali\nإله,deity\nالمنظمة,WHO\nالسكري,type 2\nالخروج,log out"
    alsel_spacy.use_glossary(mine, write(tmp_path / "terms.csv", rows))
    assert not {"Ali", "deity"} & set(best(mine, "قال له على الباب"))
    pairs = [("المنظمة", "The man who said"), ("السكري", "type 1"), ("الخروج", "log in"), ("الخروج", "He logged out")]
    assert [departure.expected for _, departure in alsel_spacy.check(mine, pairs, only=["glossary"])] == [
        "WHO",
        "type 2",
        "log out",
    ]


def test_english_to_arabic():
    nlp = alsel_spacy.learn([pair[::-1] for pair in PAIRS], source_lang="en", target_lang="ar")
    assert best(nlp, "The kings drank water") == ["ملك", "شرب", "ماء"]


def test_blank_pipelines_and_a_folder_that_is_complete(tmp_path):
    nouns = {"chat": "gato", "chien": "perro", "cheval": "caballo"}
    verbs = {"mange": "come", "dort": "duerme", "court": "corre"}
    pairs = [(f"le {a} {c}", f"el {b} {d}") for a, b in nouns.items() for c, d in verbs.items()]
    spacy.blank("es").to_disk(tmp_path / "es")
    alsel_spacy.save(alsel_spacy.learn(pairs, source_lang="fr", target_pipeline=str(tmp_path / "es")), tmp_path / "out")
    (tmp_path / "es/config.cfg").unlink()
    nlp = spacy.load(tmp_path / "out")
    assert best(nlp, "les chats") == ["gato"]
    assert alsel_spacy.lookup(nlp, "perros")[0].headword == "chien"


def test_a_long_pair_is_aligned_to_its_end(learned):
    source, target = (" ".join(side * 4) for side in zip(*PAIRS, strict=True))
    ((_, links),) = alsel_spacy.align(learned, [(source, target)])
    assert (source.rindex("المدارس"), target.rindex("schools")) in {(a, c) for a, _, c, _ in links}
    with pytest.raises(alsel_spacy.InputError, match="20,000"):
        list(alsel_spacy.align(learned, [(source * 20, target)]))


def test_a_term_that_is_mostly_abbreviated_keeps_both_translations():
    short = [(f"شكر {x} منظمة الصحة العالمية", f"The {y} thanked WHO") for x, y in SUBJECTS.items()] * 9
    (entry,) = alsel_spacy.lookup(alsel_spacy.learn(distinct(CORPUS + short)), "منظمة الصحة العالمية")
    assert [translation.text for translation in entry.translations] == ["World Health Organization", "WHO"]


def test_a_wording_is_listed_once_however_it_was_tagged():
    uses = ["MERS spreads", "They fear MERS", "The MERS virus", "He MERS it", "a MERS", "to MERS", "MERS"]
    lexicon = alsel_spacy.lexicon(alsel_spacy.learn(distinct(CORPUS + [("ميرس", use) for use in uses] * 3)))
    for entry in lexicon:
        texts = [translation.text for translation in entry.translations]
        assert len(texts) == len(set(texts))


def test_learning_ignores_the_global_seed():
    found = []
    for seed in (1, 2):
        spacy.util.fix_random_seed(seed)
        doc = alsel_spacy.learn(distinct(CORPUS))("شربت البنت من العين")
        found.append([token._.candidates for token in doc])
    assert any(found[0])
    assert found[0] == found[1]
