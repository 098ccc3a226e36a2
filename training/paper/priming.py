"""The priming parser's two models, each with its own encoder, and their examples."""

import random
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from statistics import mode
from typing import Any

import numpy as np
import torch
from torch import Tensor

from mdp_cli.arrays import Array, Ints
from mdp_cli.document import STRENGTHS
from mdp_cli.kinds import PRIMING
from mdp_cli.network import ROOTS
from mdp_cli.paper.layouts import PrimingLayout
from mdp_cli.paper.pieces import UnitTokenizer
from mdp_cli.paper.priming import NO_EDGE, Tag
from mdp_cli.paper.prompts import MARKERS, Primer
from mdp_cli.paper.segments import Segment, encoder_inputs
from mdp_training.labels import IGNORED, Label, Labelled, bio_tags
from mdp_training.paper.model import EncoderGraph, PaperModel, mean_loss, shuffled_batches
from mdp_training.settings import PaperSettings, Settings


@dataclass(frozen=True)
class Example:
    graph: str
    segment: Segment
    targets: Array
    """[outputs, pieces] for the segment's whole run. Only a unit's first piece has a target."""


class EventTagger(EncoderGraph):
    outputs = ("event_tags",)


class ParentTagger(EncoderGraph):
    outputs = ("parent_tags", "edge_labels")


class PrimingModel(PaperModel[list[Example]]):
    """A step is for one of the two models. They share no weight, so each learns as if alone."""

    kind = PRIMING
    markers = MARKERS

    def __init__(self, encoder: Any, tokenizer: UnitTokenizer, layout: PrimingLayout) -> None:
        super().__init__(encoder.config, tokenizer, layout)
        self.event_model = EventTagger(encoder, 3)
        self.prompt_model = ParentTagger(deepcopy(encoder), len(Tag), NO_EDGE + 1)

    def plan(
        self, documents: Sequence[Labelled], settings: Settings, rng: random.Random
    ) -> list[list[list[Example]]]:
        assert isinstance(settings, PaperSettings)
        majority = mode(label.strength for document in documents for label in document.labels)
        self._adopt_layout(settings, majority_strength=STRENGTHS[majority])
        by_graph: dict[str, list[Example]] = {}
        for document in documents:
            for example in examples(document, self.tokenizer, self.layout):
                by_graph.setdefault(example.graph, []).append(example)
        epochs = []
        for _ in range(settings.epochs):
            steps = [
                step
                for group in by_graph.values()
                for step in shuffled_batches(group, settings.batch_size, rng)
            ]
            rng.shuffle(steps)
            epochs.append(steps)
        return epochs

    def loss(self, step: list[Example], rng: random.Random) -> Tensor:
        """The event tagger's loss, or the sum of the parent tagger's two."""
        inputs = encoder_inputs([example.segment for example in step])
        outputs = self.forward_graph(step[0].graph, **inputs)
        targets = np.full((len(outputs), *inputs["input_ids"].shape), IGNORED, np.int64)
        for row, example in enumerate(step):
            targets[:, row, example.segment.places] = example.targets[:, example.segment.covers]
        return torch.stack(list(map(mean_loss, outputs, self.tensor(targets)))).sum()


def examples(
    document: Labelled, tokenizer: UnitTokenizer, layout: PrimingLayout
) -> Iterator[Example]:
    """The event tagger's sequences, then those of each reference event."""
    primer = Primer(document.units, tokenizer, layout)
    events, conceivers = document.events(), document.conceivers()
    tags = bio_tags(events, 0, len(document.units))
    yield from _examples("event", primer.document(), primer.pieces.starts[:-1], tags[None])
    for event in events:
        if event.parent is not None:
            primed = primer.prime((event.first, event.stop))
            targets = _chain_targets(event, conceivers, primed.context)
            yield from _examples("prompt", primed.segments, primed.tagged, targets)


def _examples(graph: str, segments: list[Segment], tagged: Ints, targets: Ints) -> list[Example]:
    by_piece = np.full((len(targets), len(segments[0].run)), IGNORED, np.int8)
    by_piece[:, tagged] = targets
    return [Example(graph, segment, by_piece) for segment in segments]


def _chain_targets(event: Label, conceivers: dict[int, Label], context: range) -> Ints:
    """[2, len(context) + 2] the tag and the edge label of each unit, then of each root."""
    targets = np.tile([[Tag.O], [NO_EDGE]], len(context) + len(ROOTS))
    child: Label | None = event
    for begin in (Tag.B_C, Tag.B_COC):
        if child is None:
            break
        rows: Sequence[int] = ()
        parent = conceivers.get(child.parent) if isinstance(child.parent, int) else None
        if isinstance(child.parent, str):
            rows = [len(context) + ROOTS.index(child.parent)]
        elif parent is not None and parent.first in context:
            rows = range(
                parent.first - context.start, min(parent.stop, context.stop) - context.start
            )
        for row in rows:
            targets[:, row] = begin + (row != rows[0]), child.strength
        child = parent
    return targets
