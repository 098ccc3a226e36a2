"""The ranking parser: it extracts events and conceivers, then ranks each one's possible parents."""

from bisect import bisect_left
from enum import IntEnum

import numpy as np

from mdp_cli.arrays import Floats, Ints
from mdp_cli.document import Span
from mdp_cli.network import BEGIN, ROOTS
from mdp_cli.paper.layouts import RankingLayout
from mdp_cli.paper.pieces import Pieces, UnitTokenizer
from mdp_cli.paper.segments import Segment, cut, read_segments
from mdp_cli.pipeline import Pipeline
from mdp_cli.tagging import softmax, tagged_spans
from mdp_cli.tree import Allowed, Edge, Parent, Tree, likeliest


class PairFeature(IntEnum):
    """What the pair graph knows besides the two nodes' vectors. A root's distances are 0."""

    CHILD_IS_EVENT = 0
    PARENT_KIND = 1
    """A root's index in `ROOTS`, or their count for a conceiver."""
    UNIT_DISTANCE = 2
    SENTENCE_DISTANCE = 3
    CONCEIVER_DISTANCE = 4
    """-1 for the nearest conceiver before the child, 1 for the nearest after, and so on."""


def half_overlapping(tokenizer: UnitTokenizer, pieces: Pieces, max_length: int) -> list[Segment]:
    """The whole document, in segments that each share `max_length / 2` pieces with the last."""
    return cut(tokenizer, pieces.ids, max_length, max_length - 2 - max_length // 2)


class Extracted:
    """The nodes that the two taggers find, and the candidate parents of each."""

    def __init__(
        self, tree: Tree, event_tags: Floats, conceiver_tags: Floats, layout: RankingLayout
    ) -> None:
        tree.tag_events(0, event_tags)
        outside_events = conceiver_tags.copy()
        outside_events[tree.in_event, BEGIN:] = -np.inf
        self.conceivers = tagged_spans(tree.units, 0, outside_events)
        self._tree = tree
        self._layout = layout

    def candidates(self, child: Span) -> tuple[list[Parent], Ints]:
        """The roots and the nearest conceivers within reach, with their features [K, 5]."""
        units, room = self._tree.units, self._layout.candidates - len(ROOTS)
        is_event, sentence = self._tree.in_event[child[0]], int(units.sentence_ids[child[0]])
        window = self._layout.window(sentence, len(units.sentences))
        place = bisect_left(self.conceivers, child)
        earlier = self.conceivers[max(0, place - room) : place]
        later = [span for span in self.conceivers[place : place + room + 1] if span != child]
        ranked = [*enumerate(earlier, -len(earlier)), *enumerate(later, 1)]
        near = [(span, rank) for rank, span in ranked if int(units.sentence_ids[span[0]]) in window]
        near = sorted(near, key=lambda pair: abs(pair[0][0] - child[0]))[:room]
        features = [(is_event, kind, 0, 0, 0) for kind in range(len(ROOTS))] + [
            (is_event, len(ROOTS), first - child[0], units.sentence_ids[first] - sentence, rank)
            for (first, _), rank in near
        ]
        return [*ROOTS, *(span for span, _ in near)], np.array(features, np.int64)


class RankingPipeline(Pipeline[UnitTokenizer, RankingLayout]):
    def _fill(self, tree: Tree) -> None:
        pieces = self.tokenizer.encode(tree.units)
        segments = half_overlapping(self.tokenizer, pieces, self.layout.max_length)
        [states] = read_segments(self.network, "segment", segments)
        event_tags, conceiver_tags = self.network.run("node", states=states[pieces.starts[:-1]])
        extracted = Extracted(tree, event_tags, conceiver_tags, self.layout)
        vectors: dict[Parent, Floats] = dict.fromkeys(ROOTS, np.zeros_like(states[0]))
        for first, stop in [*tree.events, *extracted.conceivers]:
            vectors[first, stop] = states[pieces.starts[first] : pieces.starts[stop]].mean(axis=0)

        def best_edge(child: Span, allowed: Allowed) -> Edge:
            parents, features = extracted.candidates(child)
            scores, strengths = self.network.run(
                "pair",
                child=np.stack([vectors[child]] * len(parents)),
                parent=np.stack([vectors[parent] for parent in parents]),
                features=features,
            )
            probabilities = softmax(scores)
            place = likeliest(parents, probabilities, allowed)
            return Edge.scored(parents[place], probabilities[place], strengths[place])

        for event in tree.events:
            tree.attach(event, best_edge)
