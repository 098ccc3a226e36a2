"""What each measure counts."""

from collections.abc import Hashable, Iterable
from collections.abc import Set as AbstractSet
from typing import Any, NamedTuple

from mdp_cli.document import AUTHOR, LANGUAGES, NULL, STRENGTHS, Conceiver, Event
from mdp_cli.scoring.comparison import Comparison, Edge, Labels

MEASURES = ("events", "conceivers", "triples", "attributed", "nonfactual")
PARENT_KINDS = ("author", "null", "same_sentence", "other_sentence")

Row = tuple[str, str]
"""A group of the report, and a name in it."""


class Tally(NamedTuple):
    """Scores are in percent, and None where there is nothing to divide by."""

    matched: int = 0
    reference: int = 0
    predicted: int = 0

    @classmethod
    def sum(cls, tallies: Iterable["Tally"]) -> "Tally":
        return cls(*map(sum, zip(*tallies, strict=True)))

    @property
    def precision(self) -> float | None:
        return percent(self.matched, self.predicted)

    @property
    def recall(self) -> float | None:
        return percent(self.matched, self.reference)

    @property
    def f1(self) -> float | None:
        return percent(2 * self.matched, self.reference + self.predicted)

    def to_dict(self, interval: list[float] | None) -> dict[str, Any]:
        scores = {"f1": self.f1, "precision": self.precision, "recall": self.recall}
        return {**scores, "interval": interval, **self._asdict()}


def percent(part: int, whole: int) -> float | None:
    return round(100 * part / whole, 1) if whole else None


def tallies(comparison: Comparison) -> dict[Row, Tally]:
    """One document's counts, with the same rows for every document."""
    wanted, found = _items(comparison.reference), _items(comparison.predicted)
    counts = {row: _tally(wanted[row], found[row]) for row in wanted}
    flat = {(event, AUTHOR, "pos") for event in wanted["measures", "events"]}
    counts["measures", "all_author"] = _tally(wanted["measures", "triples"], flat)
    for lang in LANGUAGES:
        is_own = comparison.document is not None and comparison.document.lang == lang
        counts["by_language", lang] = counts["measures", "triples"] if is_own else Tally()
    return counts


def _tally(wanted: AbstractSet[Hashable], found: AbstractSet[Hashable]) -> Tally:
    return Tally(len(wanted & found), len(wanted), len(found))


def _items(labels: Labels) -> dict[Row, AbstractSet[Hashable]]:
    edges = labels.edges
    events = [edge for edge in edges if edge.type == Event.type]
    triples = _triples(edges)
    return {
        ("measures", "events"): {event.child for event in events},
        ("measures", "conceivers"): {edge.child for edge in edges if edge.type == Conceiver.type},
        ("measures", "triples"): triples,
        ("measures", "attributed"): _triples(event for event in events if event.parent != AUTHOR),
        ("measures", "nonfactual"): {
            (event.child, event.strength) for event in events if event.strength != "pos"
        },
        ("measures", "paper_f1"): triples | labels.root_lines,
        **{
            ("by_strength", strength): {e.child for e in events if e.strength == strength}
            for strength in STRENGTHS
        },
        **{
            ("by_parent", kind): _triples(edge for edge in edges if _parent_kind(edge) == kind)
            for kind in PARENT_KINDS
        },
    }


def _triples(edges: Iterable[Edge]) -> set[Hashable]:
    return {(edge.child, edge.parent, edge.strength) for edge in edges}


def _parent_kind(edge: Edge) -> str:
    if isinstance(edge.parent, str):
        return "null" if edge.parent == NULL else "author"
    return "same_sentence" if edge.parent.sentence == edge.child.sentence else "other_sentence"
