"""TBX termbases: the 2008 and 2019 editions are read, and the 2008 one is written."""

from collections.abc import Iterator, Sequence

from ..lexicon.decisions import ACCEPTED, FORBIDDEN
from ..lexicon.lexicon import TERM, Entry, Translation
from ..text.languages import language_code
from ..util.errors import InputError
from .files import File
from .inline import text_of
from .termbase import ConceptTerm, Status, status_named
from .xml import NOT_XML, XML_LANG, Element, attribute, descendants, elements, name_of

_DOCTYPE = '<!DOCTYPE martif SYSTEM "TBXcoreStructV02.dtd">'
_XCS = "TBXXCSV02.xcs"
_TBX_POS = {"NOUN": "noun", "PROPN": "properNoun", "VERB": "verb", "ADJ": "adjective", "ADV": "adverb"}
_TBX_POS |= {"NUM": "numeral", "AUX": "auxiliary", "ADP": "adposition", "DET": "determiner", "PRON": "pronoun"}
_TBX_POS |= {
    "PART": "particle",
    "SCONJ": "subordinator",
    "CCONJ": "conjunction",
    "INTJ": "interjection",
    "X": "foreign",
}
_UNIVERSAL_POS = {name.lower(): pos for pos, name in _TBX_POS.items()}
_PHRASE = "phraseologicalUnit"
_UNPROCESSED = "unprocessed"
_TBX_STATUS = {
    ACCEPTED: ("administrativeStatus", "preferredTerm-admn-sts"),
    FORBIDDEN: ("administrativeStatus", "deprecatedTerm-admn-sts"),
    "": ("processStatus", _UNPROCESSED),
}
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
    if not pos and notes.get("termtype") == _PHRASE:
        pos = TERM
    note = " ".join(map(text_of, descendants(group, "note")))
    is_proposal = notes.get("processstatus") == _UNPROCESSED and notes.keys().isdisjoint(_STATUS_NOTES)
    return ConceptTerm(lang, text, max(statuses), pos, note, is_proposal)


def read_concepts(file: File) -> Iterator[list[ConceptTerm]]:
    for concept in elements(file, ["termentry", "conceptentry"]):
        terms = []
        for section in descendants(concept, "langset", "langsec"):
            lang = language_code(attribute(section, "lang"))
            terms += [_term(group, lang) for group in descendants(section, "tig", "ntig", "termsec")]
        yield terms


def _concept(entry: Entry, translation: Translation | None, languages: Sequence[str]) -> Element:
    """Each element is in the place that TBX's core structure gives it."""
    from lxml.builder import E

    def term_group(text: str) -> Element:
        group = E.tig(E.term(NOT_XML.sub(" ", text)))
        if entry.pos == TERM:
            group.append(E.termNote(_PHRASE, type="termType"))
        elif entry.pos:
            group.append(E.termNote(_TBX_POS.get(entry.pos, "other"), type="partOfSpeech"))
        return group

    source = term_group(entry.headword)
    if entry.example:
        source.append(E.descrip(NOT_XML.sub(" ", entry.example), type="context"))
    if entry.note:
        source.append(E.note(NOT_XML.sub(" ", entry.note)))
    concept = E.termEntry(E.langSet({XML_LANG: languages[0]}, source))
    if translation:
        target = term_group(translation.text)
        category, value = _TBX_STATUS[translation.status]
        target.append(E.termNote(value, type=category))
        concept.append(E.langSet({XML_LANG: languages[1]}, target))
        origin = f", origin {entry.origin}" if entry.origin else ""
        concept.insert(0, E.note(f"count {translation.count}, probability {round(translation.probability, 3)}{origin}"))
    return concept


def write_tbx(entries: Sequence[Entry], languages: Sequence[str]) -> bytes:
    """A concept for each translation: one word's senses are not synonyms."""
    from lxml import etree
    from lxml.builder import E

    body = E.body()
    for entry in entries:
        translations: Sequence[Translation | None] = entry.translations
        body.extend(_concept(entry, translation, languages) for translation in translations or [None])
    for number, concept in enumerate(body, 1):
        concept.set("id", f"c{number}")
    if not len(body):
        raise InputError("there are no entries to export, and a TBX file must have one: loosen the filters")
    description = E.fileDesc(E.sourceDesc(E.p("Learned from parallel text by alsel_spacy")))
    header = E.martifHeader(description, E.encodingDesc(E.p(_XCS, type="XCSURI")))
    root = E.martif({XML_LANG: languages[0]}, header, E.text(body), type="TBX")
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, doctype=_DOCTYPE, pretty_print=True)
