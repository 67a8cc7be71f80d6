"""Without examples, a pipeline keeps no secret of its corpus, and nothing that only one segment has."""

import random
import string

import pytest
import spacy
import srsly
from conftest import PAIRS, ROOT, best, python, saved_bytes, write

import alsel_spacy
from alsel_spacy import InputError

# Each is planted in several distinct segments. None of its pieces may remain.
SECRETS = {
    "qelvira.zubaydi@wexlor-legal.com": ["qelvira", "zubaydi", "wexlor"],
    "https://vault.kestrix.org/plumtor?key=fandor": ["kestrix", "plumtor", "fandor"],
    "brindlewick.co.uk": ["brindlewick"],
    "/srv/morvane/Hollin Drask Files/tessaly notes.txt": ["morvane", "hollin", "drask", "tessaly"],
    r"C:\Users\Yorven Plask Senior\quillon.docx": ["yorven", "plask", "quillon"],
    "192.168.77.203": ["192.168"],
    "4929173650281947": ["49291736"],
    "5310 8264 9917 3058": ["8264", "9917"],
    "+20 (100) 764-93182": ["93182"],
    "٠٥٥٩٨٧٣١٦٤": ["٠٥٥٩٨٧", "0559873"],
    "GB82 WXQZ 7731 5698": ["wxqz", "7731"],
    "Tr0ubvex&dorn": ["ubvex", "tr0ub"],
    "glimmock_Parsifex!": ["glimmock", "parsifex"],
    "Snarvik-77": ["snarvik"],
    "$wizzock": ["wizzock"],
    "زمردخ٧٧": ["زمردخ"],
    "غضنبوش@شركتنا.مصر": ["غضنبوش", "شركتنا"],
}
# One segment, though it comes with other spacing, case, diacritics, numbers, translations and sources.
ONE_SEGMENT = [
    ("دخل زربولون البيت.", "Zorbulon entered the house."),
    ("دخل زربولون البيت.", "Zorbulon entered the house."),
    ("دخل  زربولون البيت", "ZORBULON  entered the house"),
    ("دَخَلَ زربولون البيت 2.", "Zorbulon entered the house 2."),
    ("دخل زربولون البيت.", "Into the house went Zorbulon."),
    ("شرب كلمنتوف الماء.", "Klementov drank the water."),
    ("الماء شربه كلمنتوف.", "Klementov drank the water."),
    ("وجد الولد الرسائل.", "The boy found the letters."),
]
SINGLE_WORDS = ["زربولون", "zorbulon", "كلمنتوف", "klementov"]
PIECES = [piece for pieces in SECRETS.values() for piece in pieces] + SINGLE_WORDS
MODELS = ["context", "thesis"]
DIRECTIONS = [("ar", "en"), ("en", "ar")]

THESIS = """
[nlp]
lang = "{lang}"
pipeline = ["tagger", "stemmer", "proposer"]
tokenizer = {{"@tokenizers": "{tokenizer}"}}

[components]

[components.tagger]
source = "{analyser}"

[components.stemmer]
factory = "alsel_stemmer"

[components.proposer]
factory = "alsel_proposer"
examples = {examples}
model = {{"@misc": "alsel.Cooccurrence.v1"}}
"""


def corpus_with(secrets):
    pairs = PAIRS + ONE_SEGMENT
    for secret in secrets:
        pairs.append((f"كتب الملك {secret} في الكتاب.", f"The king wrote {secret} in the book."))
        pairs.append((f"قرأ الولد ({secret}).", f"The boy read ({secret})."))
        pairs.append((f"وجد الرجل باب {secret} الجديد", f"The man found the new {secret} door"))
    return pairs


def thesis_config(folder, lang, examples=3):
    tokenizer = "alsel.CliticTokenizer.v1" if lang == "ar" else "spacy.Tokenizer.v1"
    analyser = (ROOT / "alsel_spacy/trained" / lang).as_posix()
    text = THESIS.format(lang=lang, tokenizer=tokenizer, analyser=analyser, examples=examples)
    return write(folder / "thesis.cfg", text)


def learned_from(pairs, model, languages, folder, examples=False):
    source, target = languages
    config = thesis_config(folder, source) if model == "thesis" else None
    pairs = pairs if source == "ar" else [pair[::-1] for pair in pairs]
    return alsel_spacy.learn(pairs, config, source_lang=source, target_lang=target, examples=examples)


def saved_files(nlp, folder):
    alsel_spacy.save(nlp, folder)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def pieces_in(nlp, folder):
    """The planted pieces that are in the folder, on the review page or in an export."""
    files = saved_files(nlp, folder)
    # The copy of the general lexicon has some of them by chance. It must be the package's, byte for byte.
    (general,) = (ROOT / "alsel_spacy/trained/general").glob(f"{nlp.lang}-*/knowledge.msgpack")
    packed = general.read_bytes()
    unpacked = saved_bytes(packed).removeprefix(packed)
    own_bytes = [saved_bytes(data).replace(packed, b"").replace(unpacked, b"") for data in files.values()]
    texts = [data.decode("utf-8", "ignore") for data in own_bytes]
    # JSON escapes Arabic letters.
    texts += [str(srsly.json_loads(data)) for name, data in files.items() if name.endswith(".json")]
    texts.append(alsel_spacy.review_page(nlp))
    entries = alsel_spacy.lexicon(nlp)
    texts += [alsel_spacy.export(entries, format).decode() for format in ("tsv", "jsonl", "tbx")]
    everything = "\n".join(texts).lower()
    return [piece for piece in PIECES if piece in everything]


