"""XLIFF, TMX and Wordfast files, as translation tools write them."""

import copy
import pickle
import zipfile

import pytest
from conftest import write
from hypothesis import given
from hypothesis import strategies as st
from translate.storage import wordfast

from alsel_spacy import InputError, read_pairs
from alsel_spacy.bitext.pairs import Draft, Pair, as_pairs

DOOR = ("باب", "door")


def read(*paths, **options):
    return [pair[:2] for pair in read_pairs(*paths, **options)]


def unit(source="door", target="باب", on_unit="", on_target="", after=""):
    return f"<trans-unit {on_unit}><source>{source}</source><target {on_target}>{target}</target>{after}</trans-unit>"


def xliff(body, header="", target="ar-SA"):
    return (
        '<xliff version="1.2" xmlns:sdl="sdl" xmlns:mq="MQXliff" xmlns:m="m">'
        f'<file source-language="en-US" target-language="{target}"><header>{header}</header>'
        f"<body>{body}</body></file></xliff>"
    )


def xliff_2(body):
    return f'<xliff version="2.0" srcLang="en" trgLang="ar"><file>{body}</file></xliff>'


def tmx(english, arabic="باب"):
    variants = f'<tuv xml:lang="en"><seg>{english}</seg></tuv><tuv xml:lang="ar"><seg>{arabic}</seg></tuv>'
    return f"<tmx><body><tu>{variants}</tu></body></tmx>"


def trados_status(conf, id="1"):
    return f'<sdl:seg-defs><sdl:seg id="{id}" conf="{conf}"/></sdl:seg-defs>'


@pytest.mark.parametrize(
    "target",
    [
        '<mrk mtype="x-sdl-deleted">شباك</mrk><mrk mtype="x-sdl-added">باب</mrk>',
        '<mrk mtype="x-mq-tc" mq:tctype="del">شباك</mrk><mrk mtype="x-mq-tc" mq:tctype="ins">باب</mrk>',
        'ب<mrk mtype="x-sdl-deleted">و<x id="1"/></mrk><mrk mtype="x-sdl-comment">اب</mrk>',
    ],
)
def test_tracked_changes_are_accepted(tmp_path, target):
    assert read(write(tmp_path / "a.xlf", xliff(unit(target=target)))) == [DOOR]


@pytest.mark.parametrize(
    ("text", "english"),
    [
        (tmx("main<ph>\\t</ph>door"), "main door"),
        (tmx('main<ph type="1"/>door<ph/>.'), "main door."),
        (tmx("<bpt>&lt;b></bpt>d<ept>&lt;/b></ept>oo<ph>&lt;i></ph>r"), "door"),
        (tmx("door &#xD83D;&#xDE00; &#55357;&#56832; &#xD83D;&#11;"), "door 😀 😀 \ufffd"),
        (tmx("<![CDATA[R&D <door> &#1;]]>"), "R&D <door> &#1;"),
        (xliff(unit('main<ph>&lt;mq:ch val="&#9;"/></ph>door')), "main door"),
        (xliff(unit('do<x id="7"/>or'), '<tag-defs><tag id="7"><ph>&lt;softHyphen/></ph></tag></tag-defs>'), "door"),
        (xliff(unit('a-<x id="7"/>door'), '<tag-defs><tag id="7"><ph>&lt;br/></ph></tag></tag-defs>'), "a- door"),
        (
            xliff_2(
                '<unit><originalData><data id="d">&lt;wbr/></data><data id="e">&lt;br/></data></originalData><segment>'
                '<source>a<ph dataRef="e"/>do<ph dataRef="d"/>or</source><target>باب</target></segment></unit>'
            ),
            "a door",
        ),
    ],
    ids=range(9),
)
def test_codes_and_references(tmp_path, text, english):
    assert read(write(tmp_path / "a.xml", text)) == [("باب", english)]


@given(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1))
def test_any_text_survives_as_utf16_references(tmp_path_factory, text):
    data = text.encode("utf-16-be")
    references = "".join(f"&#x{data[n : n + 2].hex()};" for n in range(0, len(data), 2))
    path = write(tmp_path_factory.getbasetemp() / "references.tmx", tmx(f"door{references}"))
    assert read(path) == [("باب", f"door{text}")]


def test_braces_are_codes_only_in_phrase(tmp_path):
    text = xliff(unit("{b>main&lt;b}{2}door", "ال{1>باب&lt;1}"))
    assert read(write(tmp_path / "a.mxliff", text)) == [("الباب", "main door")]
    assert read(write(tmp_path / "a.xlf", text))[0][1] == "{b>main<b}{2}door"


