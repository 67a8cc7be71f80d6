"""What the taggers share: the spelling that they read and how tags reach the Doc."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from spacy.attrs import NORM
from spacy.language import Language
from spacy.tokens import Doc, Token
from spacy.training import Example

from ..tagging.tagsets import BLANK, TAGSETS
from ..text.english import modernize
from ..text.spelling import is_blank, vowelled
from .component import Component, Scorer

Spelling = Literal["norm", "text", "vowelled", "modern_english"]

SPELLINGS: dict[str, Callable[[Token], str]] = {
    "norm": lambda token: token.norm_,
    "text": lambda token: token.text,
    "vowelled": lambda token: vowelled(token.text),
    "modern_english": lambda token: modernize(token.text.replace("’", "'")),
}
TAGGER_SCORER = {"@scorers": "alsel.TagScorer.v1"}


def visible(doc: Doc) -> list[Token]:
    """The tokens that count as context: a direction mark or a line break parts no two words."""
    return [token for token in doc if not is_blank(token.text)]


def untagged(doc: Doc) -> Doc:
    """A copy with the same tokens, and none of their annotations."""
    bare = Doc(doc.vocab, words=[token.text for token in doc], spaces=[bool(token.whitespace_) for token in doc])
    bare.user_data = {key: value for key, value in doc.user_data.items() if isinstance(key, str)}
    return bare.from_array([NORM], doc.to_array([NORM]))  # type: ignore[arg-type]


class TokenTagger(Component):
    def __init__(self, nlp: Language, name: str, spelling: Spelling, scorer: Scorer | None) -> None:
        super().__init__(name, scorer)
        self.lang = nlp.lang or ""
        self.tagset = TAGSETS.get(self.lang)
        self.spelling = spelling

    def predict(self, tokens: Sequence[Token]) -> list[str]:
        raise NotImplementedError

    def adopt(self, tags: Iterable[str]) -> None:
        """The thesis's tags for numbers and punctuation hold only if the tags learned are the thesis's too."""
        tagset = TAGSETS.get(self.lang)
        self.tagset = tagset if tagset and tagset.covers(tags) else None

    def __call__(self, doc: Doc) -> Doc:
        tokens = visible(doc)
        tags = dict(zip((token.i for token in tokens), self.predict(tokens), strict=True))
        for token in doc:
            tag = tags.get(token.i, token.tag_ or BLANK)
            if tag != token.tag_:
                token.tag_, token.pos_ = tag, self.tagset.pos(tag) if self.tagset else ""
        return doc

    def fixed_tag(self, token: Token) -> str | None:
        return self.tagset.fixed_tag(token.text) if self.tagset else None

    def forms(self, tokens: Iterable[Token]) -> list[str]:
        return [SPELLINGS[self.spelling](token) for token in tokens]

    def tagged_docs(self, examples: Iterable[Example]) -> list[Doc]:
        docs = [example.reference for example in examples if example.reference.has_annotation("TAG")]
        if not docs:
            self.keep_or_refuse("tagged text")
        return docs
