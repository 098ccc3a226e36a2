"""The summed loss of both taggers, the pointer and the strengths."""

from functools import partial

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from mdp_cli.network import ROOTS
from mdp_training.encode_once.examples import Example
from mdp_training.encode_once.prompt_model import PromptModel
from mdp_training.labels import IGNORED, bio_tags


def block_loss(model: PromptModel, example: Example, states: Tensor, event_tags: Tensor) -> Tensor:
    integers = partial(torch.tensor, dtype=torch.long, device=states.device)
    summed_loss = partial(cross_entropy, reduction="sum")
    labels = example.labels()
    events = [label for label in labels if label.is_event]
    conceivers = [label for label in labels if not label.is_event]
    context, conceiver_tags = model.read(states)
    event_loss, conceiver_loss = (
        summed_loss(logits, integers(bio_tags(group, example.first, example.stop)))
        for logits, group in ((event_tags, events), (conceiver_tags, conceivers))
    )
    loss = event_loss + conceiver_loss
    if not labels:
        return loss

    event_units, conceiver_units = (
        integers([label.first - example.first for label in group]) for group in (events, conceivers)
    )
    candidates = model.propose(conceiver_tags, required=conceiver_units)
    sentence_ids = integers(example.document.units.sentence_ids[example.first : example.stop])
    parents, strengths = model.point(
        context, conceiver_tags, sentence_ids, event_units, conceiver_units, candidates
    )
    columns = {
        parent: column
        for column, parent in enumerate([*ROOTS, *(candidates + example.first).tolist()])
    }
    primes = events + conceivers
    # A parent outside the block can't be pointed to, and no other answer is right.
    targets = integers([columns.get(label.parent, IGNORED) for label in primes])
    chosen = strengths[torch.arange(len(primes)), targets.clamp(min=0)]
    wanted_strengths = integers([label.strength for label in primes])
    return loss + summed_loss(parents, targets) + summed_loss(chosen, wanted_strengths)
