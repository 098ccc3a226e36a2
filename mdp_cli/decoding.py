"""From the networks' scores to a tree, one window and one block at a time."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

import numpy as np

from mdp_cli.arrays import Floats
from mdp_cli.blocks import Block
from mdp_cli.document import STRENGTHS, Conceiver, Event, Node, Span, Strength
from mdp_cli.network import BEGIN, INSIDE, ROOTS, PromptScores
from mdp_cli.records import link_nodes
from mdp_cli.tagging import best_spans, softmax
from mdp_cli.units import Units

# A parent is a root's name or a conceiver's range of units.
Parent = str | Span

_DEEPEST_CHAIN = 8


@dataclass(frozen=True, slots=True)
class _Edge:
    parent: Parent
    strength: Strength
    confidence: float


class TreeBuilder:
    """Collects events and attaches them. Whatever the scores, the result is a tree.

    A conceiver joins only as part of a whole chain that reaches a root, and its edge never changes
    afterwards, so no cycle can form, within a block or across blocks.
    """

    def __init__(self, units: Units) -> None:
        self._units = units
        self._events: list[Span] = []
        self._in_event = np.zeros(len(units), np.bool_)
        self._conceiver_at: dict[int, Span] = {}
        self._edges: dict[Span, _Edge] = {}
        self._depths: dict[Parent, int] = dict.fromkeys(ROOTS, 0)

    def add_events(self, first: int, event_tags: Floats) -> None:
        """Take the events of the window that starts at unit `first`."""
        logits = event_tags.tolist()
        for start, stop in self._units.sentence_ranges(first, first + len(logits)):
            for begin, end in best_spans(logits[start - first : stop - first]):
                self._events.append((start + begin, start + end))
                self._in_event[start + begin : start + end] = True

    def events_in(self, core: range) -> list[Span]:
        first, stop = (bisect_left(self._events, (unit, 0)) for unit in (core.start, core.stop))
        return self._events[first:stop]

    def attach(self, block: Block, events: list[Span], scores: PromptScores) -> None:
        """Hang the events that primed `scores`, and their conceivers, in the tree."""
        choices = _Choices(scores, [*ROOTS, *self._conceiver_spans(block, scores)], len(events))
        for row, event in enumerate(events):
            edge = self._edges[event] = choices.best_edge(row, barred=())
            self._attach_chain(edge.parent, choices)

    def _attach_chain(self, parent: Parent, choices: "_Choices") -> None:
        chain: list[Span] = []
        while not isinstance(parent, str) and parent not in self._edges:
            chain.append(parent)
            room = _DEEPEST_CHAIN - len(chain)
            too_deep = [other for other in choices.parents if self._depths.get(other, 1) > room]
            edge = choices.best_edge(choices.row_of(parent), barred=[*chain, *too_deep])
            self._edges[parent] = edge
            self._conceiver_at.update(dict.fromkeys(range(*parent), parent))
            parent = edge.parent
        for depth, span in enumerate(reversed(chain), self._depths[parent] + 1):
            self._depths[span] = depth

    def _conceiver_spans(self, block: Block, scores: PromptScores) -> list[Span | None]:
        """The conceiver that each candidate stands for, or None inside an event. None overlap."""
        tags = softmax(scores.conceiver_tags)
        proposed: dict[int, Span] = {}
        spans: list[Span | None] = []
        for candidate in scores.candidates.tolist():
            first = block.first + candidate
            if self._in_event[first]:
                spans.append(None)
                continue
            # Given that a conceiver begins here, go on while it more likely continues than not.
            threshold = tags[candidate, BEGIN] / 2
            stop = first + 1
            while (
                stop < block.stop
                and tags[stop - block.first, INSIDE] > threshold
                and not self._in_event[stop]
                and not self._units.starts_sentence(stop)
            ):
                stop += 1
            span = first, stop
            rivals = (self._conceiver_at.get(unit) or proposed.get(unit) for unit in range(*span))
            span = next(filter(None, rivals), span)
            proposed.update(dict.fromkeys(range(*span), span))
            spans.append(span)
        return spans

    def nodes(self, text: str) -> tuple[Node, ...]:
        event_numbers, conceiver_numbers = count(1), count(1)
        ids: dict[Parent, str] = {root: root for root in ROOTS}
        for span in sorted(self._edges):
            is_event = self._in_event[span[0]]
            ids[span] = f"e{next(event_numbers)}" if is_event else f"c{next(conceiver_numbers)}"
        records = []
        for span, edge in self._edges.items():
            start, end = self._units.to_original(*span)
            records.append(
                {
                    "id": ids[span],
                    "type": Event.type if self._in_event[span[0]] else Conceiver.type,
                    "start": start,
                    "end": end,
                    "parent": ids[edge.parent],
                    "strength": edge.strength,
                    "confidence": round(edge.confidence, 3),
                }
            )
        return link_nodes(records, text)


class _Choices:
    """One block's edge probabilities, pooled over candidates that stand for the same conceiver."""

    def __init__(self, scores: PromptScores, columns: list[Parent | None], events: int) -> None:
        self._strengths = scores.strengths
        self._first_candidate_row = events - len(ROOTS)
        self._columns: dict[Parent, list[int]] = {}
        for column, parent in enumerate(columns):
            if parent is not None:
                self._columns.setdefault(parent, []).append(column)
        self.parents = list(self._columns)
        self._places = {parent: place for place, parent in enumerate(self.parents)}
        probabilities = softmax(scores.parents)
        self._pooled = np.stack(
            [probabilities[:, group].sum(axis=1) for group in self._columns.values()], axis=1
        )

    def row_of(self, conceiver: Span) -> int:
        return self._first_candidate_row + self._columns[conceiver][0]

    def best_edge(self, row: int, barred: Iterable[Parent]) -> _Edge:
        probabilities = self._pooled[row].copy()
        probabilities[[self._places[parent] for parent in barred]] = -1
        place = int(probabilities.argmax())
        parent = self.parents[place]
        strengths = softmax(self._strengths[row, self._columns[parent][0]])
        best = int(strengths.argmax())
        return _Edge(parent, STRENGTHS[best], float(probabilities[place] * strengths[best]))
