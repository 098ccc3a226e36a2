"""What a connective classifier knows besides its weights."""

from collections.abc import Sequence
from dataclasses import dataclass

from mdp_cli.paper.layouts import check_max_length

CONTEXTS = (0, 1, 2)


@dataclass(frozen=True)
class ConnectiveLayout:
    max_length: int
    """The most pieces in one sequence, the special ones included."""
    context: int
    """How many words on each side of a candidate the network sees."""
    patterns: Sequence[str] = ()
    """The heads that are candidates wherever they occur, such as "when" and "if … then"."""
    modified: Sequence[str] = ()
    """The longer forms that a head is reported as, such as "even when"."""
    senses: Sequence[str | None] = (None,)
    """The classes after the first, which is "no connective". None is a connective of any sense."""

    def __post_init__(self) -> None:
        check_max_length(self.max_length)
        if self.context not in CONTEXTS:
            raise ValueError("context must be 0, 1 or 2")
        if not all(str.split(form) for form in (*self.patterns, *self.modified)):
            raise ValueError("a pattern is empty")
