"""How the paper's parsers read long text."""

from dataclasses import dataclass
from typing import Literal

from mdp_cli.document import STRENGTHS, Strength
from mdp_cli.network import ROOTS

Reach = int | Literal["all"]
_SHORTEST_SEQUENCE = 16


def check_max_length(max_length: int) -> None:
    if max_length < _SHORTEST_SEQUENCE:
        raise ValueError(f"max_length must be at least {_SHORTEST_SEQUENCE}")


@dataclass(frozen=True)
class PaperLayout:
    max_length: int
    """The most pieces in one sequence, the special ones included."""
    before: Reach
    after: Reach
    """In how many sentences before and after its own a node's parent is looked for."""

    def __post_init__(self) -> None:
        check_max_length(self.max_length)
        if any(reach != "all" and reach < 0 for reach in (self.before, self.after)):
            raise ValueError("before and after can't be negative")

    def window(self, sentence: int, sentences: int) -> range:
        """The sentences within reach of one, in a document that has `sentences`."""
        return range(
            0 if self.before == "all" else max(0, sentence - self.before),
            sentences if self.after == "all" else sentence + self.after + 1,
        )


@dataclass(frozen=True)
class PrimingLayout(PaperLayout):
    stride: int
    """The pieces from the start of one segment of a long sequence to the start of the next."""
    majority_strength: Strength = "pos"
    """The commonest label in training, for a conceiver with no conceiver of its own."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.stride < 1:
            raise ValueError("stride must be at least 1")
        if self.majority_strength not in STRENGTHS:
            raise ValueError(f"unknown strength {self.majority_strength!r}")


@dataclass(frozen=True)
class RankingLayout(PaperLayout):
    candidates: int
    """The most parents that are ranked for a node, AUTHOR and NULL included."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.candidates <= len(ROOTS):
            raise ValueError(f"candidates must be more than {len(ROOTS)}")
