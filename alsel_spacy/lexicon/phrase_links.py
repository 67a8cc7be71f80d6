"""Each source word's translation in the corpus: a word or a whole phrase, its own or shared with its neighbours."""

from collections import Counter
from typing import NamedTuple

import numpy
from numpy import ndarray

from ..alignment.aligner import Links
from ..alignment.hints import Hints
from ..bitext.corpus import ParallelCorpus
from ..bitext.encoding import EncodedText, TokenType, key_function
from ..text.negation import without_negative_affix
from ..util.counting import counts_of, mode
from .citation import Citer
from .growing import UNLINKED, GrownLinks
from .phrases import PhraseFinder, counts_of_each, extend_hashes
from .token_roles import HYPHEN, LINKER, NEGATOR, PARTICLE, PUNCTUATION, VERB, is_content, is_nominal

MIN_POSTERIOR = 0.3
# Of two neighbours that are linked to one word, one has it alone if its posterior is so much higher.
_CLEAR_LEAD = 0.3
# A translation is a word's own if the word has it alone in this share of their links.
_MIN_SHARE_ALONE = 0.25
# A word absorbs an untranslated neighbour that it has in so many of these links, and in this share of them.
_MIN_ABSORBED = 3
_MIN_ABSORBED_SHARE = 0.7
_NEGATOR_REACH = 7
# A word such as "unknown" may take in a negator from the start of a long clause, unless one stands just before it.
_CLAUSE_REACH = 14
_ANSWER_REACH = 2
_WORDING_SAMPLE = 12


class PhraseLinks(NamedTuple):
    """Source token `tokens[n]` is translated by the target tokens `firsts[n]` to `lasts[n]`.

    Those make the word or phrase `types[type_ids[n]]`. The types start with the target side's own. If `is_shared[n]`,
    it translates the token together with a neighbour, as "password" does المرور. If `is_fused[n]`, it does so
    here, but may also translate the token alone. If `is_negated[n]`, it takes in a negator, as "unknown"
    does for the معروف of غير معروف.
    """

    tokens: ndarray
    firsts: ndarray
    lasts: ndarray
    type_ids: ndarray
    is_shared: ndarray
    is_fused: ndarray
    is_negated: ndarray
    types: list[TokenType]

    def select(self, rows: ndarray | slice) -> "PhraseLinks":
        *columns, types = self
        return PhraseLinks(*(column[rows] for column in columns), types)  # type: ignore[call-arg, arg-type, index]


def _select(links: Links, which: ndarray) -> Links:
    return Links(links.source[which], links.target[which], links.posterior[which])


def _best_content_links(sides: list[EncodedText], links: Links) -> Links:
    """The likely links to content words, and only the best of a source token's."""
    source, target = sides
    to_content = target.column(lambda token_type: token_type.content, "bool")
    likely = _select(links, (links.posterior >= MIN_POSTERIOR) & to_content[links.target])
    highest = numpy.zeros(len(source.ids), "float32")
    numpy.maximum.at(highest, likely.source, likely.posterior)
    best = numpy.flatnonzero(likely.posterior == highest[likely.source])
    is_first_of_tie = numpy.diff(likely.source[best], prepend=-1) > 0
    return _select(likely, best[is_first_of_tie])


def _has_partner(grown: GrownLinks, posteriors: ndarray) -> ndarray:
    """Whether the content word next to each source word is linked to the same word, about as surely."""
    roles = grown.source.roles
    ones = grown.tokens[:-1]
    others = grown.tokens[1:]
    is_joined = numpy.isin(roles.take(ones + 1, mode="clip"), (LINKER, HYPHEN))
    are_neighbours = (others == ones + 1) | ((others == ones + 2) & is_joined)
    are_partners = are_neighbours & (grown.heads[:-1] == grown.heads[1:])
    are_partners &= is_content(roles[ones]) & is_content(roles[others])
    lead = posteriors[:-1] - posteriors[1:]
    has_partner = numpy.zeros(len(grown.tokens), "bool")
    has_partner[:-1] = are_partners & (lead < _CLEAR_LEAD)
    has_partner[1:] |= are_partners & (-lead < _CLEAR_LEAD)
    return has_partner