@pytest.mark.parametrize("languages", DIRECTIONS)
@pytest.mark.parametrize("model", MODELS)
def test_no_secret_and_no_word_of_one_segment_remains(model, languages, tmp_path):
    nlp = learned_from(corpus_with(SECRETS), model, languages, tmp_path)
    assert pieces_in(nlp, tmp_path / "private") == []
    word, translation = ("الخبز", "bread") if languages[0] == "ar" else ("the bread", "خبز")
    assert translation in best(spacy.load(tmp_path / "private"), word)[0]


def test_with_examples_the_same_search_finds_them(tmp_path):
    nlp = learned_from(corpus_with(SECRETS), "context", DIRECTIONS[0], tmp_path, examples=True)
    assert {"qelvira", "zorbulon", "زربولون", "glimmock"} <= set(pieces_in(nlp, tmp_path / "open"))
    assert b"qelvira" in saved_bytes((tmp_path / "open/proposer/state.msgpack").read_bytes())


def test_a_config_with_no_examples_does_the_same(tmp_path):
    nlp = alsel_spacy.learn(corpus_with(SECRETS), thesis_config(tmp_path, "ar", examples=0))
    assert pieces_in(nlp, tmp_path / "private") == []


def random_codes(seed):
    chance = random.Random(seed)

    def letters():
        return "".join(chance.choices(string.ascii_letters + "ابتثجح", k=chance.randint(2, 9)))

    return [letters() + mark + letters() for mark in "@./\\_#$%&*+=:;,!?|~^<€7٧"]


@pytest.mark.parametrize("model", MODELS)
def test_other_secrets_give_the_same_bytes_so_no_hash_confirms_a_guess(model, tmp_path):
    folders = []
    for seed, name in enumerate(["Zorbulon", "Marbulon"]):
        pairs = corpus_with(random_codes(seed))
        pairs.append(("فتح الباب.", f"Then {name}ia opened the door."))
        files = saved_files(learned_from(pairs, model, DIRECTIONS[1], tmp_path), tmp_path / name)
        del files["meta.json"]  # which has the pipeline's random identity
        folders.append(files)
    assert [name for name in folders[0] if folders[0][name] != folders[1][name]] == []


def test_an_inflection_of_one_segment_is_not_listed():
    def forms(examples):
        nlp = alsel_spacy.learn(PAIRS + ONE_SEGMENT, examples=examples)
        return alsel_spacy.lookup(nlp, "الرسالة")[0].forms

    assert "الرسائل" in forms(examples=True)
    assert "الرسائل" not in forms(examples=False)


def test_a_term_of_common_words_needs_two_distinct_segments():
    def terms(pairs):
        nlp = alsel_spacy.learn(PAIRS + pairs, examples=False)
        return [entry.headword for entry in alsel_spacy.lexicon(nlp, pos=["TERM"])]

    repeated = [("خبز النهر.", "The river bread."), ("خبز  النهر", "Behold the river bread")] * 2
    assert "خبز النهر" not in terms(repeated)
    assert "خبز النهر" in terms([*repeated, ("هذا خبز النهر.", "This is the river bread.")])


def test_the_neighbours_that_a_word_has_in_one_segment_leave_no_trace():
    def evidence(examples):
        nlp = alsel_spacy.learn([*PAIRS, ("خبز النهر", "river bread")], examples=examples)
        return set(alsel_spacy.explain(nlp, nlp("خبز النهر"))[0]["bread"])

    neighbours = {"before this token", "before this content word", "between these content words"}
    assert neighbours <= evidence(examples=True)
    assert neighbours.isdisjoint(evidence(examples=False))


@pytest.mark.parametrize("model", MODELS)
def test_a_corpus_of_one_segment_is_refused(model, tmp_path):
    with pytest.raises(InputError, match="two different segments"):
        learned_from(ONE_SEGMENT[:3], model, DIRECTIONS[0], tmp_path)


def test_spacy_assemble_with_no_examples_does_the_same(tmp_path):
    sources, targets = zip(*corpus_with(SECRETS), strict=True)
    source = write(tmp_path / "corpus.ar", "\n".join(sources))
    target = write(tmp_path / "corpus.en", "\n".join(targets))
    corpus = {"@readers": "alsel.Bitext.v1", "source": str(source), "target": str(target)}
    config = spacy.util.load_config(thesis_config(tmp_path, "ar", examples=0))
    config["initialize"] = {"components": {"stemmer": {"corpus": corpus}, "proposer": {"corpus": corpus}}}
    config.to_disk(tmp_path / "whole.cfg")
    assert python("-m", "spacy", "assemble", tmp_path / "whole.cfg", tmp_path / "built").returncode == 0
    assert pieces_in(spacy.load(tmp_path / "built"), tmp_path / "private") == []
