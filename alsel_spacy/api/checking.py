"""Check translations: their terms, numbers, negations, codes and typing."""

from collections.abc import Iterable, Iterator, Sequence

from spacy.language import Language
from spacy.util import minibatch

from ..bitext.pairs import OtherForm, Pair, as_pairs, segment_of, whole, with_other_forms
from ..checks.checking import Checker
from ..checks.finding import SEVERITIES, Finding
from ..checks.inconsistent import FirstTranslations
from ..checks.usual import UsualTerms
from ..pipeline.proposer import proposer_of
from ..util.errors import InputError
from ..util.workers import Workers
from .aligning import PAIRS_PER_BATCH
from .linking import SegmentLinker


def chosen_reasons(only: Iterable[str] = (), skip: Iterable[str] = ()) -> set[str]:
    wanted, skipped = ({names} if isinstance(names, str) else set(names) for names in (only, skip))
    if unknown := (wanted | skipped) - SEVERITIES.keys():
        raise InputError(f"'{min(unknown)}' is not one of the checks {', '.join(SEVERITIES)}")
    return (wanted or set(SEVERITIES)) - skipped


def _check_batch(shared: tuple[SegmentLinker, Checker], pairs: list[Pair]) -> list[tuple[Pair, list[Finding]]]:
    linker, checker = shared
    linked = linker.link([segment_of(pair) for pair in pairs])
    return list(zip(pairs, map(checker.findings, linked), strict=True))


def checked_pairs(
    nlp: Language, pairs: Iterable[Sequence[str]], workers: Workers, reasons: set[str]
) -> Iterator[tuple[Pair, list[Finding]]]:
    """Every pair, with its findings."""
    proposer = proposer_of(nlp)
    linker = SegmentLinker(nlp)
    usual = None
    if "usual" in reasons and not proposer.is_general:
        usual = UsualTerms(proposer.trained_model.lexicon, linker.source, linker.target)
    checker = Checker(reasons, proposer.glossary, usual, linker.source.lang, linker.target)
    first_translations = FirstTranslations()
    batches = minibatch((form for pair in as_pairs(pairs) for form in with_other_forms(whole(pair))), PAIRS_PER_BATCH)
    for checked in workers.processes(_check_batch, (linker, checker), batches):
        for pair, findings in checked:
            segment = segment_of(pair)
            if isinstance(pair, OtherForm):  # whose words rightly differ from the source's: "no files" for "%d files"
                findings = [finding for finding in findings if finding.reason in ("placeholder", "untranslated")]
            elif "inconsistent" in reasons and (finding := first_translations.finding(segment)):
                findings.append(finding)
            yield pair, [finding._replace(id=segment.id) for finding in findings]


def check(
    nlp: Language,
    pairs: Iterable[Sequence[str]],
    workers: Workers | None = None,
    *,
    only: Iterable[str] = (),
    skip: Iterable[str] = (),
) -> Iterator[tuple[Pair, Finding]]:
    """Each finding, with its pair. `only` and `skip` choose the checks, by their reasons."""
    checked = checked_pairs(nlp, pairs, workers or Workers(), chosen_reasons(only, skip))
    return ((pair, finding) for pair, findings in checked for finding in findings)
