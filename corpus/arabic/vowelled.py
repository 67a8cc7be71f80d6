"""Write the vowelled text that the diacritizer learns from, with the most modern last, and some to develop on."""

from collections.abc import Iterable, Iterator

from alsel_spacy.formats.text import read_lines

from ..fetch import downloaded
from . import everyday
from .rows import FOLDER, text_of
from .texts import is_vowelled, passages

# Lines of Tashkeela's modern part. Before the news come sermons, of which only the Bible's verses are vowelled.
_NEWS = slice(15_100, 18_700)
_ESSAYS = slice(21_400, 33_000)
_OTHER_PROSE = slice(40_400, None)
# One run of passages in so many is kept for development.
_RUN = 40
_NEWS_HELD_OUT_EVERY = 6
_STORIES_HELD_OUT_EVERY = 80


def _passages(lines: Iterable[str]) -> list[str]:
    found = (passage for line in lines for passage in passages(line))
    return list(dict.fromkeys(" ".join(passage) for passage in found if is_vowelled(passage)))


def _part(texts: list[str], every: int, held_out: bool) -> list[str]:
    return [text for n, text in enumerate(texts) if (n // _RUN % every == every - 1) == held_out]


def _everyday(held_out: bool) -> Iterator[str]:
    for sentence in everyday.sentences(held_out):
        yield " ".join(map(text_of, sentence))


def _write(name: str, texts: Iterable[str]) -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    (FOLDER / name).write_text("".join(f"{text}\n" for text in texts), "utf-8")


def main() -> None:
    tashkeela = read_lines(downloaded("tashkeela-modern"))
    news = _passages(tashkeela[_NEWS])
    stories = _passages(read_lines(downloaded("hindawi-children")))
    training = [
        *_part(stories, _STORIES_HELD_OUT_EVERY, held_out=False),
        *_passages(tashkeela[_OTHER_PROSE]),
        *_passages(tashkeela[_ESSAYS]),
        *_everyday(held_out=False),
        *_part(news, _NEWS_HELD_OUT_EVERY, held_out=False),
    ]
    _write("vowelled.txt", training)
    _write("vowelled-dev-news.txt", _part(news, _NEWS_HELD_OUT_EVERY, held_out=True))
    _write("vowelled-dev-stories.txt", _part(stories, _STORIES_HELD_OUT_EVERY, held_out=True))
    _write("vowelled-dev-everyday.txt", _everyday(held_out=True))


if __name__ == "__main__":
    main()
