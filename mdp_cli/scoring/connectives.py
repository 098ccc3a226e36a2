"""Scoring connectives: exact spans, against every connective of the reference."""

from collections.abc import Callable, Iterable, Sequence

from mdp_cli.document import Connective, Document, Span
from mdp_cli.scoring.measures import Tally, percent
from mdp_cli.senses import coarse_sense, fine_sense

Found = Sequence[Connective]


def connective_scores(pairs: Iterable[tuple[Document, Document]]) -> dict[str, float | None]:
    """Over (reference, predicted) pairs, in percent: the F1 of "connectives", and the share of
    those rightly found whose sense is right at the first level, "coarse_senses".

    References whose connectives are not labelled are left out.
    """
    documents = [
        connective_tallies(reference.connectives, predicted.connectives or ())
        for reference, predicted in pairs
        if reference.connectives is not None
    ]
    spans, senses = (
        Tally.sum(own[name] for own in documents) for name in ("connectives", "coarse_senses")
    )
    return {"connectives": spans.f1, "coarse_senses": percent(senses.matched, senses.predicted)}


def connective_tallies(wanted: Found, found: Found) -> dict[str, Tally]:
    """One document's counts."""
    shared = _spans(wanted) & _spans(found)
    with_sense = shared & _spans(each for each in wanted if each.sense)
    return {
        "connectives": Tally(len(shared), len(_spans(wanted)), len(_spans(found))),
        "coarse_senses": _sense_tally(
            wanted, [each for each in found if each.spans in with_sense], coarse_sense
        ),
        "coarse_sense_f1": _sense_tally(wanted, found, coarse_sense),
        "fine_sense_f1": _sense_tally(wanted, found, fine_sense),
    }


def _spans(connectives: Iterable[Connective]) -> set[tuple[Span, ...]]:
    return {connective.spans for connective in connectives}


def _sense_tally(wanted: Found, found: Found, level: Callable[[str], str]) -> Tally:
    right, given = (
        {(each.spans, level(each.sense)) for each in side if each.sense} for side in (wanted, found)
    )
    return Tally(len(right & given), len(right), len(given))
