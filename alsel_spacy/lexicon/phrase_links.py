"""Each source word's translation in the corpus: a word or a whole phrase, its own or shared with its neighbours."""

from collections import Counter
from functools import partial
from typing import NamedTuple

import numpy
from numpy import ndarray

from ..alignment.aligner import Links
from ..alignment.hints import Hints
from ..bitext.corpus import ParallelCorpus
from ..bitext.encoding import EncodedText, TokenType, key_function
from ..ml.caching import distinct
from ..text.negation import without_negative_affix
from ..util.counting import counts_of, mode
from ..util.parts import positions_of, whole_groups
from ..util.storage import on_disk, release
from .citation import Citer
from .growing import UNLINKED, GrownLinks, Listed, owners_of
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
    does for the معروف of غير معروف. `partner_sides[n]` is -1 if only a word before the token has the same translation,
    1 if only a word after it has, and otherwise 0.
    """

    tokens: ndarray
    firsts: ndarray
    lasts: ndarray
    type_ids: ndarray
    is_shared: ndarray
    is_fused: ndarray
    is_negated: ndarray
    partner_sides: ndarray
    types: list[TokenType]

    def select(self, rows: ndarray | slice) -> "PhraseLinks":
        *columns, types = self
        return PhraseLinks(*(column[rows] for column in columns), types)  # type: ignore[call-arg, arg-type, index]

    def release(self) -> None:
        release(*self[:-1])


class _Heads(NamedTuple):
    """For each source token, the content word that it is best linked to, or UNLINKED, and `_has_partner`."""

    of_token: ndarray
    has_partner: ndarray


def _best_content_links(links: Links, is_to_content: ndarray) -> Links:
    """The likely links to content words, and only the best of a source token's."""
    likely = links.select((links.posterior >= MIN_POSTERIOR) & is_to_content)
    tokens, _, numbers = distinct(likely.source)
    highest = numpy.zeros(len(tokens), "float32")
    numpy.maximum.at(highest, numbers, likely.posterior)
    best = numpy.flatnonzero(likely.posterior == highest[numbers])
    is_first_of_tie = numpy.diff(likely.source[best], prepend=-1) > 0
    return likely.select(best[is_first_of_tie])


def _has_partner(best: Links, roles: ndarray) -> ndarray:
    """Whether the content word next to each source word is linked to the same word, about as surely."""
    ones = best.source[:-1]
    others = best.source[1:]
    is_joined = numpy.isin(roles.take(ones + 1, mode="clip"), (LINKER, HYPHEN))
    are_neighbours = (others == ones + 1) | ((others == ones + 2) & is_joined)
    are_partners = are_neighbours & (best.target[:-1] == best.target[1:])
    are_partners &= is_content(roles[ones]) & is_content(roles[others])
    lead = best.posterior[:-1] - best.posterior[1:]
    has_partner = numpy.zeros(len(best.source), "bool")
    has_partner[:-1] = are_partners & (lead < _CLEAR_LEAD)
    has_partner[1:] |= are_partners & (-lead < _CLEAR_LEAD)
    return has_partner


def _find_heads(source: PhraseFinder, target: PhraseFinder, links: Links) -> _Heads:
    size = len(source.roles)
    heads = _Heads(numpy.full(size, UNLINKED, links.target.dtype), numpy.zeros(size, "bool"))
    is_content_word = target.flags(lambda token: token.content)
    for stretch in links.in_stretches(source.text):
        best = _best_content_links(stretch, is_content_word[stretch.target])
        heads.of_token[best.source] = best.target
        heads.has_partner[best.source] = _has_partner(best, source.roles)
    return heads


def _absorbs_neighbour(grown: GrownLinks, head_of: ndarray) -> ndarray:
    """Whether one word, with no other translation, mostly stands beside the source word when it has this one."""
    source = grown.source
    pair_counts = counts_of_each(grown.pairs)
    absorbs = numpy.zeros(len(grown.tokens), "bool")
    for step in (-1, 1):
        is_nominal_pair = is_nominal(source.at(grown.tokens, step)) & is_nominal(source.roles[grown.tokens])
        heads = head_of.take(grown.tokens + step, mode="clip")
        rows = numpy.flatnonzero(is_nominal_pair & ((heads == UNLINKED) | (heads == grown.heads)))
        counts = counts_of_each(extend_hashes(grown.pairs[rows], source.hashes(grown.tokens[rows] + step, 1)))
        absorbs[rows] |= (counts >= _MIN_ABSORBED) & (counts >= _MIN_ABSORBED_SHARE * pair_counts[rows])
    return absorbs