def _absorbs_neighbour(grown: GrownLinks) -> ndarray:
    """Whether one word, with no other translation, mostly stands beside the source word when it has this one."""
    source = grown.source
    head_of = numpy.full(len(source.roles), UNLINKED, "int32")
    head_of[grown.tokens] = grown.heads
    pair_counts = counts_of_each(grown.pairs)
    absorbs = numpy.zeros(len(grown.tokens), "bool")
    for step in (-1, 1):
        is_nominal_pair = is_nominal(source.at(grown.tokens, step)) & is_nominal(source.roles[grown.tokens])
        heads = head_of.take(grown.tokens + step, mode="clip")
        rows = numpy.flatnonzero(is_nominal_pair & ((heads == UNLINKED) | (heads == grown.heads)))
        counts = counts_of_each(extend_hashes(grown.pairs[rows], source.hashes(grown.tokens[rows] + step, 1)))
        absorbs[rows] |= (counts >= _MIN_ABSORBED) & (counts >= _MIN_ABSORBED_SHARE * pair_counts[rows])
    return absorbs


def _is_in_code(grown: GrownLinks) -> ndarray:
    return grown.source.is_bound(grown.tokens, -1) | grown.source.is_bound(grown.tokens, 1)


def _is_negated(grown: GrownLinks) -> ndarray:
    is_negative = grown.target.has_negative_affix[grown.heads]
    follows_negator = grown.source.has_negator(grown.tokens, _CLAUSE_REACH)
    is_answered = grown.target.has_negator(grown.heads, _ANSWER_REACH)
    return is_negative & follows_negator & ~is_answered & (grown.source.roles[grown.tokens] != NEGATOR)


def _is_fused(grown: GrownLinks, posteriors: ndarray) -> ndarray:
    source = grown.source
    has_particle = (source.roles[grown.tokens] == VERB) & (source.at(grown.tokens, 1) == PARTICLE)
    is_negated = source.has_negator(grown.tokens, 2) & (source.roles[grown.tokens] != NEGATOR)
    takes_negation = is_negated & ~grown.target.has_negator(grown.heads, _NEGATOR_REACH, _NEGATOR_REACH)
    with_neighbour = _has_partner(grown, posteriors) | _absorbs_neighbour(grown)
    return with_neighbour | has_particle | _is_in_code(grown) | takes_negation


def _is_shared(grown: GrownLinks, is_fused: ndarray, hints: Hints) -> ndarray:
    """The fused links, less those whose translation the word also has alone, in the corpus or a dictionary."""
    _, pair_numbers = numpy.unique(grown.pairs, return_inverse=True)
    share_alone = numpy.bincount(pair_numbers, ~is_fused) / counts_of(pair_numbers)
    is_shared = is_fused & (share_alone[pair_numbers] < _MIN_SHARE_ALONE)
    rows = numpy.flatnonzero(is_shared & ~_is_in_code(grown))
    is_shared[rows] = ~grown.pairs_where(lambda word, head: any(hint.key == head.key for hint in hints(word)), rows)
    return is_shared


def _says_the_opposite(grown: GrownLinks, lang: str) -> ndarray:
    """Whether a word such as "unknown" is linked to one word that more often translates "known"."""
    source = grown.source.text
    target = grown.target.text
    type_pairs, numbers, counts = numpy.unique(
        source.ids[grown.tokens].astype("int64") << 32 | target.ids[grown.heads],
        return_inverse=True,
        return_counts=True,
    )
    pairs = [(source.types[pair >> 32], target.types[pair & 0xFFFFFFFF]) for pair in type_pairs.tolist()]
    link_counts: Counter[tuple[str, str]] = Counter()
    for (word, translation), count in zip(pairs, counts.tolist(), strict=True):
        link_counts[word.key, translation.key] += count
    key_of = key_function(lang)
    is_opposite = []
    for word, translation in pairs:
        positive = without_negative_affix(word.lemma)
        own_count = link_counts[word.key, translation.key]
        is_opposite.append(bool(positive) and 2 * link_counts[key_of(positive), translation.key] >= own_count)
    return numpy.array(is_opposite, "bool")[numbers] & (grown.firsts == grown.heads)


