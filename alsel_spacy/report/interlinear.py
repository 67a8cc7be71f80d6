"""Each written word above its translation, with the alternatives on hover."""

import re

from spacy.tokens import Doc, Span

from ..morphology.written_words import written_words
from ..pipeline.merged_tokens import proposed
from ..text.spelling import has_arabic
from .templates import render

PAGE_END = "</body>\n</html>\n"
_CANDIDATES_SHOWN = 5
# The second token of "don't", "it's" or "cannot".
_REST_OF_A_WORD = re.compile("['’]?[A-Za-z]")


class Html(str):
    """A string that a notebook shows as HTML."""

    def _repr_html_(self) -> str:
        return str(self)


def _continues_a_word(tokens: Span) -> bool:
    if tokens.start == 0:
        return False
    before = tokens.doc[tokens.start - 1]
    touches_a_word = not before.whitespace_ and before.text[-1].isalnum() and not has_arabic(before.text)
    return touches_a_word and _REST_OF_A_WORD.match(tokens.text) is not None


def _words(doc: Doc) -> list[Span]:
    """The words as they are written, with their clitics and contractions."""
    spans: list[Span] = []
    for word in written_words(doc):
        tokens = doc[word.start : word.start + len(word.pieces)]
        if spans and _continues_a_word(tokens):
            tokens = doc[spans.pop().start : tokens.end]
        spans.append(tokens)
    return spans


def _direction(text: str, around: str) -> str:
    """A bracket has no direction of its own, and faces the wrong way unless it takes its sentence's."""
    if has_arabic(text):
        return "rtl"
    return "auto" if any(map(str.isalnum, text)) else around


def _word(tokens: Span, terms: dict[int, str]) -> dict[str, object]:
    """What the template shows of one written word."""
    translations = []
    candidates = []
    for token in tokens:
        if translation := proposed("translation", token):
            translations.append(translation)
        candidates += proposed("candidates", token)[:_CANDIDATES_SHOWN]
    term = next((terms[token.i] for token in tokens if token.i in terms), None)
    return {"text": tokens.text, "translation": " ".join(translations), "candidates": candidates, "term": term}


def sentence_html(doc: Doc) -> str:
    terms = {}
    for span in doc.spans.get("terms", ()):
        for token in span:
            terms[token.i] = span._.translation
    words = [_word(tokens, terms) for tokens in _words(doc)]
    direction = doc.vocab.writing_system["direction"]
    return render("sentence.html", words=words, lang=doc.lang_, direction=direction, direction_of=_direction) + "\n"


def page_start() -> str:
    return render("gloss_page.html") + "\n"


def gloss(*docs: Doc) -> Html:
    """Translated Docs as an interlinear gloss, for a notebook or a page."""
    return Html(f"<style>{render('gloss.css')}</style>\n{''.join(map(sentence_html, docs))}")
