"""What the pronoun head learns from: mentions, their traits, single links and whole chains."""

import torch
from torch import Tensor
from torch.nn import functional

from mdp_cli.encode_once.pronouns import Cue
from mdp_cli.speakers.pronouns import NO_PRONOUN, THEY
from mdp_training.pronouns.corpus import NOBODY
from mdp_training.pronouns.examples import UNLABELLED, Example
from mdp_training.pronouns.model import NEVER, PronounModel, Reading

# By series, from no pronoun to "we": roughly how often each is a source that is hard to name.
_WEIGHTS = torch.tensor([0.4, 1, 1, 1.3, 0.7, 0.3, 0.6, 0.3])
_STATE_DROPOUT, _MASKS = 0.2, 37
# Losses are summed over a fixed divisor, so that a label weighs the same in any document.
_TYPICAL_LABELS = 100


def pronoun_loss(head: PronounModel, example: Example) -> Tensor:
    is_wanted = (example.entities != UNLABELLED) & example.is_known
    # A few masks, shared among the rows, do as well as one for each and take far less time.
    masks = functional.dropout(torch.ones(_MASKS, example.states.shape[1]), _STATE_DROPOUT)
    states = example.states * masks[torch.randint(_MASKS, is_wanted.shape)]
    # Every pronoun is a mention, and the first unit is made one so that there are never none.
    required = is_wanted & (torch.rand(is_wanted.shape) < 0.5)
    required[0] = True
    reading = head.read(states, example.cues, required)
    total = _mention_loss(reading, example, is_wanted) + _link_loss(reading, example)
    return total / _TYPICAL_LABELS


def _mention_loss(reading: Reading, example: Example, is_wanted: Tensor) -> Tensor:
    wanted = is_wanted.float()
    # Outside GUM, somebody who is mentioned only once has no label.
    trust = None if (example.types != UNLABELLED).any() else 0.1 + 0.4 * wanted
    found = functional.binary_cross_entropy_with_logits(
        reading.is_mention, wanted, trust, reduction="sum"
    )
    types, called = example.types[reading.mentions], example.called[reading.mentions]
    typed = functional.nll_loss(reading.types, types, ignore_index=UNLABELLED, reduction="sum")
    return 0.3 * found + 0.25 * typed + 0.5 * _miss(reading.called, called) @ called.any(1).float()


def _link_loss(reading: Reading, example: Example) -> Tensor:
    mentions, earlier = reading.mentions, reading.earlier
    entity, nameless = example.entities[mentions], example.is_nameless[mentions]
    series = example.cues[mentions, Cue.SERIES]
    right = (entity[:, None] == entity) & (entity > NOBODY)
    # A pronoun with no name behind it may point to nothing, or to another such pronoun.
    right |= nameless[:, None] & nameless & (series[:, None] == series)
    # An "I" from before its name came up would lead nowhere.
    right &= ~(~nameless[:, None] & nameless & (series > THEY))
    right = right.tril(-1)
    weights = example.is_known[mentions] * _WEIGHTS[series]

    def miss(logits: Tensor, options: Tensor) -> Tensor:
        is_none = ~options.any(1) | nameless
        return _miss(logits.log_softmax(1), torch.cat([is_none[:, None], options], 1)) @ weights

    # A speaker is only right if the whole chain of pronouns ends at the right name or noun.
    chances = reading.links.softmax(1)[:, 1:]
    is_pronoun = series > NO_PRONOUN
    steps = torch.zeros(right.shape).scatter(1, earlier, chances).tril(-1)[is_pronoun]
    among = torch.eye(len(steps)) - steps[:, is_pronoun]
    ends = torch.linalg.solve_triangular(among, steps * ~is_pronoun, upper=False)
    right_ends = (right & ~is_pronoun)[is_pronoun]
    has_end = right_ends.any(1)
    chance = torch.where(has_end, (ends * right_ends).sum(1), 1 - ends.sum(1))
    counted = weights[is_pronoun] * (has_end | nameless[is_pronoun])
    chains: Tensor = -(chance.relu() + 0.02).log() @ counted
    return (
        miss(reading.links, right.gather(1, earlier))
        + 0.3 * miss(reading.rough, right)
        + chains / 2
    )


def _miss(log_chances: Tensor, right: Tensor) -> Tensor:
    return -log_chances.masked_fill(~right, NEVER).logsumexp(1)
