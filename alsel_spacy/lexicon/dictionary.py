"""Everything that is saved for people to read: the lexicon, its terms, and how translations are spelt."""

from collections.abc import Iterator, Mapping, Sequence

from ..alignment.aligner import Links
from ..bitext.analysis import Analyser
from ..bitext.corpus import ParallelCorpus
from ..bitext.encoding import EncodedText
from ..util.errors import InputError
from ..util.progress import logger
from ..util.state import State
from .entries import citation_forms, commonest_values, word_entries
from .examples import ExampleFinder
from .lexicon import Entry, Lexicon
from .term_ranking import rank_terms
from .terms import find_terms


def _everyday_counts(analyser: Analyser) -> Mapping[str, int]:
    """Our English lemmatizer knows how common its lemmas are. The Arabic one has read too little general text."""
    if analyser.lang != "en":
        return {}
    for stage in analyser.stages:
        model = getattr(stage, "model", None)
        if model and hasattr(model, "counts"):
            return model.counts
    return {}


def build_dictionary(
    corpus: ParallelCorpus, sides: Sequence[EncodedText], links: Links, best: Links, examples: int
) -> State:
    """Terms come from all the `links`, and words from the `best` link of each token.

    In the result, `words` has each target key's usual spelling, and `spellings` any other that an entry gives it.
    """
    logger.info("Building the lexicon")
    source, target = sides
    finder = ExampleFinder(source, target, corpus.pairs, examples)
    source_counts = _everyday_counts(corpus.source)
    target_counts = _everyday_counts(corpus.target)
    terms = rank_terms(find_terms(corpus, source, target, links, finder), source, source_counts, target_counts)

    cite_source = citation_forms(source, corpus.source.lang, source_counts)
    cite_target = citation_forms(target, corpus.target.lang, target_counts)
    usual_spellings = commonest_values(target, lambda token: token.key, cite_target)
    other_spellings = {}

    def entries() -> Iterator[Entry]:
        """One at a time, so that only their packed forms are all in memory."""
        for word in word_entries(source, target, best, cite_source, cite_target, finder):
            for target_key, text in word.spellings.items():
                if text != usual_spellings[target_key]:
                    other_spellings[f"{word.entry_key} {target_key}"] = text
            yield word.entry
        yield from terms

    lexicon = Lexicon.of(entries())
    if len(lexicon) == len(terms):
        raise InputError("nothing could be learned: no two content words of the corpus align")
    return {
        "lexicon": lexicon.state,
        "terms": {term.key: term.translations[0].text for term in terms},
        "words": usual_spellings,
        "spellings": other_spellings,
    }
