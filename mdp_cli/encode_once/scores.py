"""The outputs of the graphs."""

from typing import NamedTuple

from mdp_cli.arrays import Floats, Ints

MIDDLE_STATES = "middle_states"
"""The event graph's last output, [U, H]: the units in a middle layer, for the pronoun head."""


class EventScores(NamedTuple):
    """The event graph's outputs for a window of U units."""

    states: Floats
    """[U, H]"""
    event_tags: Floats
    """[U, 3] logits of OUTSIDE, BEGIN and INSIDE."""


class ConnectiveScores(NamedTuple):
    """The event graph's further outputs, in a model that finds connectives."""

    connective_tags: Floats
    """[U, 4] logits of OUTSIDE, BEGIN, INSIDE and RESUME."""
    senses: Floats
    """[U, S] logits of `SENSES`."""


class PromptScores(NamedTuple):
    """The prompt graph's outputs for a block of U units, P events and K candidate conceivers.

    Rows are the events, then the candidates. Columns are `ROOTS`, then the candidates.
    """

    conceiver_tags: Floats
    """[U, 3] logits of OUTSIDE, BEGIN and INSIDE."""
    candidates: Ints
    """[K] the units most likely to begin a conceiver, best first."""
    parents: Floats
    """[P + K, 2 + K] logits."""
    strengths: Floats
    """[P + K, 2 + K, 6] logits, given that parent."""


class PronounScores(NamedTuple):
    """The pronoun graph's outputs for M mentions, each with K earlier ones that it may mean."""

    mentions: Ints
    """[M] units, in order. Every pronoun is among them."""
    earlier: Ints
    """[M, K] indices into `mentions`."""
    links: Floats
    """[M, 1 + K] logits of none, then of those."""
