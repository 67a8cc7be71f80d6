"""Build the general lexicon of each direction, and put it into the package."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy
import srsly
from numpy import ndarray

from alsel_spacy.alignment.aligner import Aligner
from alsel_spacy.alignment.hints import LISTED, Hint, Hints, pack
from alsel_spacy.alignment.kernels import SOURCE_SHIFT, TARGET_MASK
from alsel_spacy.bitext.analysis import Analyser, encode_pairs
from alsel_spacy.bitext.corpus import ParallelCorpus
from alsel_spacy.bitext.encoding import EncodedText
from alsel_spacy.bitext.sampling import excerpt
from alsel_spacy.lexicon.dictionary import build_dictionary
from alsel_spacy.lexicon.known_terms import KnownTerms
from alsel_spacy.lexicon.lexicon import TERM, Entry, Lexicon
from alsel_spacy.lexicon.phrase_links import MIN_POSTERIOR, PhraseLinks, link_phrases
from alsel_spacy.lexicon.phrases import PhraseFinder, counts_of_each
from alsel_spacy.pipeline.loading import open_pipeline
from alsel_spacy.selection.general import DICTIONARY, KNOWLEDGE, General, folder_of, sentence_hashes
from alsel_spacy.selection.ranker import Ranker
from alsel_spacy.selection.training import Counted, count_links, even_sample, joined
from alsel_spacy.util.counting import counts_of
from alsel_spacy.util.state import State
from alsel_spacy.util.workers import Workers, default_jobs

from .corpora import EVERYDAY, LIKE_USERS, SCRIPTURE, WRITTEN, pairs_of
from .dictionaries import listings
from .listed import Listed, Pair, arabic_english_pairs
from .spellings import american_spellings
from .terms import general_terms
from .transliteration import transliterator, unit_counts
from .written import known_terms, set_phrases, written_terms

# How many links of one lemma are counted from each part of the corpus.
_LINKS_PER_LEMMA = {SCRIPTURE: 6, EVERYDAY: 24, WRITTEN: 100, LIKE_USERS: 100}
# How often each is counted. A context that is counted twice is never pruned.
_WEIGHTS = {SCRIPTURE: 1, EVERYDAY: 1, WRITTEN: 2, LIKE_USERS: 3}
_COMMON_LINKS = 20
# Its rankers learn for longer than a user would wait.
_MAX_EXAMPLES = 400_000
_EPOCHS = 10
_SMALL_CORPUS = 200
# The aligner keeps the pairs of words with this many links, and this share of either word's.
_MIN_LINKS = 0.5
_MIN_SHARE = 0.02
# A translation that is certain counts as this many links in a user's corpus.
_PRIOR_LINKS = 3.0
# What the corpus shows less often is not in an entry.
_MIN_COUNT = 2
_MIN_TERM_COUNT = 3
_MIN_PROBABILITY = 0.05


class Material(NamedTuple):
    """`starts` has the first sentence of each part of the corpus, and then their number.

    `listed` has the dictionaries' pairs, and among them the `written` terms.
    """

    corpus: ParallelCorpus
    sides: list[EncodedText]
    starts: ndarray
    listed: list[Pair]
    written: list[Pair]

    def flipped(self) -> "Material":
        pairs = [(target, source) for source, target in self.corpus.pairs]
        corpus = self.corpus._replace(pairs=pairs, source=self.corpus.target, target=self.corpus.source)
        listed = [pair.flipped() for pair in self.listed]
        written = [pair.flipped() for pair in self.written]
        return Material(corpus, self.sides[::-1], self.starts, listed, written)


def gather() -> Material:
    parts = [[pair for name in names for pair in pairs_of(name)] for names in _LINKS_PER_LEMMA]
    pairs = [pair for part in parts for pair in part]
    analysers = [
        Analyser.of(open_pipeline(name, for_selection=True)).without_syntax() for name in ("arabic", "english")
    ]
    arabic, english = analysers
    corpus = ParallelCorpus(pairs, arabic, english, Workers(default_jobs()))
    sides = encode_pairs(analysers, pairs, corpus.workers)
    written = written_terms(arabic, english)
    listed = [*arabic_english_pairs(listings(), arabic), *written]
    return Material(corpus, sides, numpy.cumsum([0, *map(len, parts)]), listed, written)


def _is_stray(lemmas: ndarray, links: PhraseLinks) -> ndarray:
    """A translation that a common word has only once is too often a wrong link to be counted twice."""
    _, targets = numpy.unique([token.key for token in links.types], return_inverse=True)
    pair_counts = counts_of_each(lemmas.astype("uint64") << 32 | targets[links.type_ids].astype("uint64"))
    return (pair_counts == 1) & (counts_of(lemmas)[lemmas] >= _COMMON_LINKS)


def _sampled(material: Material, links: PhraseLinks) -> PhraseLinks:
    source, _ = material.sides
    lemmas = source.numbered(lambda token: f"{token.lexeme} {token.word_class}", {})[links.tokens]
    bounds = links.tokens.searchsorted(source.starts[material.starts])
    is_stray = _is_stray(lemmas, links)
    rows = []
    for first, end, part in zip(bounds, bounds[1:], _LINKS_PER_LEMMA, strict=False):
        sample = first + even_sample(lemmas[first:end], _LINKS_PER_LEMMA[part])
        rows.append(sample.repeat(numpy.where(is_stray[sample], 1, _WEIGHTS[part])))
    return links.select(numpy.concatenate(rows))


def _pruned(aligner: Aligner) -> tuple[Aligner, dict[str, str]]:
    """The aligner with its surer pairs of words, and those as priors for another."""
    sources = aligner.pairs >> SOURCE_SHIFT
    targets = aligner.pairs & TARGET_MASK
    forward = aligner.counts / (numpy.bincount(sources, aligner.counts)[sources] + 1)
    backward = aligner.counts / (numpy.bincount(targets, aligner.counts)[targets] + 1)
    kept = numpy.flatnonzero((aligner.counts >= _MIN_LINKS) & (numpy.maximum(forward, backward) >= _MIN_SHARE))
    links = _PRIOR_LINKS * (forward + backward) / 2
    source_keys, target_keys = aligner.words
    priors = defaultdict(list)
    for n in kept[aligner.counts[kept] >= 2 * _MIN_LINKS].tolist():
        priors[source_keys[sources[n]]].append(Hint(target_keys[targets[n]], "", LISTED, links[n]))
    pruned = replace(aligner, pairs=aligner.pairs[kept], counts=aligner.counts[kept])
    return pruned, {key: pack(hints) for key, hints in priors.items()}


def _attested(learned: Sequence[Entry]) -> Iterator[Entry]:
    for entry in learned:
        needed = _MIN_TERM_COUNT if entry.pos == TERM else _MIN_COUNT
        kept = [
            found for found in entry.translations if found.count >= needed and found.probability >= _MIN_PROBABILITY
        ]
        if kept:
            yield replace(entry, translations=kept)


def _entries(material: Material, learned: Sequence[Entry]) -> list[Entry]:
    """The corpus's words that are well attested, the dictionaries' for any other word, and the terms."""
    attested = list(_attested(learned))
    listed = list(Listed(material.listed).entries())
    words = [entry for entry in attested if entry.pos != TERM]
    seen = {(entry.headword.lower(), entry.pos == "VERB") for entry in words}
    for entry in listed:
        name = (entry.headword.lower(), entry.pos == "VERB")
        if entry.pos != TERM and name not in seen:
            seen.add(name)
            words.append(entry)
    learned_terms = [entry for entry in attested if entry.pos == TERM]
    listed_terms = [entry for entry in listed if entry.pos == TERM]
    own_terms = [entry for entry in Listed(material.written).entries() if entry.pos == TERM]
    like_users = range(material.starts[-3], material.starts[-1])
    terms = general_terms(own_terms, learned_terms, listed_terms, material.listed, material.sides, like_users)
    return words + terms


def _as_a_user(material: Material, sentences: range, general: General) -> Counted:
    corpus = material.corpus._replace(pairs=material.corpus.pairs[sentences.start : sentences.stop])
    is_chosen = numpy.zeros(len(material.corpus.pairs), "bool")
    is_chosen[sentences.start : sentences.stop] = True
    sides = [excerpt(side, is_chosen) for side in material.sides]
    hints = Hints.learn([corpus.source.lang, corpus.target.lang], sides[1].types, use_glosses=True)
    aligners_hints = general.added_to(hints)
    aligner = Aligner.train(sides, aligners_hints, corpus.workers)
    links = aligner.align(sides, aligners_hints, corpus.workers, floor=MIN_POSTERIOR)
    phrase_links = link_phrases(corpus, list(map(PhraseFinder, sides)), links, aligners_hints)
    return count_links(sides, phrase_links, hints, corpus.workers, general=general, max_examples=_MAX_EXAMPLES)


def _first_ranker(material: Material, knowledge: State, links: PhraseLinks) -> State:
    """Learn from the last part of the corpus, whole and in pieces, with the knowledge of the others behind it."""
    first, end = material.starts[-2:].tolist()
    earlier_links = links.select(links.tokens < material.sides[0].starts[first])
    hints = Hints(**knowledge["hints"])
    earlier = count_links(material.sides, earlier_links, hints, material.corpus.workers, prune=True).selector()
    general = General(knowledge | {"selector": earlier.state(), "sentences": []})
    pieces = [range(start, start + _SMALL_CORPUS) for start in range(first, end - _SMALL_CORPUS, 2 * _SMALL_CORPUS)]
    counted = [_as_a_user(material, sentences, general) for sentences in (range(first, end), *pieces)]
    examples = joined([each.examples for each in counted])
    return Ranker.train(examples, numpy.concatenate([each.answers for each in counted]), epochs=_EPOCHS).state()


def hints_for(material: Material) -> Hints:
    corpus, sides, _, pairs, _ = material
    # With no reverse glosses, which would be a copy of Buckwalter's.
    hints = Hints.learn([corpus.source.lang, corpus.target.lang], sides[1].types, corpus.source.lang == "ar")
    return replace(hints, listed=Listed(pairs).hints())


def _names(entries: Sequence[Entry], pairs: Sequence[Pair], source_lang: str) -> Iterator[tuple[str, str]]:
    """The names of the corpus and the dictionaries, Arabic first."""
    found = [(entry.headword, entry.translations[0].text) for entry in entries if entry.pos == "PROPN"]
    found += [(pair.source.text, pair.target.text) for pair in pairs if pair.pos == "PROPN"]
    return iter(found) if source_lang == "ar" else ((target, source) for source, target in found)


def build(material: Material, hints: Hints, aligner: Aligner) -> None:
    corpus, sides, _, pairs, written = material
    languages = [corpus.source.lang, corpus.target.lang]
    links = aligner.align(sides, hints, corpus.workers, floor=MIN_POSTERIOR)
    finders = list(map(PhraseFinder, sides))
    phrase_links = link_phrases(corpus, finders, links, hints)
    dictionary = build_dictionary(corpus, finders, links, phrase_links, hints, KnownTerms({}), examples=0)
    learned = Lexicon(dictionary["lexicon"]).entries
    entries = _entries(material, learned)
    # Among so many names, one that only sounds alike is nearly always another.
    hints = replace(hints, names={})
    phrase_links = _sampled(material, phrase_links)
    aligner, priors = _pruned(aligner)
    aliases = american_spellings(sides[0].types, hints) if languages[0] == "en" else {}
    counted = count_links(
        sides, phrase_links, hints, corpus.workers, prune=True, max_examples=_MAX_EXAMPLES, aliases=aliases
    )
    knowledge = {
        "hints": vars(hints),
        "selector": counted.selector(_EPOCHS).state(),
        "words": dictionary["words"],
        "spellings": dictionary["spellings"],
        "terms": {entry.key: entry.translations[0].text for entry in entries if entry.pos == TERM},
        "known_terms": known_terms(written),
        "set_phrases": set_phrases(corpus.source),
        "transliterator": transliterator(unit_counts(_names(learned, pairs, languages[0])), languages[1]),
        "priors": priors,
        "sentences": numpy.union1d(*map(sentence_hashes, sides)),
    }
    knowledge["first_ranker"] = _first_ranker(material, knowledge, phrase_links)
    folder = folder_of(languages)
    folder.mkdir(parents=True, exist_ok=True)
    srsly.write_msgpack(folder / KNOWLEDGE, knowledge)
    srsly.write_msgpack(folder / DICTIONARY, {"aligner": aligner.state(), "lexicon": Lexicon.of(entries).state})
    print(f"{folder}: {len(entries):,} entries, {len(knowledge['terms']):,} of them terms")


def main() -> None:
    from_arabic = gather()
    for material in (from_arabic, from_arabic.flipped()):
        hints = hints_for(material)
        build(material, hints, Aligner.train(material.sides, hints, material.corpus.workers))


if __name__ == "__main__":
    main()