def _partner_sides(grown: GrownLinks, head_of: ndarray) -> ndarray:
    """A linking word or a hyphen may stand between partners."""

    def has_same_head(step: int) -> ndarray:
        return head_of.take(grown.tokens + step, mode="clip") == grown.heads

    has_one_before = has_same_head(-1) | has_same_head(-2)
    has_one_after = has_same_head(1) | has_same_head(2) | _has_particle(grown)
    return numpy.select([has_one_before & ~has_one_after, has_one_after & ~has_one_before], [-1, 1], 0)


def _has_particle(grown: GrownLinks) -> ndarray:
    return (grown.source.roles[grown.tokens] == VERB) & (grown.source.at(grown.tokens, 1) == PARTICLE)


def _is_in_code(grown: GrownLinks) -> ndarray:
    return grown.source.is_bound(grown.tokens, -1) | grown.source.is_bound(grown.tokens, 1)


def _is_negated(grown: GrownLinks) -> ndarray:
    is_negative = grown.target.has_negative_affix[grown.heads]
    follows_negator = grown.source.has_negator(grown.tokens, _CLAUSE_REACH)
    is_answered = grown.target.has_negator(grown.heads, _ANSWER_REACH)
    return is_negative & follows_negator & ~is_answered & (grown.source.roles[grown.tokens] != NEGATOR)


def _is_fused(grown: GrownLinks, heads: _Heads) -> ndarray:
    source = grown.source
    is_negated = source.has_negator(grown.tokens, 2) & (source.roles[grown.tokens] != NEGATOR)
    takes_negation = is_negated & ~grown.target.has_negator(grown.heads, _NEGATOR_REACH, _NEGATOR_REACH)
    with_neighbour = heads.has_partner[grown.tokens] | _absorbs_neighbour(grown, heads.of_token)
    return with_neighbour | _has_particle(grown) | _is_in_code(grown) | takes_negation


def _ends_like_agent(word: str) -> bool:
    return word.endswith(("er", "ers"))


def _is_listed(hints: Hints, word: TokenType, head: TokenType) -> bool:
    """The "firefighting" of إطفاء has the stem of "firefighter", which is رجل إطفاء."""
    texts = [hint.text for hint in hints(word) if hint.key == head.key]
    return any(map(_ends_like_agent, texts)) if _ends_like_agent(head.lemma) else bool(texts)


def _is_shared(grown: GrownLinks, is_fused: ndarray, hints: Hints) -> ndarray:
    """The fused links, less those whose translation the word also has alone, in the corpus or a dictionary."""
    _, _, pair_numbers = distinct(grown.pairs)
    share_alone = numpy.bincount(pair_numbers, ~is_fused) / counts_of(pair_numbers)
    is_shared = is_fused & (share_alone[pair_numbers] < _MIN_SHARE_ALONE)
    rows = numpy.flatnonzero(is_shared & ~_is_in_code(grown))
    is_shared[rows] = ~grown.pairs_where(partial(_is_listed, hints), rows)
    return is_shared


def _opposite_pairs(source: EncodedText, target: EncodedText, head_of: ndarray, lang: str) -> ndarray:
    """The pairs of types in which a word such as "unknown" is linked to one that more often translates "known"."""
    key_of = key_function(lang)
    positives = {word: key_of(rest) for word in source.types if (rest := without_negative_affix(word.lemma))}
    keys = {word.key for word in positives} | set(positives.values())
    tokens = numpy.flatnonzero(source.column(lambda word: word.key in keys, "bool") & (head_of != UNLINKED))
    type_pairs, counts = numpy.unique(_type_pairs(source, target, tokens, head_of[tokens]), return_counts=True)
    pairs = [(source.types[pair >> 32], target.types[pair & 0xFFFFFFFF]) for pair in type_pairs.tolist()]
    link_counts: Counter[tuple[str, str]] = Counter()
    for (word, translation), count in zip(pairs, counts.tolist(), strict=True):
        link_counts[word.key, translation.key] += count
    is_opposite = []
    for word, translation in pairs:
        own_count = link_counts[word.key, translation.key]
        is_opposite.append(word in positives and 2 * link_counts[positives[word], translation.key] >= own_count)
    return type_pairs[numpy.array(is_opposite, "bool")]


def _type_pairs(source: EncodedText, target: EncodedText, tokens: ndarray, heads: ndarray) -> ndarray:
    return source.ids[tokens].astype("int64") << 32 | target.ids[heads]


