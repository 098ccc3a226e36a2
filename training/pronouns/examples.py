"""A labelled document as the pronoun head's input and targets."""

from dataclasses import dataclass, fields
from typing import Self

import numpy as np
import torch
from torch import Tensor

from mdp_cli.encode_once.batches import window_feed
from mdp_cli.encode_once.pronouns import Cue, pronoun_cues
from mdp_cli.encode_once.windows import WindowMaker
from mdp_cli.network import Network
from mdp_cli.speakers.pronouns import HE, IT
from mdp_cli.units import Units
from mdp_training.pronouns.corpus import NOBODY, Coreference
from mdp_training.pronouns.model import TYPES

UNLABELLED = -1

_SOURCE_TYPES = ("person", "organization", "animal")
_NO_NOUNS = ("that", "this", "these", "those", "one")


@dataclass(frozen=True)
class Example:
    """Each field has a row for each unit."""

    states: Tensor
    cues: Tensor
    entities: Tensor
    types: Tensor
    """Indices into `TYPES`, or `UNLABELLED`."""
    called: Tensor
    """[U, 4] for a name or a noun, whether its entity is ever he, she, they and it."""
    is_nameless: Tensor
    """Whether it is a pronoun whose entity has had no name or noun so far."""
    is_known: Tensor
    """Whether the labels tell what it points back to, be that nothing."""

    def up_to(self, unit: int) -> Self:
        return type(self)(*(getattr(self, field.name)[:unit] for field in fields(self)))


def read_states(units: Units, maker: WindowMaker, network: Network) -> Tensor:
    """The parser's last and middle states, in half precision so that a corpus fits in memory."""
    windows = network.run_each("event", map(window_feed, maker.windows(units)))
    states = np.concatenate([np.hstack([last, middle]) for last, *_, middle in windows])
    return torch.from_numpy(states).half()


def example_of(document: Coreference, states: Tensor) -> Example:
    size = len(document.units)
    cues = pronoun_cues(document.units, 0, size)
    series = cues[:, Cue.SERIES].tolist()
    entities = [document.entities.get(unit, UNLABELLED) for unit in range(size)]
    uses = {(entity, own) for entity, own in zip(entities, series, strict=True) if own}
    with_pronoun = {entity for entity, _ in uses}
    named, seen = set(), set()
    called, is_nameless, is_known = [], [], []
    words = map(str.lower, document.units.words(0, size))
    for word, own, entity in zip(words, series, entities, strict=True):
        is_noun = entity > NOBODY and not own
        called.append([is_noun and (entity, each) in uses for each in range(HE, IT + 1)])
        is_nameless.append(bool(own) and entity not in named)
        if document.types:  # Our own labels leave out things, so GUM's would contradict them.
            is_thing = is_noun and document.types[entity] not in _SOURCE_TYPES
            is_known.append(not is_thing or entity in with_pronoun)
        else:
            is_known.append(entity != UNLABELLED or (own > IT if own else word not in seen))
        if is_noun and word not in _NO_NOUNS:
            named.add(entity)
        seen.add(word)
    types = [_type_index(document.types.get(entity)) for entity in entities]
    columns = (cues, entities, types, called, is_nameless, is_known)
    return Example(states, *map(torch.tensor, columns))


def _type_index(name: str | None) -> int:
    return UNLABELLED if name is None else TYPES.index(name if name in TYPES else "other")
