"""Word documents, as text and as parallel text."""

import random
import zipfile

import docx
import pytest
from conftest import write

from alsel_spacy import InputError, read_lines, read_pairs, segment_of

TRANSITIONAL = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
STRICT = "http://purl.oclc.org/ooxml/wordprocessingml/main"
GUID = "5aa117a5-8634-46ae-8b76-f8d035c6ba47"
PAIRS = [
    ("فتح الوزير المدرسة في عام 2019.", "The minister opened the school in 2019."),
    ("الباب مغلق.", "The door is closed."),
    ("باع المزارع 40 طنا من القمح في سوق المدينة الكبير.", "The farmer sold 40 tons of wheat at the big city market."),
]
ARABIC, ENGLISH = zip(*PAIRS, strict=True)


def relationships(targets):
    listed = "".join(f'<Relationship Type="http://x/{kind}" Target="{target}"/>' for kind, target in targets)
    return f"<Relationships>{listed}</Relationships>"


def package(path, body, others=(), namespace=TRANSITIONAL):
    """`others` has the kind, the root element and the content of each further part."""
    names = f'xmlns="{namespace}" xmlns:w="{namespace}" xmlns:mc="mc"'
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("_rels/.rels", relationships([("officeDocument", "/word/Document2.xml")]))
        archive.writestr("word/document2.xml", f"<document {names}><body>{body}</body></document>")
        targets = [(kind, f"{kind}{number}.xml") for number, (kind, _, _) in enumerate(others)]
        archive.writestr("word/_rels/document2.xml.rels", relationships(targets))
        for (_, target), (_, root, content) in zip(targets, others, strict=True):
            archive.writestr(f"word/{target}", f"<{root} {names}>{content}</{root}>")
    return path


def run(text):
    return f"<r><t>{text}</t></r>"


def paragraph(text):
    return f"<p>{run(text)}</p>"


def field(code, result):
    begin, separate, end = (f'<r><fldChar w:fldCharType="{mark}"/></r>' for mark in ("begin", "separate", "end"))
    return begin + code + separate + result + end


def document(path, paragraphs=(), *tables):
    """Written by python-docx."""
    made = docx.Document()
    for text in paragraphs:
        made.add_paragraph(text)
    for rows in tables:
        table = made.add_table(0, len(rows[0]))
        for row in rows:
            for cell, text in zip(table.add_row().cells, row, strict=True):
                cell.text, *others = text.split("\n")
                for other in others:
                    cell.add_paragraph(other)
    made.save(path)
    return path


def read(*paths, **options):
    return [pair[:2] for pair in read_pairs(*paths, **options)]


BOX = f"<txbxContent>{paragraph('box')}</txbxContent>"
TWICE = f"<mc:AlternateContent><mc:Choice>{BOX}</mc:Choice><mc:Fallback>{BOX}</mc:Fallback></mc:AlternateContent>"
BODIES = {
    "runs": (f"<p>{run('ال')}<proofErr/>{run('باب')}</p><p/>", ["الباب"]),
    "characters": (
        "<p><pPr><tabs><tab/></tabs></pPr><r><t>a</t><tab/><t>b</t><br/><t>c</t><noBreakHyphen/><t>d</t>"
        '<softHyphen/><t>e</t><sym w:char="00A9"/><sym w:char="F0FC"/><t>f\ng</t></r></p>',
        ["a\tb c-de© f g"],
    ),
    "changes": (
        f"<p><del><r><delText>a</delText><br/></r></del><ins>{run('b')}</ins>"
        f"<moveFrom>{run('c')}</moveFrom><moveTo>{run('d')}</moveTo></p>",
        ["bd"],
    ),
    "deleted mark": (f"<p><pPr><rPr><del/></rPr></pPr>{run('do')}</p>{paragraph('or')}", ["door"]),
    "deleted row": (
        f"<tbl><tr><trPr><del/></trPr><tc>{paragraph('a')}</tc></tr><tr><tc>{paragraph('b')}</tc></tr></tbl>",
        ["b"],
    ),
    "fields": (f"<p>{field('<r><instrText>IF</instrText></r>' + field('', run('inner')), run('a'))}</p>", ["a"]),
    "text box": (f"<p>{run('do')}<r>{TWICE}</r>{run('or')}</p>", ["door", "box"]),
    "controls": (
        f"<sdt><sdtContent><p><hyperlink>{run('a')}</hyperlink></p></sdtContent></sdt>"
        f"<sdt><sdtPr><showingPlcHdr/></sdtPr><sdtContent>{paragraph('Click here')}</sdtContent></sdt>",
        ["a"],
    ),
    "hidden": ('<p><r><rPr><vanish/></rPr><t>a</t></r><r><rPr><vanish w:val="0"/></rPr><t>b</t></r></p>', ["b"]),
}


@pytest.mark.parametrize("namespace", [TRANSITIONAL, STRICT], ids=["transitional", "strict"])
@pytest.mark.parametrize(("body", "lines"), BODIES.values(), ids=BODIES)
def test_text(tmp_path, body, lines, namespace):
    assert read_lines(package(tmp_path / "a.docx", body, namespace=namespace)) == lines


