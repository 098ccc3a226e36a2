"""Where a prediction departs from its reference, node by node."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import eq
from typing import Any

from mdp_cli.scoring.comparison import Comparison, Edge, Position


@dataclass(frozen=True)
class Mistake:
    comparison: Comparison
    child: Position
    reference: Edge | None
    predicted: Edge | None

    @property
    def kinds(self) -> list[str]:
        """Either "missed" or "extra", or each of span, type, parent and strength that differs."""
        if self.reference is None or self.predicted is None:
            return ["missed" if self.reference else "extra"]
        names = ("span", "type", "parent", "strength")
        fields = zip(names, self.reference, self.predicted, strict=True)
        return [name for name, wanted, found in fields if wanted != found]

    def words(self, position: Position) -> str:
        """Without a text, the address that the edges file gives."""
        sentence, start, end = position
        document = self.comparison.document
        return document.text[start:end] if document else f"{sentence}_{start}_{end - 1}"

    def to_dict(self) -> dict[str, Any]:
        return {
            "document": self.comparison.id,
            "kinds": self.kinds,
            "reference": self.reference and self._edge(self.reference),
            "predicted": self.predicted and self._edge(self.predicted),
        }

    def _edge(self, edge: Edge) -> dict[str, Any]:
        parent = edge.parent if isinstance(edge.parent, str) else self._node(edge.parent)
        fields = {"type": edge.type, "parent": parent, "strength": edge.strength}
        return self._node(edge.child) | fields

    def _node(self, position: Position) -> dict[str, Any]:
        return {"text": self.words(position), **position._asdict()}


def find_mistakes(comparison: Comparison) -> list[Mistake]:
    """In text order. Two nodes on overlapping words are one mistake, not a miss and an extra."""
    wanted, found = comparison.reference.edges, comparison.predicted.edges
    missed, extra = _in_order(wanted - found), _in_order(found - wanted)
    mistakes = []
    for belong_together in (eq, _overlap):
        unpaired = []
        for edge in missed:
            if rival := next((e for e in extra if belong_together(e.child, edge.child)), None):
                extra.remove(rival)
                mistakes.append(Mistake(comparison, edge.child, edge, rival))
            else:
                unpaired.append(edge)
        missed = unpaired
    mistakes += [Mistake(comparison, edge.child, edge, None) for edge in missed]
    mistakes += [Mistake(comparison, edge.child, None, edge) for edge in extra]
    return sorted(mistakes, key=lambda mistake: mistake.child)


def _in_order(edges: Iterable[Edge]) -> list[Edge]:
    # A child may have several edges, and a set's order changes from run to run.
    return sorted(edges, key=lambda edge: (edge.child, repr(edge)))


def _overlap(left: Position, right: Position) -> bool:
    return left.sentence == right.sentence and left.start < right.end and right.start < left.end
