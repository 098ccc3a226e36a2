"""Scoring connectives: exact spans, against every connective of the reference."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from mdp_cli.document import Connective, Document, Span
from mdp_cli.readers.disrpt import IN_PARTS
from mdp_cli.scoring.bootstrap import f1_intervals
from mdp_cli.scoring.curves import Curve, average_precision, precision_curve
from mdp_cli.scoring.measures import Tally, percent
from mdp_cli.senses import coarse_sense, fine_sense

Found = Sequence[Connective]


@dataclass(frozen=True)
class ConnectiveComparison:
    """Both sides have offsets in the reference's text."""

    reference: Document
    predicted: Found
    rejected: Found = ()
    """Candidates under the model's threshold. Only the precision-recall curve counts them."""

    @classmethod
    def of(cls, reference: Document, found: Found, threshold: float = 0) -> "ConnectiveComparison":
        if reference.meta.get(IN_PARTS):
            found = [
                replace(each, spans=((start, end),), text=reference.text[start:end])
                for each in found
                for start, end in each.spans
            ]
        return cls(
            reference,
            [each for each in found if (each.confidence or 0) >= threshold],
            [each for each in found if (each.confidence or 0) < threshold],
        )

    @property
    def wanted(self) -> Found:
        return self.reference.connectives or ()

    def mistakes(self) -> list["ConnectiveMistake"]:
        """In text order. Senses are compared at the level that the prediction gives."""
        wanted, found = (
            {each.spans: each for each in own} for own in (self.wanted, self.predicted)
        )
        mistakes = []
        for spans in sorted({*wanted, *found}):
            right, given = wanted.get(spans), found.get(spans)
            if not (right and given):
                mistakes.append(ConnectiveMistake(self.reference, spans, right, given))
            elif right.sense and given.sense:
                level = fine_sense if "." in given.sense else coarse_sense
                if level(right.sense) != level(given.sense):
                    mistakes.append(ConnectiveMistake(self.reference, spans, right, given))
        return mistakes


@dataclass(frozen=True)
class ConnectiveMistake:
    document: Document
    spans: tuple[Span, ...]
    reference: Connective | None
    predicted: Connective | None

    @property
    def kind(self) -> str:
        return "extra" if not self.reference else "sense" if self.predicted else "missed"

    def to_dict(self) -> dict[str, Any]:
        return {
            "document": self.document.id,
            "kind": self.kind,
            "reference": self.reference and self.reference.to_dict(),
            "predicted": self.predicted and self.predicted.to_dict(),
        }


def connective_scores(pairs: Iterable[tuple[Document, Document]]) -> dict[str, float | None]:
    """Over (reference, predicted) pairs, in percent: the F1 of "connectives", and the share of
    those rightly found whose sense is right at the first level, "coarse_senses".

    References whose connectives are not labelled are left out.
    """
    documents = [
        _tallies(ConnectiveComparison.of(reference, predicted.connectives or ()))
        for reference, predicted in pairs
        if reference.connectives is not None
    ]
    spans, senses = (
        Tally.sum(own[name] for own in documents) for name in ("connectives", "coarse_senses")
    )
    return {"connectives": spans.f1, "coarse_senses": percent(senses.matched, senses.predicted)}


def connective_report(
    comparisons: Sequence[ConnectiveComparison], samples: int, seed: int
) -> dict[str, Any]:
    """The connectives' part of `mdp eval --json`."""
    documents = list(map(_tallies, comparisons))
    totals = {name: Tally.sum(own[name] for own in documents) for name in documents[0]}
    intervals = f1_intervals(documents, samples, seed)
    senses = totals.pop("coarse_senses")
    given = [each.sense for own in comparisons for each in own.predicted if each.sense]
    # A level that one side doesn't give would score 0, as if it had been got wrong.
    if not senses.reference or not given:
        del totals["coarse_sense_f1"]
    if not senses.reference or all(sense == coarse_sense(sense) for sense in given):
        del totals["fine_sense_f1"]
    return {
        **dict.fromkeys(documents[0]),
        **{name: tally.f1 for name, tally in totals.items()},
        "coarse_senses": percent(senses.matched, senses.predicted),
        "average_precision": average_precision(connective_curve(comparisons)),
        "connective_measures": {
            name: tally.to_dict(intervals.get(name)) for name, tally in totals.items()
        },
    }


def connective_curve(comparisons: Sequence[ConnectiveComparison]) -> Curve:
    """Precision against recall. It is empty unless every prediction has a confidence."""
    ranked = []
    for own in comparisons:
        wanted = _spans(own.wanted)
        confidences = {each.spans: each.confidence for each in (*own.rejected, *own.predicted)}
        for spans, confidence in confidences.items():
            if confidence is None:
                return []
            ranked.append((confidence, spans in wanted))
    return precision_curve(ranked, sum(len(_spans(own.wanted)) for own in comparisons))


def _tallies(comparison: ConnectiveComparison) -> dict[str, Tally]:
    wanted, found = comparison.wanted, comparison.predicted
    shared = _spans(wanted) & _spans(found)
    with_sense = shared & _spans(each for each in wanted if each.sense)
    return {
        "connectives": Tally(len(shared), len(_spans(wanted)), len(_spans(found))),
        "connective_heads": _head_tally(_spans(wanted), _spans(found)),
        "coarse_senses": _sense_tally(
            wanted, [each for each in found if each.spans in with_sense], coarse_sense
        ),
        "coarse_sense_f1": _sense_tally(wanted, found, coarse_sense),
        "fine_sense_f1": _sense_tally(wanted, found, fine_sense),
    }


def _spans(connectives: Iterable[Connective]) -> set[tuple[Span, ...]]:
    return {connective.spans for connective in connectives}


def _head_tally(wanted: set[tuple[Span, ...]], found: set[tuple[Span, ...]]) -> Tally:
    """Two that differ only in where they begin match, as "when" and "even when" do."""
    right, given = ({(spans[0][1], spans[1:]) for spans in side} for side in (wanted, found))
    return Tally(len(right & given), len(wanted), len(found))


def _sense_tally(wanted: Found, found: Found, level: Callable[[str], str]) -> Tally:
    right, given = (
        {(each.spans, level(each.sense)) for each in side if each.sense} for side in (wanted, found)
    )
    return Tally(len(right & given), len(right), len(given))