@pytest.mark.parametrize(
    ("options", "is_draft"),
    [
        ({"after": trados_status("Draft")}, True),
        ({"after": trados_status("RejectedSignOff")}, True),
        ({"after": trados_status("ApprovedTranslation")}, False),
        ({"on_unit": 'mq:status="PreTranslated"'}, True),
        ({"on_unit": 'mq:status="ManuallyConfirmed"'}, False),
        ({"on_unit": 'm:confirmed="0"'}, True),
        ({"on_target": 'state="needs-review-translation"'}, True),
        ({"on_target": 'state="needs-review-translation"', "on_unit": 'approved="yes"'}, False),
        ({"on_target": 'state-qualifier="mt-suggestion"'}, True),
        ({"on_target": 'state="final" state-qualifier="fuzzy-match"'}, False),
    ],
)
@pytest.mark.parametrize("languages", [("ar", "en"), ("en", "ar")])
def test_drafts(tmp_path, options, is_draft, languages):
    (pair,) = read_pairs(write(tmp_path / "a.xlf", xliff(unit(**options))), languages=languages)
    source, target = DOOR if languages[0] == "ar" else DOOR[::-1]
    assert isinstance(pair, Draft) == is_draft
    assert pair[:2] == (source, "" if is_draft else target)
    assert getattr(pair, "full", pair)[:2] == (source, target)


def test_each_segment_has_its_own_status(tmp_path):
    def marked(first, second):
        return f'<mrk mtype="seg" mid="1_x0020_a">{first}</mrk><mrk mtype="seg" mid="2">{second}</mrk>'

    after = f"<seg-source>{marked('key', 'door')}</seg-source>{trados_status('Draft', '1 a')}"
    trados = write(tmp_path / "a.sdlxliff", xliff(unit(target=marked("قفل", "باب"), after=after)))
    segments = (
        '<segment state="initial"><source>key</source><target>قفل</target></segment>'
        "<segment><source>door</source><target>باب</target></segment>"
    )
    assert read(trados, write(tmp_path / "b.xlf", xliff_2(f"<unit>{segments}</unit>"))) == [("قفل", ""), DOOR] * 2


def test_a_draft_stays_one():
    draft = Draft(Pair(*DOOR, "line 1"))
    for same in (pickle.loads(pickle.dumps(draft)), copy.deepcopy(draft), *as_pairs([draft])):
        assert same == ("باب", "", "line 1")
        assert same.full == (*DOOR, "line 1")


def test_the_nearest_translate_attribute_decides(tmp_path):
    inner = unit("key", "مفتاح") + unit(on_unit='translate="yes"')
    assert read(write(tmp_path / "a.xlf", xliff(f'<group translate="no"><group>{inner}</group></group>'))) == [DOOR]


def test_a_copy_in_a_memory_is_no_translation(tmp_path):
    assert read(write(tmp_path / "a.tmx", tmx("door", "door"))) == [("", "door")]
    assert read(write(tmp_path / "a.tmx", tmx("باب", "باب"))) == [("باب", "")]


def test_an_embedded_original_of_any_size_is_passed_over(tmp_path):
    header = "<internal-file>" + ("QUJD" * 250 + "\n") * 11_000 + "</internal-file>"
    (pair,) = read_pairs(write(tmp_path / "a.sdlxliff", xliff(unit(), header)))
    assert pair[:2] == DOOR
    assert pair.place.endswith("line 11001")


def archive(path, members):
    with zipfile.ZipFile(path, "w") as file:
        for name, text in members.items():
            file.writestr(name, text)
    return path


@pytest.mark.parametrize("suffix", ["sdlrpx", "sdlppx", "mqxlz", "xlz"])
def test_packages(tmp_path, suffix):
    others = {
        "job.sdlproj": "<Project/>",
        "en-US/a.docx": "PK",
        "en-US/a.sdlxliff": xliff(unit(target=""), target=""),
        "fr-FR/a.sdlxliff": xliff(unit(target="porte"), target="fr-FR"),
    }
    assert read(archive(tmp_path / f"a.{suffix}", others | {"ar-SA/a.sdlxliff": xliff(unit())})) == [DOOR]
    with pytest.raises(InputError, match="no translated segments"):
        read(archive(tmp_path / f"a.{suffix}", others))


def test_an_opus_archive(tmp_path):
    members = {"C.ar-en.ar": "باب", "C.ar-en.en": "door", "C.ar-en.xml": "<cesAlign/>", "C.ar-en.scores": "1.2"}
    assert read(archive(tmp_path / "a.zip", members)) == [DOOR]


def test_files_pair_by_name(tmp_path):
    texts = {"1.ar": "باب", "2.ar": "مفتاح", "2.en": "key", "1.en": "door"}
    assert read(*(write(tmp_path / name, text) for name, text in texts.items())) == [DOOR, ("مفتاح", "key")]


def test_wordfast(tmp_path):
    memory = wordfast.WordfastTMFile()
    entry = memory.addsourceunit("the king’s&tA;door")
    entry.target = "باب الملك"
    entry.metadata.update({"src-lang": "EN-US", "target-lang": "AR-SA"})
    text = bytes(memory).decode("utf-16").replace("&'26;t", "&t")
    assert read(write(tmp_path / "a.txt", text, "utf-16")) == [("باب الملك", "the king’s door")]


def test_columns_of_codes_under_a_header_of_codes_are_not_the_text(tmp_path):
    rows = "%EN-US,,%AR-SA,\n" + "EN-US,the door,AR-SA,الباب\n" * 3
    assert read(write(tmp_path / "a.csv", rows))[-1] == ("الباب", "the door")
