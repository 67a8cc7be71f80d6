"""Grow each word's link into the whole phrase that translates it."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy
from numpy import ndarray

from ..alignment.aligner import Links
from ..alignment.hints import Hints
from ..alignment.transliteration import likeness
from ..bitext.encoding import EncodedText, TokenType
from ..ml.caching import distinct
from ..text.negation import NEGATIVE_PRONOUNS
from ..text.spelling import fold
from .phrases import PhraseFinder, counts_of_each, extend_hashes, hash_of
from .prefix_words import PREFIX_OF, PREFIX_WORDS, PrefixWord
from .token_roles import ADVERB, LINKER, NEGATOR, NOUN, PARTICLE, PUNCTUATION, VERB, is_content, is_linking

UNLINKED = -1
# How far a phrase may reach beyond its linked word.
_REACH = 4
# A phrase is the translation if it has this share of the links between its word and the source word.
_MIN_SHARE = 0.7
# The same, if the aligner gives each of its content words to the source word.
_MIN_SHARE_IF_LINKED = 0.5
_MIN_COUNT = 3
_MIN_COUNT_IF_LINKED = 2
# A phrase so firm outweighs a dictionary that gives one of its words alone.
_FIRM_COUNT = 10
_FIRM_SHARE = 0.8
_MIN_LIKENESS = 0.7
# How near before a word a negator is its own, and how far off one may still concern it.
_NEGATOR_REACH = 3
_ANSWER_REACH = 7
# The keys of the names of Latin letters: سي is not "CNN".
LETTER_NAMES = frozenset("ايه بي سي دي اي اف جي اتش كيه ال ام ان او اوه كيو ار اس تي يو في دبليو اكس واي زد".split())
# How far before its verbal noun a word such as أعاد may stand.
_PREFIX_REACH = 3
_STILL = "زال"
_BEFORE_STILL = ("ما", "لا")
_ALL = slice(None)


class _Edge(NamedTuple):
    """For each link, whether its phrase may end at some distance, and whether the words up to there are all its own."""

    is_possible: ndarray
    is_linked: ndarray


class Listed(NamedTuple):
    """Hashes of a source word with what a dictionary gives it, and with a word that is only a piece of that."""

    wholes: ndarray
    pieces: ndarray

    @classmethod
    def of(cls, source: PhraseFinder, hints: Hints) -> "Listed":
        wholes = set()
        pieces: set[int] = set()
        for token in {(token.lexeme, token.word_class): token for token in source.text.types}.values():
            for rank, hint in enumerate(hints.listed_for(token)):
                keys = hint.key.split()
                wholes.add(hash_of([token.lexeme, hash_of(keys)]))
                if len(keys) > 1 and rank == 0:
                    pieces.update(hash_of([token.lexeme, key]) for key in keys)
        return cls(numpy.array(list(wholes), "uint64"), numpy.array(list(pieces - wholes), "uint64"))


def _sounds_alike(word: TokenType, head: TokenType) -> bool:
    return word.pos == "PROPN" and not word.text.isupper() and likeness(word.lemma, head.lemma) >= _MIN_LIKENESS


def _is_only_its_start(word: TokenType, head: TokenType) -> bool:
    if word.text.isupper() and len(word.text) > 1:
        return fold(head.text) in LETTER_NAMES
    if head.text.isupper() and len(head.text) > 1:
        return fold(word.text) in LETTER_NAMES
    return head.key in PREFIX_OF and word.key.startswith(PREFIX_OF[head.key])


def _spells_out(word: TokenType, head: TokenType) -> bool:
    """Whether an acronym is linked to an ordinary Arabic noun. The aligner gives the rest to its neighbours."""
    return word.text.isupper() and word.text.isalpha() and head.pos == "NOUN" and bool(head.root)


def owners_of(links: Links, source: EncodedText, target: EncodedText) -> ndarray:
    """The source token that each target token is most surely linked to, or UNLINKED."""
    owners = numpy.full(len(target.ids), UNLINKED, links.source.dtype)
    for stretch in links.in_stretches(source):
        surest_last = numpy.argsort(stretch.posterior, kind="stable")
        owners[stretch.target[surest_last]] = stretch.source[surest_last]
    return owners


class GrownLinks:
    """Link `n` joins `tokens[n]` to the target tokens from `firsts[n]` to `lasts[n]`, unless `is_doubtful[n]`.

    `heads` are the target words that they grew from, and `pairs` is the same for links between the same two words.
    A link grows by what the others of its source lexeme do, so `tokens` must have all of those.
    """

    def __init__(
        self, sides: list[PhraseFinder], tokens: ndarray, heads: ndarray, owners: ndarray, listed: Listed
    ) -> None:
        self.source, self.target = sides
        self.tokens = tokens
        self.heads = heads
        self.firsts = heads.copy()
        self.lasts = heads.copy()
        self.is_doubtful = numpy.zeros(len(self.tokens), "bool")
        self.owners = owners
        self.pairs = extend_hashes(self.source.lexeme_hashes(tokens), self.target.hashes(heads, 1))
        self._add_usual_neighbours(listed)
        self._complete_listed_adverbs(listed)
        self._add_particles()
        self._add_prepositions()
        self._add_compounds(self.firsts, -1)
        self._add_compounds(self.lasts, 1)
        is_still = self.pairs_where(lambda _, head: head.key == _STILL)
        self._complete_auxiliaries(is_still)
        self._complete_no_longer()
        self._complete_requests()
        self._add_negators(is_still)
        self._complete_negative_pronouns()
        for prefix in PREFIX_WORDS:
            self._complete_prefix(prefix)
        is_piece = numpy.isin(self.pairs, listed.pieces) | self.pairs_where(_is_only_its_start)
        self.is_doubtful |= (self.firsts == self.lasts) & is_piece & ~numpy.isin(self.pairs, listed.wholes)

    def pairs_where(self, is_so: Callable[[TokenType, TokenType], bool], rows: ndarray | slice = _ALL) -> ndarray:
        """Ask once about each source word and the word that it is linked to."""
        source = self.source.text
        target = self.target.text
        _, firsts, numbers = distinct(self.pairs[rows])
        words = map(source.types.__getitem__, source.ids[self.tokens[rows][firsts]].tolist())
        heads = map(target.types.__getitem__, target.ids[self.heads[rows][firsts]].tolist())
        return numpy.array(list(map(is_so, words, heads)), "bool")[numbers]

    def _is_free(self, tokens: ndarray) -> ndarray:
        """Whether each link's source word may claim one target token: no other content word or negator has it."""
        owners = self.owners.take(tokens, mode="clip")
        roles = self.source.roles[owners]
        return (owners == UNLINKED) | (owners == self.tokens) | ~(is_content(roles) | (roles == NEGATOR))

    def _possible_edges(self, step: int) -> list[_Edge]:
        """For each distance on one side."""
        is_open = is_content(self.source.roles[self.tokens])
        is_linked = is_open.copy()
        is_adverb = self.source.roles[self.tokens] == ADVERB
        is_spelt_out = self.pairs_where(_spells_out)
        is_clitic = self.target.is_attached_pronoun
        edges = [_Edge(is_open.copy(), is_linked.copy())]
        for distance in range(1, _REACH + 1):
            tokens = self.heads + step * distance
            roles = self.target.at(tokens - step, step)
            owners = self.owners.take(tokens, mode="clip")
            is_edge = is_content(roles) | ((roles == NEGATOR) & (step < 0))
            is_edge |= (roles == LINKER) & is_adverb & (step < 0)  # بالفعل
            is_edge &= ~self.target.is_modal[tokens]
            is_inner = is_linking(roles) | is_clitic[tokens]
            is_inner |= is_spelt_out & numpy.isin(tokens, self.target.inner_ands)  # FDA is إدارة الغذاء والدواء
            is_open &= (is_edge | is_inner) & (self._is_free(tokens) | (is_spelt_out & (step > 0)))
            is_linked &= ~is_edge | (owners == self.tokens)
            edges.append(_Edge(is_open & is_edge, is_linked.copy()))
        return edges

    def _possible_phrases(self, size: int, left: list[_Edge], right: list[_Edge]) -> tuple[ndarray, ndarray, ndarray]:
        """For each run of `size` tokens that a link may grow into: the link, its first token, and `is_linked`."""
        found = []
        for before in range(size):
            start = left[before]
            end = right[size - 1 - before]
            rows = numpy.flatnonzero(start.is_possible & end.is_possible)
            firsts = self.heads[rows] - before
            is_whole = self.target.is_whole(firsts, firsts + size - 1)
            found.append((rows[is_whole], firsts[is_whole], (start.is_linked & end.is_linked)[rows[is_whole]]))
        rows, firsts, is_linked = map(numpy.concatenate, zip(*found, strict=True))
        return rows, firsts, is_linked

    def _add_usual_neighbours(self, listed: Listed) -> None:
        """Words that translate nothing else, and that mostly stand beside this one when it has this source."""
        pair_counts = counts_of_each(self.pairs)
        is_complete = self.pairs_where(_sounds_alike) | numpy.isin(self.pairs, listed.wholes)
        left = self._possible_edges(-1)
        right = self._possible_edges(1)
        for size in range(2, _REACH + 2):
            rows, firsts, is_linked = self._possible_phrases(size, left, right)
            phrases = extend_hashes(self.source.lexeme_hashes(self.tokens[rows]), self.target.hashes(firsts, size))
            counts = counts_of_each(phrases)
            shares = counts / pair_counts[rows]
            is_usual = (counts >= _MIN_COUNT) & (shares >= _MIN_SHARE)
            is_usual |= is_linked & (counts >= _MIN_COUNT_IF_LINKED) & (shares >= _MIN_SHARE_IF_LINKED)
            is_usual &= ~is_complete[rows] | ((counts >= _FIRM_COUNT) & (shares >= _FIRM_SHARE))
            is_usual |= numpy.isin(phrases, listed.wholes) & ~numpy.isin(self.pairs[rows], listed.wholes)
            self.firsts[rows[is_usual]] = firsts[is_usual]
            self.lasts[rows[is_usual]] = firsts[is_usual] + size - 1

    def _complete_listed_adverbs(self, listed: Listed) -> None:
        """A dictionary's phrase may have any function words: "somewhere" is في مكان ما."""
        is_piece = (self.source.roles[self.tokens] == ADVERB) & numpy.isin(self.pairs, listed.pieces)
        rows = numpy.flatnonzero(is_piece)
        lexemes = self.source.lexeme_hashes(self.tokens[rows])
        for size in range(2, _REACH + 2):
            for before in range(size):
                firsts = self.heads[rows] - before
                is_listed = numpy.isin(extend_hashes(lexemes, self.target.hashes(firsts, size)), listed.wholes)
                is_listed &= self.target.is_in_one_sentence(firsts, firsts + size - 1)
                self.firsts[rows[is_listed]] = firsts[is_listed]
                self.lasts[rows[is_listed]] = firsts[is_listed] + size - 1

    def _add_particles(self) -> None:
        is_phrasal = (self.target.roles[self.lasts] == VERB) & (self.target.at(self.lasts, 1) == PARTICLE)
        self.lasts += is_phrasal & self._is_free(self.lasts + 1)

    def _add_prepositions(self) -> None:
        """An adverb is بشكل كبير or بسهولة, and not شكل كبير or سهولة. "Authorized" is مصرح به, and not مصرح."""
        has_prefix = (self.target.at(self.firsts, -1) == LINKER) & self.target.touches[self.firsts]
        is_of_manner = self.target.is_of_manner[self.firsts - 1]
        is_of_manner &= self.pairs_where(lambda word, _: word.text.endswith("ly"))
        is_adverb = self.source.roles[self.tokens] == ADVERB
        self.firsts -= has_prefix & is_adverb & ((self.firsts < self.lasts) | is_of_manner)

        is_impersonal = self.target.is_impersonal_participle[self.lasts]
        has_pronoun = (self.target.at(self.lasts, 1) == LINKER) & self.target.is_attached_pronoun[self.lasts + 2]
        self.lasts += 2 * (is_impersonal & has_pronoun)

    def _add_compounds(self, edges: ndarray, step: int) -> None:
        for _ in range(_REACH):
            beyond = edges + 2 * step
            is_a_word = self.target.roles.take(beyond, mode="clip") != PUNCTUATION
            edges += 2 * step * (self.target.is_bound(edges, step) & is_a_word & self._is_free(beyond))

    def _complete_auxiliaries(self, is_still: ndarray) -> None:
        """ما زال is "still", and زال alone is "cease"."""
        rows = numpy.flatnonzero(is_still & (self.firsts == self.heads))
        text = self.target.text
        for row in rows.tolist():
            before = text.types[text.ids[self.heads[row] - 1]]
            if before.text in _BEFORE_STILL and not self.target.opens_sentence[self.heads[row]]:
                self.firsts[row] -= 1

    def _complete_no_longer(self) -> None:
        """لم يعد is "no longer", and never "long"."""
        is_piece = self.pairs_where(lambda word, head: word.key == "عاد" and head.key == "long")
        self.firsts -= is_piece & (self.target.at(self.firsts, -1) == NEGATOR)

    def _complete_requests(self) -> None:
        """من فضلك is "please", and فضل alone is "favour"."""
        is_request = self.pairs_where(lambda word, head: word.lexeme == "please" and head.key == "فضل")
        is_request &= (self.target.at(self.heads, -1) == LINKER) & self.target.is_attached_pronoun[self.heads + 1]
        self.firsts[is_request] = self.heads[is_request] - 1
        self.lasts[is_request] = self.heads[is_request] + 1

    def _add_negators(self, is_still: ndarray) -> None:
        """A negator that the source lacks is a part of the translation, or else the link may say the opposite."""
        is_unanswered = ~self.source.has_negator(self.tokens, _ANSWER_REACH, _ANSWER_REACH)
        is_unanswered &= self.target.roles[self.firsts] != NEGATOR
        is_negative = self.source.has_negative_affix[self.tokens]
        is_adjacent = is_unanswered & (self.target.at(self.firsts, -1) == NEGATOR)
        is_near = self.target.has_negator(self.firsts, _ANSWER_REACH) & (self.target.roles[self.firsts] != NEGATOR)
        is_near &= ~self.source.has_negator(self.tokens, _NEGATOR_REACH)
        self.firsts -= is_adjacent & is_negative
        self.is_doubtful = (is_adjacent & ~is_negative) | (is_near & ~is_adjacent & is_negative)
        is_negated_verb = (self.target.roles[self.firsts] == NEGATOR) & (self.target.roles[self.lasts] == VERB)
        is_verb = self.source.roles[self.tokens] == VERB
        # لا تظهر is only the start of what "asymptomatic" means.
        self.is_doubtful |= is_negated_verb & is_negative & ~is_verb
        # لم تلغ, from "unless you cancel", is the opposite of "cancel".
        self.is_doubtful |= is_negated_verb & ~is_negative & is_verb & ~is_still

    def _complete_negative_pronouns(self) -> None:
        """لا أحد is "nobody", but the أحد of لم يأت أحد is not."""
        is_pronoun = self.pairs_where(lambda word, _: word.lexeme in NEGATIVE_PRONOUNS)
        is_pronoun &= self.target.roles[self.firsts] != NEGATOR
        is_whole = self.pairs_where(lambda word, head: head.lemma == NEGATIVE_PRONOUNS.get(word.lexeme))
        is_whole &= self.target.at(self.firsts, -1) == NEGATOR
        self.firsts -= is_pronoun & is_whole
        self.is_doubtful |= is_pronoun & ~is_whole

    def _complete_prefix(self, prefix: PrefixWord) -> None:
        """أعاد بناء is "rebuild", and neither word alone is, even where a subject parts the two."""
        has_prefix = (self.firsts == self.lasts) & self.pairs_where(lambda word, _: prefix.is_on(word))
        is_verb = self.source.roles[self.tokens] == VERB
        is_word, may_be_word = self.target.prefix_flags[prefix]
        is_action = self.target.may_be_verbal_noun

        def is_pair_at(firsts: ndarray) -> ndarray:
            """A noun such as "receipt" may only be the object of أعاد, so it needs إعادة."""
            suits_word = is_verb | (self.target.roles.take(firsts, mode="clip") == NOUN)
            has_action = (self.target.at(firsts, 1) != PUNCTUATION) & is_action[firsts + 1]
            return has_prefix & suits_word & is_word[firsts] & has_action

        self.firsts -= is_pair_at(self.heads - 1) & self._is_free(self.heads - 1)
        self.lasts += is_pair_at(self.heads) & self._is_free(self.heads + 1)

        is_alone = has_prefix & is_verb & (self.firsts == self.lasts)
        for before in self._near_heads(-1):
            self.is_doubtful |= is_alone & is_action[self.heads] & may_be_word[before] & (before < self.heads)
        for after in self._near_heads(1):
            # With no noun that it could claim, أعاد is "return".
            is_free_action = (after > self.heads) & is_action[after] & self._is_free(after)
            self.is_doubtful |= is_alone & may_be_word[self.heads] & is_free_action

    def _near_heads(self, step: int) -> Iterator[ndarray]:
        """For each distance on one side, the token there, or the last one before any punctuation."""
        tokens = self.heads
        for _ in range(_PREFIX_REACH):
            tokens = tokens + step * (self.target.at(tokens, step) != PUNCTUATION)
            yield tokens
