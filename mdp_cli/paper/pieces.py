"""Word pieces unit by unit, from any WordPiece, SentencePiece or byte-level BPE tokenizer."""

from dataclasses import dataclass
from functools import cache
from itertools import chain

import numpy as np

from mdp_cli.arrays import Ints
from mdp_cli.tokenizer import Tokenizer
from mdp_cli.units import Units

# A unit is tokenized behind this mark, which joins with nothing. Alone, it would be taken for
# the start of a word even where no space comes before it, as with "," or a Han character.
ANCHOR = "\N{THREE-EM DASH}"


@dataclass(frozen=True)
class Pieces:
    """A document's pieces. Unit `u` has `ids[starts[u] : starts[u + 1]]`, at least one."""

    ids: Ints
    starts: Ints

    def of(self, first: int, stop: int) -> Ints:
        """The ids of a range of units."""
        return self.ids[self.starts[first] : self.starts[stop]]


class UnitTokenizer(Tokenizer):
    def __init__(self, description: str) -> None:
        super().__init__(description)
        self._anchor = self._ids(ANCHOR)

    def markers(self, *names: str) -> list[int]:
        """The ids of special pieces. No text gives them, because "<" is a unit of its own."""
        return [self._backend.token_to_id(name) for name in names]

    def encode(self, units: Units) -> Pieces:
        unit_ids = cache(self._unit_ids)
        text = f" {units.spelling}"
        pieces = [
            unit_ids(text[start + 1 : end + 1], spaced=text[start] == " ")
            for start, end in units.spelled.tolist()
        ]
        ids = np.fromiter(chain.from_iterable(pieces), np.int64)
        return Pieces(ids, np.cumsum([0, *map(len, pieces)]))

    def _unit_ids(self, unit: str, spaced: bool) -> list[int]:
        anchored = self._ids(f"{ANCHOR} {unit}" if spaced else ANCHOR + unit)
        # An unknown character can share the anchor's <unk>, and a normalizer can drop one.
        return anchored[len(self._anchor) :] or self._ids(unit) or self._anchor[-1:]
