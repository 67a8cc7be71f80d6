"""Write the entity recogniser's gazetteer, and its sentences as written words.

NewsFANE is left out: it is ANERcorp's own text again, with other conventions.
"""

import argparse
import random
import re
from collections.abc import Iterable, Iterator, Sequence

import srsly
from spacy.tokens import Doc, DocBin, Span
from spacy.vocab import Vocab

from alsel_spacy import fold, normalize
from alsel_spacy.formats.text import read_lines
from alsel_spacy.tagging.entity_labels import Entity

from ..fetch import BUILT, downloaded
from . import everyday
from .entities import TaggedWord, entity_sentences
from .entity_conventions import DOUBTFUL, Text, conforming, tagged_entities
from .gazetteer import gazetteer, own_lists
from .renaming import Renamer, excerpts
from .rows import text_of
from .texts import words_of

FOLDER = BUILT / "ner"
# The last sentences of ANERcorp's training part are the most like new text.
_NEWS_HELD_OUT = 500
_PLAIN_SENTENCES = 5000
_LONE_WORDS = 2000
_RENAMED_EVERYDAY_COPIES = 4
_RENAMED_NEWS_COPIES = 2
_UNPUNCTUATED_SHARE = 0.3
_STOPS = (".", "؟", "!")
# An English sentence that starts so, and has no other capital, has no name.
_NAMELESS = re.compile(
    "(I|You|He|She|It|We|They|The|This|That|There|What|Where|How|Why|Do|Don't|Is|Are|Can|My|Please|Let)[ '][^A-Z]*"
)


def _text(sentence: Sequence[TaggedWord]) -> Text:
    return Text([word.text for word in sentence], tagged_entities(sentence))


def _conformed(sentence: Sequence[TaggedWord]) -> Text:
    words, entities = _text(sentence)
    return Text(words, list(conforming(words, entities)))


def _everyday(held_out: bool) -> Iterator[Text]:
    for sentence in everyday.sentences(held_out):
        tags = [next((row.entity for row in word if row.entity != "O"), "O") for word in sentence]
        yield _conformed(list(map(TaggedWord, map(text_of, sentence), tags)))


def _some_unpunctuated(texts: Iterable[Text], chance: random.Random) -> Iterator[Text]:
    for words, entities in texts:
        has_stop = len(words) > 1 and words[-1] in _STOPS and all(entity.end < len(words) for entity in entities)
        yield Text(words[:-1] if has_stop and chance.random() < _UNPUNCTUATED_SHARE else words, entities)


def _nameless(chance: random.Random) -> list[Text]:
    pairs = (line.split("\t") for line in read_lines(downloaded("general-tatoeba")))
    sentences = sorted({arabic for arabic, english in pairs if _NAMELESS.fullmatch(english)})
    return [Text(words_of(sentence), []) for sentence in chance.sample(sentences, _PLAIN_SENTENCES)]


def _alone(texts: Sequence[Text], chance: random.Random) -> Iterator[Text]:
    """Names and common words with no context, as in a form or a table."""
    for name, kind in own_lists():
        words = name.split()
        if kind in ("PER", "LOC", "ORG"):
            yield Text(words, [Entity(0, len(words), kind)])
    names = {fold(name) for name, _ in own_lists()}
    common = sorted({normalize(word) for words, entities in texts if not entities for word in words})
    yield from (Text([word], []) for word in chance.sample(common, _LONE_WORDS) if fold(word) not in names)


def _doc(text: Text, vocab: Vocab) -> Doc:
    doc = Doc(vocab, list(text.words))
    known = [Span(doc, start, end, label) for start, end, label in text.entities if label != DOUBTFUL]
    doc.set_ents(known, missing=[doc[start:end] for start, end, label in text.entities if label == DOUBTFUL])
    return doc


def _write(name: str, texts: Iterable[Text]) -> None:
    vocab = Vocab()
    docs = DocBin(["ENT_IOB", "ENT_TYPE"], docs=(_doc(text, vocab) for text in texts))
    docs.to_disk(FOLDER / f"{name}.spacy")
    print(f"{FOLDER / name}.spacy: {len(docs):,} sentences")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--develop", action="store_true", help="hold out the end of ANERcorp, as news-dev.spacy")
    is_developing = parser.parse_args().develop
    FOLDER.mkdir(parents=True, exist_ok=True)
    srsly.write_json(FOLDER / "gazetteer.json", gazetteer())

    news = list(map(_text, entity_sentences("anercorp")))
    if is_developing:
        _write("news-dev", news[-_NEWS_HELD_OUT:])
        news = news[:-_NEWS_HELD_OUT]
    _write("news", news)
    wikipedia = list(map(_conformed, entity_sentences("aqmar")))
    _write("wikipedia", [text for text in wikipedia if text.entities])

    chance = random.Random(0)
    short = list(_everyday(held_out=False))
    plain = [*short, *short, *_nameless(chance)]
    _write("everyday", [*_some_unpunctuated(plain, chance), *_alone(plain, chance)])
    _write("everyday-dev", _everyday(held_out=True))

    renamer = Renamer([*news, *wikipedia, *short], chance)
    named = [text for text in short if text.entities] * _RENAMED_EVERYDAY_COPIES
    named += [excerpt for text in news for excerpt in excerpts(text)] * _RENAMED_NEWS_COPIES
    _write("renamed", _some_unpunctuated(map(renamer.renamed, named), chance))


if __name__ == "__main__":
    main()
