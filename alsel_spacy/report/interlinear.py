"""Each written word above its translation, with the alternatives on hover."""

from spacy.tokens import Doc, Span

from ..morphology.written_words import written_words
from ..pipeline.merged_tokens import proposed
from .templates import render

PAGE_END = "</body>\n</html>\n"
_CANDIDATES_SHOWN = 5


class Html(str):
    """A string that a notebook shows as HTML."""

    def _repr_html_(self) -> str:
        return str(self)


def _word(text: str, tokens: Span, terms: dict[int, str]) -> dict[str, object]:
    """What the template shows of one written word."""
    translations = []
    candidates = []
    for token in tokens:
        if translation := proposed("translation", token):
            translations.append(translation)
        candidates += proposed("candidates", token)[:_CANDIDATES_SHOWN]
    term = next((terms[token.i] for token in tokens if token.i in terms), None)
    return {"text": text, "translation": " ".join(translations), "candidates": candidates, "term": term}


def sentence_html(doc: Doc) -> str:
    terms = {}
    for span in doc.spans.get("terms", ()):
        for token in span:
            terms[token.i] = span._.translation
    words = []
    for word in written_words(doc):
        tokens = doc[word.start : word.start + len(word.pieces)]
        words.append(_word(word.text, tokens, terms))
    direction = doc.vocab.writing_system["direction"]
    return render("sentence.html", words=words, lang=doc.lang_, direction=direction) + "\n"


def page_start() -> str:
    return render("gloss_page.html") + "\n"


def gloss(*docs: Doc) -> Html:
    """Translated Docs as an interlinear gloss, for a notebook or a page."""
    return Html(f"<style>{render('gloss.css')}</style>\n{''.join(map(sentence_html, docs))}")
