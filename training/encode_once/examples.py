"""Labelled documents as training examples, cut into the windows and blocks that parsing uses."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from mdp_cli.document import Span
from mdp_cli.encode_once.blocks import Layout, plan_blocks
from mdp_cli.encode_once.windows import Window, WindowMaker
from mdp_training.labels import Label, Labelled

# Users also give a sentence or two, so this share of blocks is cut into short excerpts.
_EXCERPTED = 0.2
_UNITS_PER_STEP = 200


@dataclass(frozen=True)
class Example:
    """The units `first:stop` of a document, to be read as one block."""

    document: Labelled
    first: int
    stop: int

    def labels(self) -> list[Label]:
        return [label for label in self.document.labels if self.first <= label.first < self.stop]

    def windows(self, maker: WindowMaker, size: int, rng: random.Random) -> list[Window]:
        """Windows of a random size, so that each epoch shows a sentence among other neighbours."""
        segments = maker.segments(self.document.units, self.first, self.stop)
        return list(maker.pack(segments, rng.randint(size * 2 // 3, size + size // 8)))


def plan_epoch(
    documents: Sequence[Labelled], layout: Layout, rng: random.Random
) -> list[list[Example]]:
    """One pass over the documents, shuffled and grouped into optimizer steps."""
    examples = []
    for document in documents:
        for block in plan_blocks(document.units, layout):
            spans = [(block.first, block.stop)]
            if rng.random() < _EXCERPTED:
                spans = list(_excerpts(document, block.first, block.stop, rng))
            examples += [Example(document, *span) for span in spans]
    rng.shuffle(examples)
    steps: list[list[Example]] = []
    filled = _UNITS_PER_STEP
    for example in examples:
        if filled >= _UNITS_PER_STEP:
            steps.append([])
            filled = 0
        steps[-1].append(example)
        filled += example.stop - example.first
    return steps


def _excerpts(document: Labelled, first: int, stop: int, rng: random.Random) -> Iterator[Span]:
    """Cut between sentences at random, but never through an edge."""
    edges = [
        sorted((label.first, label.parent))
        for label in document.labels
        if isinstance(label.parent, int)
    ]
    cuts = [
        start
        for start, _ in document.units.sentence_ranges(first, stop)[1:]
        if rng.random() < 0.7 and not any(left < start <= right for left, right in edges)
    ]
    return pairwise([first, *cuts, stop])
