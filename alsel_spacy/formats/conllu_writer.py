"""Write Docs as CoNLL-U, with a multiword token for each word whose clitics are split."""

import unicodedata
from collections.abc import Iterator, Sequence

from spacy.tokens import Doc, Token

from ..morphology.written_words import written_words
from ..util import extensions

_Word = Sequence[Token]


def _line(*columns: object) -> str:
    return "\t".join(" ".join(str(column).split()) or "_" for column in columns) + "\n"


def _head(token: Token, ids: dict[int, int]) -> tuple[object, str]:
    """A blank token is not written, so its dependents pass to its own head."""
    if not token.dep_:
        return "", ""
    head = next((ids[ancestor.i] for ancestor in token.ancestors if ancestor.i in ids), 0)
    return head, token.dep_.lower() if head else "root"


def _lines(words: Sequence[_Word], spaces: Sequence[bool]) -> Iterator[str]:
    ids = {token.i: n for n, token in enumerate((token for word in words for token in word), 1)}
    for word, space in zip(words, spaces, strict=True):
        spacing = [] if space else ["SpaceAfter=No"]
        if len(word) > 1:
            yield _line(
                f"{ids[word[0].i]}-{ids[word[-1].i]}", "".join(t.text for t in word), *[""] * 7, *spacing or [""]
            )
        for token in word:
            votes = ",".join(f"{name}:{tag}" for name, tag in (extensions.get(token, "votes") or {}).items())
            misc = [
                f"{key}={value}" for key, value in (("Root", extensions.get(token, "root")), ("Votes", votes)) if value
            ]
            features = sorted(token.morph.to_dict().items(), key=lambda feature: feature[0].lower())
            yield _line(
                ids[token.i],
                extensions.get(token, "form") or token.norm_ if len(word) > 1 else token.text,
                token.lemma_,
                token.pos_,
                token.tag_,
                "|".join(map("=".join, features)),
                *_head(token, ids),
                "",
                "|".join(misc + spacing * (len(word) == 1)),
            )


def write_conllu(doc: Doc, number: int) -> str:
    """The sentences of `doc`, numbered `number`-1, `number`-2 and so on, in NFC as the format demands."""
    sentences: list[list[_Word]] = []
    previous = 0
    for start, _, pieces, _ in written_words(doc):
        if not sentences or any(token.is_sent_start for token in doc[previous : start + 1]):
            sentences.append([])
        previous = start + len(pieces)
        sentences[-1].append(list(doc[start:previous]))
    source, blocks = doc.text, []
    for n, words in enumerate(sentences, 1):
        ends = [word[0].idx for word in words[1:]] + [len(source)]
        gaps = (source[word[-1].idx + len(word[-1]) : end] for word, end in zip(words, ends, strict=True))
        spaces = [*[any(map(str.isspace, gap)) for gap in gaps][:-1], True]
        text = "".join("".join(t.text for t in word) + " " * space for word, space in zip(words, spaces, strict=True))
        blocks.append(f"# sent_id = {number}-{n}\n# text = {text.strip()}\n{''.join(_lines(words, spaces))}\n")
    return unicodedata.normalize("NFC", "".join(blocks))
