"""Each written word above its translation, with the alternatives on hover."""

from spacy.tokens import Doc

from ..morphology.written_words import written_words
from ..util import extensions
from .templates import render

PAGE_END = "</body>\n</html>\n"


class Html(str):
    """A string that a notebook shows as HTML."""

    def _repr_html_(self) -> str:
        return str(self)


def sentence_html(doc: Doc) -> str:
    terms = {token.i: span._.translation for span in doc.spans.get("terms", ()) for token in span}
    words = []
    for start, text, pieces, _ in written_words(doc):
        tokens = doc[start : start + len(pieces)]
        words.append(
            {
                "text": text,
                "translation": " ".join(
                    extensions.get(token, "translation") for token in tokens if extensions.get(token, "translation")
                ),
                "candidates": [pair for token in tokens for pair in extensions.get(token, "candidates")[:5]],
                "term": next((terms[token.i] for token in tokens if token.i in terms), None),
            }
        )
    return render("sentence.html", words=words, lang=doc.lang_, direction=doc.vocab.writing_system["direction"]) + "\n"


def page_start() -> str:
    return render("gloss_page.html") + "\n"


def gloss(*docs: Doc) -> Html:
    """Translated Docs as an interlinear gloss, for a notebook or a page."""
    return Html(f"<style>{render('gloss.css')}</style>\n{''.join(map(sentence_html, docs))}")
