"""The ranking parser: one encoder, two taggers and a pair scorer, trained end to end."""

import random
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from mdp_cli.arrays import Floats
from mdp_cli.document import STRENGTHS, Span
from mdp_cli.kinds import RANKING
from mdp_cli.network import ROOTS
from mdp_cli.paper.layouts import RankingLayout
from mdp_cli.paper.pieces import Pieces, UnitTokenizer
from mdp_cli.paper.ranking import Extracted, PairFeature, half_overlapping
from mdp_cli.paper.segments import coverage, encoder_inputs
from mdp_cli.tree import Parent, Tree
from mdp_training.labels import Labelled, bio_tags
from mdp_training.layers import SENTENCE_BOUNDS, UNIT_BOUNDS, Distance, small_embedding
from mdp_training.model import Graph
from mdp_training.paper.model import (
    EncoderGraph,
    PaperModel,
    feed_forward,
    mean_loss,
    shuffled_batches,
)
from mdp_training.settings import PaperSettings, Settings


class SegmentEncoder(EncoderGraph):
    outputs = ("states",)


class NodeTagger(Graph):
    outputs = ("event_tags", "conceiver_tags")

    def __init__(self, width: int) -> None:
        super().__init__()
        self.events = feed_forward(width, width, 3)
        self.conceivers = feed_forward(width, width, 3)

    def forward(self, states: Tensor) -> tuple[Tensor, Tensor]:
        """[U, H] to two of [U, 3]."""
        return self.events(states), self.conceivers(states)


class PairScorer(Graph):
    outputs = ("parents", "strengths")

    def __init__(self, width: int) -> None:
        super().__init__()
        self.child_kind = small_embedding(2, width)
        self.parent_kind = small_embedding(len(ROOTS) + 1, width)
        self.unit_distance = Distance(UNIT_BOUNDS, width)
        self.sentence_distance = Distance(SENTENCE_BOUNDS, width)
        self.conceiver_distance = Distance(SENTENCE_BOUNDS, width)
        self.score = feed_forward(4 * width, width, 1)
        self.strength = feed_forward(4 * width, width, len(STRENGTHS))

    def forward(self, child: Tensor, parent: Tensor, features: Tensor) -> tuple[Tensor, Tensor]:
        """R pairs: [R, H], [R, H] and [R, 5] to scores [R] and strengths [R, 6].

        A root's vector is given as zeros, so the embedding of its kind stands for it.
        """
        is_event, kind, units, sentences, conceivers = (
            features[:, column.value] for column in PairFeature
        )
        child, parent = child + self.child_kind(is_event), parent + self.parent_kind(kind)
        placement = (
            self.unit_distance(units)
            + self.sentence_distance(sentences)
            + self.conceiver_distance(conceivers)
        )
        pairs = torch.cat([child, parent, child * parent, placement], 1)
        return self.score(pairs)[:, 0], self.strength(pairs)


class RankingModel(PaperModel[list[Labelled]]):
    kind = RANKING

    def __init__(self, encoder: Any, tokenizer: UnitTokenizer, layout: RankingLayout) -> None:
        super().__init__(encoder.config, tokenizer, layout)
        self.segment_model = SegmentEncoder(encoder)
        self.node_model = NodeTagger(encoder.config.hidden_size)
        self.pair_model = PairScorer(encoder.config.hidden_size)

    def plan(
        self, documents: Sequence[Labelled], settings: Settings, rng: random.Random
    ) -> list[list[list[Labelled]]]:
        assert isinstance(settings, PaperSettings)
        self._adopt_layout(settings)
        size = settings.batch_size
        return [shuffled_batches(documents, size, rng) for _ in range(settings.epochs)]

    def loss(self, step: list[Labelled], rng: random.Random) -> Tensor:
        losses = [loss for document in step for loss in self._losses(document)]
        return torch.stack(losses).sum() / len(step)

    def _losses(self, document: Labelled) -> Iterator[Tensor]:
        pieces = self.tokenizer.encode(document.units)
        states = self._states(pieces)
        tags = self.node_model(states[self.tensor(pieces.starts[:-1])])
        nodes = document.events(), document.conceivers().values()
        for logits, labels in zip(tags, nodes, strict=True):
            yield mean_loss(logits, self.tensor(bio_tags(labels, 0, len(logits))))

        # End to end: the nodes to attach, and their candidates, are those just extracted.
        tree = Tree(document.units)
        event_tags, conceiver_tags = (logits.detach().cpu().numpy() for logits in tags)
        extracted = Extracted(tree, event_tags, conceiver_tags, self.layout)
        spans = [*tree.events, *extracted.conceivers]
        known: list[Parent] = [*ROOTS, *spans]
        rows = {node: row for row, node in enumerate(known)}
        pairs, features, answers = [], [], []
        for child, (parent, strength) in _edges(document).items():
            if child in rows:
                candidates, own_features = extracted.candidates(child)
                if parent in candidates:
                    pairs += [(rows[child], rows[candidate]) for candidate in candidates]
                    features.append(own_features)
                    answers.append((candidates.index(parent), strength))
        if not answers:
            return
        vectors = self.tensor(_averager(spans, pieces)) @ states
        child_vectors, parent_vectors = vectors[self.tensor(np.array(pairs).T)]
        scores, strengths = (
            pad_sequence(output.split(list(map(len, features))), True, -torch.inf)
            for output in self.pair_model(
                child_vectors, parent_vectors, self.tensor(np.concatenate(features))
            )
        )
        places, wanted_strengths = self.tensor(np.array(answers).T)
        yield mean_loss(scores, places)
        yield mean_loss(strengths[torch.arange(len(places)), places], wanted_strengths)

    def _states(self, pieces: Pieces) -> Tensor:
        """[N, H] each piece's mean state over the segments that hold it."""
        segments = half_overlapping(self.tokenizer, pieces, self.layout.max_length)
        [encoded] = self.forward_graph("segment", **encoder_inputs(segments))
        total = encoded.new_zeros(len(pieces.ids), encoded.shape[-1])
        for segment, states in zip(segments, encoded, strict=True):
            total[segment.covers] += states[segment.places]
        return total / self.tensor(coverage(segments))


def _edges(document: Labelled) -> dict[Span, tuple[Parent | None, int]]:
    """Each reference node's parent and strength, in the terms of extracted nodes."""
    parents: dict[str | int | None, Parent] = {root: root for root in ROOTS}
    parents.update((first, (first, each.stop)) for first, each in document.conceivers().items())
    return {
        (label.first, label.stop): (parents.get(label.parent), label.strength)
        for label in document.labels
    }


def _averager(spans: list[Span], pieces: Pieces) -> Floats:
    """[2 + nodes, N] weights that give zeros for the roots, then each node's mean state."""
    weights = np.zeros((len(ROOTS) + len(spans), len(pieces.ids)), np.float32)
    for row, span in enumerate(spans, len(ROOTS)):
        start, end = pieces.starts[list(span)]
        weights[row, start:end] = 1 / (end - start)
    return weights
