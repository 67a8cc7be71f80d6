"""A small memory with terms, and pipelines learned from it in each direction."""

import csv
from functools import cache

from conftest import PAIRS

import alsel_spacy

MEMORY = [
    ("وصل اللقاح الجديد", "The new vaccine arrived"),
    ("اللقاحات آمنة", "The vaccines are safe"),
    ("أخذ الطفل اللقاح", "The child took the vaccine"),
    ("يحمي اللقاح الأطفال", "The vaccine protects children"),
    ("نحتاج إلى لقاح", "We need a vaccine"),
    ("دخل المريض المستشفى", "The patient entered the hospital"),
    ("المستشفيات مغلقة", "The hospitals are closed"),
    ("زار الطبيب المرضى في المستشفى", "The doctor visited the patients in the hospital"),
    ("الآثار الجانبية نادرة", "Side effects are rare"),
    ("للدواء آثار جانبية", "The medication has side effects"),
    ("وصف الطبيب الآثار الجانبية", "The doctor described the side effects"),
    ("ظهر أثر جانبي جديد", "A new side effect appeared"),
    ("انتهى الحجر الصحي", "The quarantine ended"),
    ("بدأ الحجر الصحي أمس", "The quarantine began yesterday"),
    ("الحجر الصحي طويل", "The quarantine is long"),
    ("عزلوا المسافرين", "They quarantined the travellers"),
    ("انتشر كوفيد-19 بسرعة", "COVID-19 spread quickly"),
    ("أعراض كوفيد-19 كثيرة", "The symptoms of COVID-19 are many"),
    ("حذرت منظمة الصحة العالمية من المرض", "The World Health Organization warned of the disease"),
    ("نشرت منظمة الصحة العالمية تقريرا", "The World Health Organization published a report"),
    ("زارت منظمة الصحة العالمية المدينة", "The WHO visited the city"),
    ("ساعدت منظمة الصحة العالمية الأطباء", "The WHO helped the doctors"),
    ("شكر الملك منظمة الصحة العالمية", "The king thanked the World Health Organization"),
]


@cache
def _learned(source_lang):
    pairs = [pair if source_lang == "ar" else pair[::-1] for pair in [*PAIRS, *MEMORY]]
    return alsel_spacy.learn(pairs, source_lang=source_lang)


def write_glossary(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("source", "target", "decision", "pos", "note"), *rows])
    return path


def pipeline(source_lang, folder=None, rows=()):
    """Shared by the tests, each of which gives it its own glossary."""
    nlp = _learned(source_lang)
    alsel_spacy.use_glossary(nlp, write_glossary(folder / "glossary.csv", rows) if rows else [])
    return nlp


def language_of(text):
    return "en" if next(filter(str.isalpha, text)).isascii() else "ar"
