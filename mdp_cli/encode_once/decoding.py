"""From the prompt graph's scores to edges, one block at a time."""

import numpy as np

from mdp_cli.document import Span
from mdp_cli.encode_once.blocks import Block
from mdp_cli.encode_once.scores import PromptScores
from mdp_cli.network import BEGIN, INSIDE, ROOTS
from mdp_cli.tagging import softmax
from mdp_cli.tree import Allowed, Edge, Parent, Tree, likeliest


def attach_events(tree: Tree, block: Block, events: list[Span], scores: PromptScores) -> None:
    """Hang the events that primed `scores`, and their conceivers, in the tree."""
    choices = _Choices(scores, events, _conceiver_spans(tree, block, scores))
    for event in events:
        tree.attach(event, choices.best_edge)


def _conceiver_spans(tree: Tree, block: Block, scores: PromptScores) -> list[Span | None]:
    """The conceiver that each candidate stands for, or None inside an event. None overlap."""
    tags = softmax(scores.conceiver_tags)
    proposed: dict[int, Span] = {}
    spans: list[Span | None] = []
    for candidate in scores.candidates.tolist():
        first = block.first + candidate
        if tree.in_event[first]:
            spans.append(None)
            continue
        # Given that a conceiver begins here, go on while it more likely continues than not.
        threshold = tags[candidate, BEGIN] / 2
        stop = first + 1
        while (
            stop < block.stop
            and tags[stop - block.first, INSIDE] > threshold
            and not tree.in_event[stop]
            and not tree.units.starts_sentence(stop)
        ):
            stop += 1
        spans.append(tree.propose((first, stop), proposed))
    return spans


class _Choices:
    """One block's edge probabilities, pooled over candidates that stand for the same conceiver."""

    def __init__(
        self, scores: PromptScores, events: list[Span], candidates: list[Span | None]
    ) -> None:
        self._strengths = scores.strengths
        self._rows: dict[Span | None, int] = {}
        for row, child in enumerate([*events, *candidates]):
            self._rows.setdefault(child, row)
        self._columns: dict[Parent, list[int]] = {}
        for column, parent in enumerate([*ROOTS, *candidates]):
            if parent is not None:
                self._columns.setdefault(parent, []).append(column)
        self._parents = list(self._columns)
        probabilities = softmax(scores.parents)
        self._pooled = np.stack(
            [probabilities[:, group].sum(axis=1) for group in self._columns.values()], axis=1
        )

    def best_edge(self, child: Span, allowed: Allowed) -> Edge:
        row = self._rows[child]
        place = likeliest(self._parents, self._pooled[row], allowed)
        parent = self._parents[place]
        strengths = self._strengths[row, self._columns[parent][0]]
        return Edge.scored(parent, self._pooled[row, place], strengths)