def _phrase_type(corpus: ParallelCorpus, citers: list[Citer], grown: GrownLinks, rows: ndarray) -> TokenType:
    """The phrase of these links, in its commonest wording."""
    source, target = citers
    wordings = []
    for row in rows[:_WORDING_SAMPLE].tolist():
        first = int(grown.firsts[row])
        last = int(grown.lasts[row])
        tokens = target.text.types_of(first, last + 1)
        words = source.text.types_of(grown.tokens[row], grown.tokens[row] + 1)
        source_sentence, sentence = corpus.pairs[int(target.text.sentence_of(grown.firsts[row]))]
        singular = source.is_plural(words) and target.can_be_singular(tokens)
        is_name = source.is_name(source_sentence, words)
        wordings.append(
            target.phrase(sentence, first, last, is_name=is_name, singular=singular, is_verb=words[0].pos == "VERB")
        )
    text = mode(wordings)
    key = " ".join([token.key for token in tokens])
    head = target.text.types[target.text.ids[grown.heads[rows[0]]]]
    return TokenType(text=text, lemma=text, key=key, pos=head.pos, root="", grammar="", content=True)


def _is_acronym_of_many(grown: GrownLinks, is_shared: ndarray) -> ndarray:
    is_acronym = grown.target.text.column(lambda token: token.text.isupper() and token.text.isalpha(), "bool")
    return is_shared & is_acronym[grown.heads] & (grown.firsts == grown.lasts)


def link_phrases(corpus: ParallelCorpus, sides: list[PhraseFinder], links: Links, hints: Hints) -> PhraseLinks:
    """At most one link for each source token. Those that may reverse a meaning are left out."""
    source, target = sides
    best = _best_content_links([source.text, target.text], links)
    grown = GrownLinks(source, target, links, best, hints)
    is_negated = _is_negated(grown)
    is_fused = _is_fused(grown, best.posterior) | is_negated
    is_shared = _is_shared(grown, is_fused, hints) | is_negated
    is_kept = ~(grown.is_doubtful | _says_the_opposite(grown, corpus.source.lang))
    is_kept &= ~_is_acronym_of_many(grown, is_shared)
    is_kept &= (source.roles[grown.tokens] != PUNCTUATION) & (target.roles[grown.heads] != PUNCTUATION)

    citers = [Citer(source.text, corpus.source.lang), Citer(target.text, corpus.target.lang)]
    types = list(target.text.types)
    type_ids = target.text.ids[grown.heads]
    rows = numpy.flatnonzero(is_kept & (grown.firsts < grown.lasts))
    phrases = target.hashes(grown.firsts[rows], grown.lasts[rows] - grown.firsts[rows] + 1)
    _, numbers = numpy.unique(extend_hashes(phrases, grown.lasts[rows] - grown.firsts[rows]), return_inverse=True)
    counts = counts_of(numbers)
    if corpus.segments:
        recurs = corpus.segments.recurring(numbers, target.text.sentence_of(grown.heads[rows]), len(counts))
        is_kept[rows[~recurs[numbers]]] = False
    for group in numpy.split(rows[numpy.argsort(numbers, kind="stable")], counts.cumsum())[:-1]:
        if is_kept[group[0]]:
            type_ids[group] = len(types)
            types.append(_phrase_type(corpus, citers, grown, group))
    return PhraseLinks(
        grown.tokens, grown.firsts, grown.lasts, type_ids, is_shared, is_fused, is_negated, types
    ).select(is_kept)