def _phrase_type(corpus: ParallelCorpus, citers: list[Citer], links: PhraseLinks, rows: ndarray) -> TokenType:
    """The phrase of these links, in its commonest wording. Their types are still those of their heads."""
    source, target = citers
    wordings = []
    for row in rows[:_WORDING_SAMPLE].tolist():
        first = int(links.firsts[row])
        last = int(links.lasts[row])
        tokens = target.text.types_of(first, last + 1)
        words = source.text.types_of(links.tokens[row], links.tokens[row] + 1)
        source_sentence, sentence = corpus.pairs[int(target.text.sentence_of(links.firsts[row]))]
        singular = source.is_plural(words) and target.can_be_singular(tokens)
        is_name = source.is_name(source_sentence, words)
        wordings.append(
            target.phrase(sentence, first, last, is_name=is_name, singular=singular, is_verb=words[0].pos == "VERB")
        )
    text = mode(wordings)
    key = " ".join([token.key for token in tokens])
    head = links.types[links.type_ids[rows[0]]]
    return TokenType(text=text, lemma=text, key=key, pos=head.pos, root="", grammar="", content=True)


def _grow(sides: list[PhraseFinder], links: Links, hints: Hints, lang: str) -> tuple[PhraseLinks, ndarray]:
    """Each source token's best link as a phrase that has its head's type, and whether it can be trusted."""
    source, target = sides
    heads = _find_heads(source, target, links)
    owners = owners_of(links, source.text, target.text)
    listed = Listed.of(source, hints)
    opposites = _opposite_pairs(source.text, target.text, heads.of_token, lang)

    tokens = positions_of(heads.of_token != UNLINKED)
    firsts, lasts = (numpy.empty(len(tokens), links.target.dtype) for _ in range(2))
    is_shared, is_fused, is_negated, is_kept = (numpy.empty(len(tokens), "bool") for _ in range(4))
    partner_sides = numpy.empty(len(tokens), "int8")
    for rows in whole_groups(source.groups(tokens, by_lexeme=True)):
        grown = GrownLinks(sides, tokens[rows], heads.of_token[tokens[rows]], owners, listed)
        firsts[rows] = grown.firsts
        lasts[rows] = grown.lasts
        is_negated[rows] = _is_negated(grown)
        is_fused[rows] = _is_fused(grown, heads) | is_negated[rows]
        is_shared[rows] = _is_shared(grown, is_fused[rows], hints) | is_negated[rows]
        partner_sides[rows] = _partner_sides(grown, heads.of_token)
        is_opposite = numpy.isin(_type_pairs(source.text, target.text, grown.tokens, grown.heads), opposites)
        is_doubtful = grown.is_doubtful | (is_opposite & (grown.firsts == grown.heads))
        is_doubtful |= is_shared[rows] & target.is_acronym[grown.heads] & (grown.firsts == grown.lasts)
        is_doubtful |= (source.roles[grown.tokens] == PUNCTUATION) | (target.roles[grown.heads] == PUNCTUATION)
        is_kept[rows] = ~is_doubtful
    del grown, owners  # to make room for the types
    type_ids = target.text.ids[heads.of_token[tokens]]
    types = list(target.text.types)
    return PhraseLinks(tokens, firsts, lasts, type_ids, is_shared, is_fused, is_negated, partner_sides, types), is_kept


def link_phrases(corpus: ParallelCorpus, sides: list[PhraseFinder], links: Links, hints: Hints) -> PhraseLinks:
    """At most one link for each source token. Those that may reverse a meaning are left out."""
    source, target = sides
    grown, is_kept = _grow(sides, links, hints, corpus.source.lang)
    citers = [Citer(source.text, corpus.source.lang), Citer(target.text, corpus.target.lang)]
    rows = numpy.flatnonzero(is_kept & (grown.firsts < grown.lasts))
    phrases = target.hashes(grown.firsts[rows], grown.lasts[rows] - grown.firsts[rows] + 1)
    _, numbers = numpy.unique(extend_hashes(phrases, grown.lasts[rows] - grown.firsts[rows]), return_inverse=True)
    counts = counts_of(numbers)
    if corpus.segments:
        recurs = corpus.segments.recurring(numbers, source.text.sentence_of(grown.tokens[rows]), len(counts))
        is_kept[rows[~recurs[numbers]]] = False
    for group in numpy.split(rows[numpy.argsort(numbers, kind="stable")], counts.cumsum())[:-1]:
        if is_kept[group[0]]:
            grown.types.append(_phrase_type(corpus, citers, grown, group))
            grown.type_ids[group] = len(grown.types) - 1
    release(target.text.spans)
    *columns, types = grown
    return PhraseLinks(*(on_disk(column[is_kept]) for column in columns), types)  # type: ignore[call-arg, arg-type, index]
