"""Windows: runs of whole sentences, as word pieces, that the encoder reads in one pass."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from mdp_cli.arrays import Ints
from mdp_cli.encode_once.pieces import PieceTokenizer
from mdp_cli.units import Units

_CLAUSE_MARKS = ",;:.?!、。"
# A run with more units than this for each piece that fits is cut without being tokenized.
_UNITS_PER_PIECE = 4


class Feature(IntEnum):
    """The columns of `Window.features`."""

    FIRST_PIECE = 0
    LAST_PIECE = 1
    CHARACTER = 2
    """The piece id of the unit's first character on its own."""
    PLACE = 3
    """1 if the unit begins inside a piece, plus 2 if it ends inside one."""
    SENTENCE_START = 4
    QUOTED = 5


@dataclass(frozen=True)
class Window:
    """The units `first:stop` as `pieces` [N], and their `features` [stop - first, 6]."""

    first: int
    stop: int
    pieces: Ints
    features: Ints


class WindowMaker:
    """Tokenizes sentences and packs them into windows of at most `size` pieces."""

    def __init__(self, tokenizer: PieceTokenizer, size: int) -> None:
        self._tokenizer = tokenizer
        self._size = size

    def windows(self, units: Units) -> Iterator[Window]:
        """Windows that hold every unit once, in order."""
        return self.pack(self.segments(units, 0, len(units)), self._size)

    def segments(self, units: Units, first: int, stop: int) -> Iterator[Window]:
        """Each sentence of a range alone, without special pieces; in parts if it is too long."""
        for sentence in units.sentence_ranges(first, stop):
            yield from self._fitted(units, *sentence)

    def pack(self, segments: Iterable[Window], size: int) -> Iterator[Window]:
        held: list[Window] = []
        length = 2
        for segment in segments:
            if held and length + len(segment.pieces) > size:
                yield self._joined(held)
                held, length = [], 2
            held.append(segment)
            length += len(segment.pieces)
        if held:
            yield self._joined(held)

    def _joined(self, segments: list[Window]) -> Window:
        features = []
        position = 1
        for segment in segments:
            shifted = segment.features.copy()
            shifted[:, [Feature.FIRST_PIECE, Feature.LAST_PIECE]] += position
            features.append(shifted)
            position += len(segment.pieces)
        pieces = np.concatenate([segment.pieces for segment in segments])
        return Window(
            segments[0].first,
            segments[-1].stop,
            np.r_[self._tokenizer.opening, pieces, self._tokenizer.closing],
            np.concatenate(features),
        )

    def _fitted(self, units: Units, first: int, stop: int) -> Iterator[Window]:
        if stop - first <= _UNITS_PER_PIECE * self._size:
            segment = self._tokenized(units, first, stop)
            if len(segment.pieces) + 2 <= self._size or stop - first == 1:
                yield segment
                return
        middle = _clause_break(units, first, stop)
        yield from self._fitted(units, first, middle)
        yield from self._fitted(units, middle, stop)

    def _tokenized(self, units: Units, first: int, stop: int) -> Window:
        origin = units.spelled[first, 0]
        starts, ends = (units.spelled[first:stop] - origin).T
        text = units.spelling[origin : origin + ends[-1]]
        pieces, piece_at = self._tokenizer.encode(text)
        if stop - first == 1:  # Only one unbroken run of symbols can be too long, and be cut.
            pieces = pieces[: self._size - 2]
            piece_at = np.minimum(piece_at, len(pieces) - 1)

        features = np.zeros((stop - first, len(Feature)), np.int64)
        features[:, Feature.FIRST_PIECE] = piece_at[starts]
        features[:, Feature.LAST_PIECE] = piece_at[ends - 1]
        features[:, Feature.CHARACTER] = [self._tokenizer.character(text[at]) for at in starts]
        shared = piece_at[starts[1:]] == piece_at[ends[:-1] - 1]
        features[1:, Feature.PLACE] += shared
        features[:-1, Feature.PLACE] += 2 * shared
        features[0, Feature.SENTENCE_START] = units.starts_sentence(first)
        features[:, Feature.QUOTED] = units.quoted[first:stop]
        return Window(first, stop, pieces, features)


def _clause_break(units: Units, first: int, stop: int) -> int:
    """Where to cut a run in two: after the punctuation nearest its middle, if any is near."""
    middle = (first + stop) // 2
    reach = min((stop - first) // 4, 32)
    for cut in sorted(range(middle - reach, middle + reach), key=lambda cut: abs(cut - middle)):
        if units.spelling[units.spelled[cut - 1, 1] - 1] in _CLAUSE_MARKS:
            return cut
    return middle
