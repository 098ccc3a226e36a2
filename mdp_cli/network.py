"""What the parser needs of a model. ONNX graphs and the PyTorch model both provide it."""

from typing import NamedTuple, Protocol

from mdp_cli.arrays import Floats, Ints
from mdp_cli.document import AUTHOR, NULL

OUTSIDE, BEGIN, INSIDE = range(3)
ROOTS = (AUTHOR, NULL)


class EventScores(NamedTuple):
    """The event graph's outputs for a window of U units."""

    states: Floats
    """[U, H]"""
    event_tags: Floats
    """[U, 3] logits of OUTSIDE, BEGIN and INSIDE."""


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


class Network(Protocol):
    def encode(self, pieces: Ints, features: Ints) -> EventScores:
        """Read one window."""

    def prompt(self, states: Floats, sentence_ids: Ints, primes: Ints) -> PromptScores:
        """Score sources for the events that begin at the units `primes` of one block."""
