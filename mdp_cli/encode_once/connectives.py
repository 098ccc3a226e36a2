"""From the event graph's connective scores to connectives, one window at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mdp_cli.arrays import Floats
from mdp_cli.document import Span
from mdp_cli.network import BEGIN, INSIDE, OUTSIDE
from mdp_cli.senses import SENSES
from mdp_cli.tagging import softmax, tagged_spans
from mdp_cli.tree import Tie
from mdp_cli.units import Units

RESUME = INSIDE + 1
"""The tag that begins a later part, as "then" does after "if"."""


@dataclass(frozen=True)
class _Part:
    span: Span
    chance: float
    senses: Floats


def find_ties(units: Units, first: int, tags: Floats, senses: Floats) -> Iterator[Tie]:
    """The connectives of the units from `first` on, from logits [U, 4] and [U, S].

    A later part joins the connective of its sentence whose senses agree best with its own.
    """
    chances = softmax(tags)
    plain = tags[:, :RESUME].copy()
    plain[:, BEGIN] = np.logaddexp(tags[:, BEGIN], tags[:, RESUME])
    groups: list[list[_Part]] = []
    for start, stop in tagged_spans(units, first, plain):
        own = slice(start - first, stop - first)
        chance = float(1 - chances[own, OUTSIDE].max())
        part = _Part((start, stop), chance, softmax(senses[own].mean(axis=0)))
        sentence = units.sentence_ids[start]
        earlier = [group for group in groups if units.sentence_ids[group[0].span[0]] == sentence]
        if earlier and tags[own.start, RESUME] > tags[own.start, BEGIN]:
            max(reversed(earlier), key=lambda group: _agreement(group, part)).append(part)
        else:
            groups.append([part])
    return map(_tie, groups)


def _agreement(group: list[_Part], part: _Part) -> float:
    # Most connectives have two parts at most, so one that still lacks its second comes first.
    return float(group[0].senses @ part.senses) / len(group)


def _tie(parts: list[_Part]) -> Tie:
    senses = np.mean([part.senses for part in parts], axis=0)
    best = int(senses.argmax())
    chance = min(part.chance for part in parts) * float(senses[best])
    return Tie(tuple(part.span for part in parts), SENSES[best], chance)
