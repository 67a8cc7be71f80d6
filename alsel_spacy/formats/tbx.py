"""TBX termbases: the 2008 and 2019 editions are read, and the 2008 one is written."""

from collections.abc import Iterator, Sequence

from ..lexicon.lexicon import Entry
from ..text.languages import language_code
from ..util.errors import InputError
from .files import File
from .inline import text_of
from .termbase import ConceptTerm, Status, status_named
from .xml import NOT_XML, XML_LANG, Element, attribute, descendants, elements, name_of

_DOCTYPE = '<!DOCTYPE martif SYSTEM "TBXcoreStructV02.dtd">'
_XCS = "TBXXCSV02.xcs"
_TBX_POS = {"NOUN": "noun", "PROPN": "properNoun", "VERB": "verb", "ADJ": "adjective", "ADV": "adverb"}
_UNIVERSAL_POS = {name.lower(): pos for pos, name in _TBX_POS.items()}
_STATUS_NOTES = ("administrativestatus", "normativeauthorization", "usagestatus", "status")


def _term(group: Element, lang: str) -> ConceptTerm:
    notes = {}
    for note in descendants(group, "termnote", "descrip", "partofspeech", *_STATUS_NOTES):
        # The 2019 edition may name the element after the data category.
        notes[note.get("type", name_of(note)).lower()] = text_of(note)
    statuses = [status_named(notes.get(name, "")) or Status.PREFERRED for name in _STATUS_NOTES]
    if notes.get("forbidden", "").lower() == "true":  # as Phrase writes it
        statuses.append(Status.FORBIDDEN)
    text = " ".join(map(text_of, descendants(group, "term")))
    pos = _UNIVERSAL_POS.get(notes.get("partofspeech", "").lower(), "")
    return ConceptTerm(lang, text, max(statuses), pos)


def read_concepts(file: File) -> Iterator[list[ConceptTerm]]:
    for concept in elements(file, ["termentry", "conceptentry"]):
        terms = []
        for section in descendants(concept, "langset", "langsec"):
            lang = language_code(attribute(section, "lang"))
            terms += [_term(group, lang) for group in descendants(section, "tig", "ntig", "termsec")]
        yield terms


def write_tbx(entries: Sequence[Entry], languages: Sequence[str]) -> bytes:
    """A concept for each translation: one word's senses are not synonyms."""
    from lxml import etree
    from lxml.builder import E

    def lang_set(lang: str, text: str, pos: str) -> Element:
        term = E.term(NOT_XML.sub(" ", text))
        note = E.termNote(_TBX_POS.get(pos, "other"), type="partOfSpeech")
        return E.langSet({XML_LANG: lang}, E.tig(term, note))

    body = E.body()
    number = 0
    for entry in entries:
        for translation in entry.translations:
            number += 1
            note = E.note(f"count {translation.count}, probability {round(translation.probability, 3)}")
            source = lang_set(languages[0], entry.headword, entry.pos)
            target = lang_set(languages[1], translation.text, entry.pos)
            body.append(E.termEntry(note, source, target, id=f"c{number}"))
    if not number:
        raise InputError("there are no entries to export, and a TBX file must have one: loosen the filters")
    description = E.fileDesc(E.sourceDesc(E.p("Learned from parallel text by alsel_spacy")))
    header = E.martifHeader(description, E.encodingDesc(E.p(_XCS, type="XCSURI")))
    root = E.martif({XML_LANG: languages[0]}, header, E.text(body), type="TBX")
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, doctype=_DOCTYPE, pretty_print=True)