def test_the_other_parts_follow_the_body(tmp_path):
    others = [
        ("footer", "ftr", paragraph("foot")),
        ("header", "hdr", paragraph("head")),
        ("header", "hdr", paragraph("head")),
        ("comments", "comments", paragraph("comment")),
        ("endnotes", "endnotes", f"<endnote>{paragraph('end')}</endnote>"),
        ("footnotes", "footnotes", f"<footnote><p><separator/></p></footnote><footnote>{paragraph('note')}</footnote>"),
    ]
    path = package(tmp_path / "a.DOCX", paragraph("متن"), others)
    assert read_lines(str(path), encoding="cp1256") == ["متن", "note", "end", "head", "foot"]


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.doc", b"\xd0\xcf\x11\xe0", "save it as DOCX"),
        ("a.docx", b"\xd0\xcf\x11\xe0", "older format"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "needs a password"),
        ("a.docx", b"", "not a Word document"),
        ("a.docx", b"PK\x05\x06" + bytes(18), "not a Word document"),
        ("a.txt", b"PK\x03\x04", "its own suffix"),
    ],
    ids=range(6),
)
def test_refusals(tmp_path, name, data, message):
    (tmp_path / name).write_bytes(data)
    for reader in (read_lines, read):
        with pytest.raises(InputError, match=message):
            reader(tmp_path / name)


def test_a_document_with_no_text(tmp_path):
    with pytest.raises(InputError, match="has no text"):
        read_lines(document(tmp_path / "a.docx"))


def test_any_damage_gets_one_line(tmp_path):
    path = package(tmp_path / "a.docx", paragraph("door"))
    data = path.read_bytes()
    chance = random.Random(0)
    for position in range(len(data)):
        path.write_bytes(data[:position] + chance.randbytes(1) + data[position + 1 :])
        try:
            assert read_lines(path) == ["door"]
        except InputError as error:
            assert "\n" not in str(error)


@pytest.mark.parametrize("as_text", [False, True])
def test_two_documents_are_sentence_aligned(tmp_path, as_text):
    arabic = document(tmp_path / "a.docx", [" ".join(ARABIC[:2]), ARABIC[2]])
    english = write(tmp_path / "b.txt", " ".join(ENGLISH)) if as_text else document(tmp_path / "b.docx", ENGLISH)
    assert read(arabic, english) == read(english, arabic) == PAIRS
    assert read(arabic, english, languages=("en", "ar")) == [pair[::-1] for pair in PAIRS]
    assert list(read_pairs(arabic, english))[-1].place.endswith("a.docx, paragraph 2")


def test_couples_pair_by_name_beside_a_table(tmp_path):
    paths = [
        document(tmp_path / "one_AR.docx", [ARABIC[0]]),
        document(tmp_path / "two_AR.docx", [ARABIC[1]]),
        write(tmp_path / "two.txt", ENGLISH[1]),
        document(tmp_path / "one.docx", [ENGLISH[0]]),
        document(tmp_path / "three.docx", [], [PAIRS[2]]),
    ]
    assert read(*paths) == PAIRS


def test_one_language_is_not_a_corpus(tmp_path):
    with pytest.raises(InputError, match="has one language"):
        read(document(tmp_path / "a.docx", ARABIC, [(ARABIC[0], "A1"), (ARABIC[1], "B2")]))


def test_a_translators_tables(tmp_path, caplog):
    two_paragraphs = ("\n".join(ENGLISH[1:]), "\n".join(ARABIC[1:]))
    assert read(document(tmp_path / "a.docx", ["Lease"], [PAIRS[0]], [two_paragraphs])) == PAIRS
    assert "outside the tables" in caplog.text


def test_long_cells_are_sentence_aligned(tmp_path):
    assert read(document(tmp_path / "a.docx", [], [("\n".join(ARABIC * 20), " ".join(ENGLISH * 20))])) == PAIRS * 20


TRADOS = [
    ("Segment ID", "Segment status", "Source segment", "Target segment"),
    (f"1{GUID}", "Translated (100%)", "The <5>door</5><6/>", "ال<5>باب</5><6/>"),
    (f"2{GUID}", "Draft (70%)", "key", "قفل"),
]
MEMOQ = [
    ("Important! Don't change segment ID or source text.", "", "", "", ""),
    ("ID", "English (United Kingdom)", "Arabic (Egypt)", "Comment", "Status"),
    (f"1\n{GUID}", "The [1}door{2][3]", "ال[1}باب{2][3]", "", "Confirmed"),
    (f"2\n{GUID}", "key", "قفل", "Is it?", "Edited"),
]


@pytest.mark.parametrize("rows", [TRADOS, MEMOQ], ids=["Trados", "memoQ"])
def test_exports_for_review(tmp_path, rows):
    pairs = list(read_pairs(document(tmp_path / "a.docx", [], rows), languages=("en", "ar")))
    assert [pair[:2] for pair in pairs] == [("The door", "الباب"), ("key", "")]
    assert list(map(segment_of, pairs)) == [
        ("1", 'The <g id="1">door</g><x id="2"/>', 'ال<g id="1">باب</g><x id="2"/>'),
        ("2", "key", "قفل"),
    ]
