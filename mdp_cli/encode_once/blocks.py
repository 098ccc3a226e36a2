"""Blocks: the bounded, overlapping stretches of a document in which sources are looked for."""

from collections.abc import Iterator
from dataclasses import dataclass

from mdp_cli.units import Units

_SENTENCE_SEARCH = 64


@dataclass(frozen=True)
class Layout:
    """How a model reads long text. `window` counts word pieces, the others units."""

    window: int = 160
    block: int = 1280
    look_back: int = 512
    look_ahead: int = 128

    def __post_init__(self) -> None:
        if self.window < 8 or not 0 <= self.look_back < self.block - self.look_ahead <= self.block:
            raise ValueError("the window is too short, or the block is all overlap")


@dataclass(frozen=True)
class Block:
    """The units `first:stop` are read together to attach the events that start in `core`."""

    first: int
    stop: int
    core: range


def plan_blocks(units: Units, layout: Layout) -> Iterator[Block]:
    """Blocks whose cores hold each unit once, with the layout's context on either side."""
    done = 0
    while done < len(units):
        first = max(0, done - layout.look_back)
        # Start with a sentence where one starts a little earlier and there is room.
        room = min(_SENTENCE_SEARCH, (layout.block - layout.look_back - layout.look_ahead) // 2)
        earlier = range(first, max(-1, first - room), -1)
        first = next(filter(units.starts_sentence, earlier), first)
        stop = min(len(units), first + layout.block)
        core = range(done, stop if stop == len(units) else stop - layout.look_ahead)
        yield Block(first, stop, core)
        done = core.stop
