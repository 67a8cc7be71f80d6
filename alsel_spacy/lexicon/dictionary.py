"""Everything that is saved for people to read: the lexicon, its terms, and how translations are spelt."""

from collections.abc import Iterator, Mapping, Sequence

from ..alignment.aligner import Links
from ..bitext.analysis import Analyser
from ..bitext.corpus import ParallelCorpus
from ..bitext.encoding import EncodedText
from ..util.errors import InputError
from ..util.progress import logger
from ..util.state import State
from .entries import Examples, citation_forms, commonest_by_kind, word_entries
from .lexicon import Entry, Lexicon
from .terms import term_entries


def _everyday_counts(analyser: Analyser) -> Mapping[str, int]:
    """Our English lemmatizer knows how common its lemmas are. The Arabic one has read too little general text."""
    models = (getattr(stage, "model", None) for stage in analyser.stages if analyser.lang == "en")
    return next((model.counts for model in models if model and hasattr(model, "counts")), {})


def build_dictionary(
    corpus: ParallelCorpus, sides: Sequence[EncodedText], links: Links, best: Links, examples: int
) -> State:
    """`words` has each target key's usual spelling, and `spellings` any other that an entry gives it."""
    logger.info("Building the lexicon")
    languages, usages = [corpus.source.lang, corpus.target.lang], Examples(sides, corpus.pairs, examples)
    everyday = [*map(_everyday_counts, (corpus.source, corpus.target))]
    cite = [*map(citation_forms, sides, languages, everyday)]
    usual, unusual = commonest_by_kind(sides[1], lambda kind: kind.key, cite[1]), {}
    terms = term_entries(sides, links, languages, usages, everyday, corpus.segments)

    def entries() -> Iterator[Entry]:
        for entry, spellings in word_entries(sides, best, cite, usages):
            unusual.update({f"{own} {key}": text for (own, key), text in spellings.items() if text != usual[key]})
            yield entry
        yield from terms

    lexicon = Lexicon.of(entries())
    if len(lexicon) == len(terms):
        raise InputError("nothing could be learned: no two content words of the corpus align")
    translations = {term.key: term.translations[0].text for term in terms}
    return {"lexicon": lexicon.state, "terms": translations, "words": usual, "spellings": unusual}
