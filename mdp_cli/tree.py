"""The tree that every kind of parser fills, in units."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count

import numpy as np

from mdp_cli.arrays import Floats
from mdp_cli.calibration import Calibration
from mdp_cli.document import STRENGTHS, Conceiver, Connective, Event, Node, Span, Strength
from mdp_cli.errors import InputError
from mdp_cli.network import ROOTS
from mdp_cli.records import link_nodes
from mdp_cli.speakers.antecedents import Antecedents
from mdp_cli.tagging import softmax, span_chance, tagged_spans
from mdp_cli.units import Units

# A parent is a root's name or a conceiver's range of units.
Parent = str | Span
Allowed = Callable[[Parent], bool]
Progress = Callable[[float], None]
"""Takes the share of a document that is done."""

_DEEPEST_CHAIN = 8


@dataclass(frozen=True, slots=True)
class Edge:
    parent: Parent
    strength: Strength
    confidence: float

    @classmethod
    def scored(cls, parent: Parent, probability: float, strength_logits: Floats) -> "Edge":
        """The edge to a parent of that probability, with its likeliest strength."""
        strengths = softmax(strength_logits)
        best = int(strengths.argmax())
        return cls(parent, STRENGTHS[best], float(probability * strengths[best]))


@dataclass(frozen=True, slots=True)
class Tie:
    """A connective, in units."""

    parts: tuple[Span, ...]
    sense: str | None
    confidence: float


class Tree:
    """Collects events and attaches them. Whatever the scores, the result is a tree.

    A conceiver joins only as part of a whole chain that reaches a root, and its edge never changes
    afterwards, so no cycle can form. `given` are the caller's events, in characters and in order.
    """

    def __init__(
        self, units: Units, given: Sequence[Span] | None = None, progress: Progress | None = None
    ) -> None:
        self._progress = progress
        self.units = units
        self.needs_events = given is None
        self.events: list[Span] = []
        self.ties: list[Tie] = []
        self.antecedents: Antecedents = {}
        self.in_event = np.zeros(len(units), np.bool_)
        self._conceiver_at: dict[int, Span] = {}
        self._edges: dict[Span, Edge] = {}
        # How likely each span is a node at all. A given event is sure to be one.
        self._chances: dict[Parent, float] = {}
        self._depths: dict[Parent, int] = dict.fromkeys(ROOTS, 0)
        # Given events inside one word touch the same units, and so share an edge.
        self._given: dict[Span, list[Span]] = {}
        for start, end in given or ():
            first, stop = units.from_original(start, end)
            if first >= stop:
                raise InputError(f"event span [{start}, {end}] holds no text that is read")
            self._given.setdefault((first, stop), []).append((start, end))
        self._add_events(list(self._given))

    def tag_events(self, first: int, tags: Floats) -> None:
        """Take events from the BIO logits of the units from `first` on, unless they were given."""
        if self.needs_events:
            events, chances = tagged_spans(self.units, first, tags), softmax(tags)
            for start, stop in events:
                self._chances[start, stop] = span_chance(chances, start - first, stop - first)
            self._add_events(events)

    def events_in(self, core: range) -> list[Span]:
        first, stop = (bisect_left(self.events, (unit, 0)) for unit in (core.start, core.stop))
        return self.events[first:stop]

    def conceivers_in(self, first: int, stop: int) -> list[Span]:
        found = map(self._conceiver_at.get, range(first, stop))
        return [span for unit, span in enumerate(found, first) if span and span[0] == unit]

    def report_progress(self, unit: int) -> None:
        if self._progress:
            self._progress(unit / len(self.units))

    def propose(self, span: Span, proposed: dict[int, Span]) -> Span:
        """The conceiver that a span stands for: itself, or one that it would overlap.

        `proposed` gathers, by unit, the conceivers that may yet join the tree.
        """
        rivals = (self._conceiver_at.get(unit) or proposed.get(unit) for unit in range(*span))
        span = next(filter(None, rivals), span)
        proposed.update(dict.fromkeys(range(*span), span))
        return span

    def attach(self, event: Span, best_edge: Callable[[Span, Allowed], Edge]) -> None:
        """Hang an event and its chain of conceivers. A root is always an allowed parent."""
        edge = self._join(event, best_edge(event, lambda parent: True))
        chain: list[Span] = []
        while not isinstance(edge.parent, str) and edge.parent not in self._edges:
            conceiver = edge.parent
            chain.append(conceiver)
            edge = self._join(conceiver, best_edge(conceiver, partial(self._may_extend, chain)))
            self._conceiver_at.update(dict.fromkeys(range(*conceiver), conceiver))
        for depth, span in enumerate(reversed(chain), self._depths[edge.parent] + 1):
            self._depths[span] = depth

    def nodes(self, text: str, calibration: Calibration) -> tuple[Node, ...]:
        named = list(self._named())
        ids: dict[Parent, str] = {root: root for root in ROOTS}
        ids.update((span, name) for name, span, _ in named)
        records = []
        for name, span, (start, end) in named:
            edge = self._edges[span]
            confidence = calibration(edge.confidence * self._chances.get(span, 1.0))
            records.append(
                {
                    "id": name,
                    "type": Event.type if self.in_event[span[0]] else Conceiver.type,
                    "start": start,
                    "end": end,
                    "parent": ids[edge.parent],
                    "strength": edge.strength,
                    "confidence": round(confidence, 3),
                }
            )
        return link_nodes(records, text)

    def connectives(self, text: str) -> tuple[Connective, ...]:
        return tuple(
            Connective.at(
                text,
                (self.units.to_original(*part) for part in tie.parts),
                tie.sense,
                round(tie.confidence, 3),
            )
            for tie in self.ties
        )

    def _join(self, child: Span, edge: Edge) -> Edge:
        """A conceiver is as likely as the surest edge that points to it."""
        self._edges[child] = edge
        self._chances[edge.parent] = max(edge.confidence, self._chances.get(edge.parent, 0.0))
        return edge

    def _add_events(self, events: list[Span]) -> None:
        self.events += events
        for first, stop in events:
            self.in_event[first:stop] = True

    def _may_extend(self, chain: list[Span], parent: Parent) -> bool:
        return parent not in chain and len(chain) + self._depths.get(parent, 1) <= _DEEPEST_CHAIN

    def _named(self) -> Iterator[tuple[str, Span, Span]]:
        """Each node's id, units and characters, in text order."""
        events, conceivers = count(1), count(1)
        for span in sorted(self._edges):
            for offsets in self._given.get(span) or [self.units.to_original(*span)]:
                name = f"e{next(events)}" if self.in_event[span[0]] else f"c{next(conceivers)}"
                yield name, span, offsets


def likeliest(parents: Sequence[Parent], probabilities: Floats, allowed: Allowed) -> int:
    """The index of the likeliest parent that is allowed."""
    ranked = np.argsort(-probabilities, kind="stable")
    return next(int(place) for place in ranked if allowed(parents[place]))
