"""From the event graph's connective scores to connectives, one window at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mdp_cli.arrays import Floats
from mdp_cli.document import Span
from mdp_cli.network import BEGIN, INSIDE, OUTSIDE
from mdp_cli.senses import SENSES, coarse_sense
from mdp_cli.tagging import softmax, tagged_spans
from mdp_cli.tree import Tie
from mdp_cli.units import Units

RESUME = INSIDE + 1
"""The tag that begins a later part, as "then" does after "if"."""

# Both were chosen on dev. The tagger alone finds too many, and joins unrelated parts.
_CAUTION = 0.5
_LEAST_AGREEMENT = 0.2
_SAME_CLASS = np.array([[coarse_sense(a) == coarse_sense(b) for a in SENSES] for b in SENSES])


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
    plain[:, BEGIN] = np.logaddexp(tags[:, BEGIN], tags[:, RESUME]) - _CAUTION
    groups: list[list[_Part]] = []
    for start, stop in tagged_spans(units, first, plain):
        own = slice(start - first, stop - first)
        chance = float(1 - chances[own, OUTSIDE].max())
        part = _Part((start, stop), chance, softmax(senses[own].mean(axis=0)))
        resumes = tags[own.start, RESUME] > tags[own.start, BEGIN]
        if resumes and (earlier := [each for each in groups if _may_join(units, each[0], part)]):
            max(reversed(earlier), key=lambda group: _agreement(group, part)).append(part)
        else:
            groups.append([part])
    return map(_tie, groups)


def _may_join(units: Units, head: _Part, part: _Part) -> bool:
    same_sentence = units.sentence_ids[head.span[0]] == units.sentence_ids[part.span[0]]
    return bool(same_sentence and head.senses @ _SAME_CLASS @ part.senses >= _LEAST_AGREEMENT)


def _agreement(group: list[_Part], part: _Part) -> float:
    # Most connectives have two parts at most, so one that still lacks its second comes first.
    return float(group[0].senses @ part.senses) / len(group)


def _tie(parts: list[_Part]) -> Tie:
    senses = np.mean([part.senses for part in parts], axis=0)
    # The likeliest class comes first: many small senses of one class can outweigh another's best.
    best = int((senses * _SAME_CLASS[(_SAME_CLASS @ senses).argmax()]).argmax())
    chance = min(part.chance for part in parts) * float(senses[best])
    return Tie(tuple(part.span for part in parts), SENSES[best], chance)
