"""The summed loss of both taggers, the pointer and the strengths."""

import random
from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from mdp_cli.network import BEGIN, INSIDE, OUTSIDE, ROOTS
from mdp_cli.windows import WindowMaker
from mdp_training.examples import Example, Label
from mdp_training.model import ModalModel
from mdp_training.prompt_model import PromptModel

# Losses are summed over a fixed divisor, so that a label weighs the same in any document.
_TYPICAL_LABELS = 60
_IGNORED = -100


def step_loss(
    model: ModalModel, maker: WindowMaker, examples: Sequence[Example], rng: random.Random
) -> Tensor:
    windows = [
        window
        for example in examples
        for window in example.windows(maker, model.layout.window, rng)
    ]
    states, event_tags = model.event_model.read_windows(
        [torch.from_numpy(window.pieces) for window in windows],
        [torch.from_numpy(window.features) for window in windows],
    )
    lengths = [example.stop - example.first for example in examples]
    losses = [
        _block_loss(model.prompt_model, *block)
        for block in zip(examples, states.split(lengths), event_tags.split(lengths), strict=True)
    ]
    return torch.stack(losses).sum() / _TYPICAL_LABELS


def _block_loss(model: PromptModel, example: Example, states: Tensor, event_tags: Tensor) -> Tensor:
    labels = example.labels()
    events = [label for label in labels if label.is_event]
    conceivers = [label for label in labels if not label.is_event]
    context, conceiver_tags = model.read(states)
    loss = _tag_loss(event_tags, events, example) + _tag_loss(conceiver_tags, conceivers, example)
    if not labels:
        return loss

    event_units, conceiver_units = (
        torch.tensor([label.first - example.first for label in group], dtype=torch.long)
        for group in (events, conceivers)
    )
    candidates = model.propose(conceiver_tags, required=conceiver_units)
    sentence_ids = torch.from_numpy(
        example.document.units.sentence_ids[example.first : example.stop]
    )
    parents, strengths = model.point(
        context, conceiver_tags, sentence_ids, event_units, conceiver_units, candidates
    )
    columns = {
        parent: column
        for column, parent in enumerate([*ROOTS, *(candidates + example.first).tolist()])
    }
    primes = events + conceivers
    # A parent outside the block can't be pointed to, and no other answer is right.
    targets = torch.tensor([columns.get(label.parent, _IGNORED) for label in primes])
    chosen = strengths[torch.arange(len(primes)), targets.clamp(min=0)]
    return (
        loss
        + cross_entropy(parents, targets, ignore_index=_IGNORED, reduction="sum")
        + cross_entropy(chosen, torch.tensor([label.strength for label in primes]), reduction="sum")
    )


def _tag_loss(logits: Tensor, labels: list[Label], example: Example) -> Tensor:
    tags = torch.full((len(logits),), OUTSIDE)
    for label in labels:
        tags[label.first - example.first : label.stop - example.first] = INSIDE
        tags[label.first - example.first] = BEGIN
    return cross_entropy(logits, tags, reduction="sum")
