"""The priming parser: each event's own sequence is tagged with its conceiver, and that one's."""

from enum import IntEnum

import numpy as np

from mdp_cli.arrays import Floats
from mdp_cli.document import AUTHOR, STRENGTHS, Span
from mdp_cli.network import ROOTS
from mdp_cli.paper.layouts import PrimingLayout
from mdp_cli.paper.pieces import UnitTokenizer
from mdp_cli.paper.prompts import Primer
from mdp_cli.paper.segments import read_segments
from mdp_cli.pipeline import Pipeline
from mdp_cli.tagging import softmax
from mdp_cli.tree import Allowed, Edge, Parent, Tree

NO_EDGE = len(STRENGTHS)
"""The label N/A, which follows the strengths."""


class Tag(IntEnum):
    """C is the event's conceiver, and CoC that conceiver's. Each I follows its B."""

    O = 0  # noqa: E741
    B_C = 1
    I_C = 2
    B_COC = 3
    I_COC = 4


class PrimingPipeline(Pipeline[UnitTokenizer, PrimingLayout]):
    def _fill(self, tree: Tree) -> None:
        primer = Primer(tree.units, self.tokenizer, self.layout)
        if tree.needs_events:
            [tags] = read_segments(self.network, "event", primer.document())
            tree.tag_events(0, tags[primer.pieces.starts[:-1]])
        predictions = Predictions(tree, Edge(AUTHOR, self.layout.majority_strength, 0.0))
        for event in tree.events:
            primed = primer.prime(event)
            tags, labels = read_segments(self.network, "prompt", primed.segments)
            predictions.add(event, primed.context, tags[primed.tagged], labels[primed.tagged])
            tree.report_progress(event[1])
        # Only now, because a later event's sequence may be the one that names a CoC's own source.
        for event in tree.events:
            tree.attach(event, predictions.best_edge)


class Predictions:
    """The edges that the events' sequences predict, and the paper's two rules over them."""

    def __init__(self, tree: Tree, default: Edge) -> None:
        self._tree = tree
        self._default = default
        self._edges: dict[Parent, list[Edge]] = {}
        self._proposed: dict[int, Span] = {}

    def add(self, event: Span, context: range, tags: Floats, labels: Floats) -> None:
        """Read one event's logits, whose rows are the units of `context` and then the roots."""
        probabilities = softmax(tags)
        probabilities[np.flatnonzero(self._tree.in_event[context.start : context.stop]), 1:] = -1
        best = probabilities.argmax(axis=1)
        if Tag.B_C not in best:  # Every event needs a conceiver.
            best[probabilities[:, Tag.B_C].argmax()] = Tag.B_C
        child: Parent = event
        for begin in (Tag.B_C, Tag.B_COC):
            if isinstance(child, str) or begin not in best:
                break
            row = int(np.argmax(best == begin))  # Rule (i): the first prediction is taken.
            parent = self._parent_at(row, context, (best == begin + 1).tolist())
            edge = Edge.scored(parent, probabilities[row, begin], labels[row, :NO_EDGE])
            self._edges.setdefault(child, []).append(edge)
            child = parent

    def best_edge(self, child: Span, allowed: Allowed) -> Edge:
        """The first prediction; or by rule (ii), AUTHOR with the majority label."""
        edges = (edge for edge in self._edges.get(child, ()) if allowed(edge.parent))
        return next(edges, self._default)

    def _parent_at(self, row: int, context: range, inside: list[bool]) -> Parent:
        if row >= len(context):
            return ROOTS[row - len(context)]
        stop = context[row] + 1
        while (
            stop in context
            and inside[stop - context.start]
            and not self._tree.units.starts_sentence(stop)
        ):
            stop += 1
        return self._tree.propose((context[row], stop), self._proposed)
