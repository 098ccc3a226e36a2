"""The priming parser's sequences: the document for the event tagger, then one for each event."""

from dataclasses import dataclass

import numpy as np

from mdp_cli.arrays import Ints
from mdp_cli.document import Span
from mdp_cli.network import ROOTS
from mdp_cli.paper.layouts import PrimingLayout
from mdp_cli.paper.pieces import UnitTokenizer
from mdp_cli.paper.segments import Segment, cut
from mdp_cli.units import Units

MARKERS = ("<EVENT>", "</EVENT>", *(f"<{root}>" for root in ROOTS))


@dataclass(frozen=True)
class Primed:
    """`[CLS] prompt [SEP] context <AUTHOR> <NULL> [SEP]` for one event."""

    context: range
    """The units after the first [SEP]."""
    segments: list[Segment]
    tagged: Ints
    """[len(context) + 2] where in the segments' run each of those units begins, then each root."""


class Primer:
    """Builds the sequences of one document."""

    def __init__(self, units: Units, tokenizer: UnitTokenizer, layout: PrimingLayout) -> None:
        self.pieces = tokenizer.encode(units)
        self._tokenizer = tokenizer
        self._layout = layout
        self._event_opens, self._event_closes, *self._roots = tokenizer.markers(*MARKERS)
        # A sentence longer than a sequence counts as several, or its cost would be quadratic.
        starts = self.pieces.starts[:-1]
        sentence_starts = starts[np.searchsorted(units.sentence_ids, units.sentence_ids)]
        parts = sentence_starts + (starts - sentence_starts) // layout.max_length
        self._sentence_ids = np.unique(parts, return_inverse=True)[1]

    def document(self) -> list[Segment]:
        return cut(self._tokenizer, self.pieces.ids, self._layout.max_length, self._layout.stride)

    def prime(self, event: Span) -> Primed:
        layout, sentence = self._layout, int(self._sentence_ids[event[0]])
        first, stop = self._units_of(layout.window(sentence, int(self._sentence_ids[-1]) + 1))
        run = np.r_[self.pieces.of(first, stop), self._roots]
        segments = cut(self._tokenizer, run, layout.max_length, layout.stride, self._prompt(event))
        starts = self.pieces.starts[first:stop] - self.pieces.starts[first]
        return Primed(range(first, stop), segments, np.r_[starts, len(run) - len(ROOTS) : len(run)])

    def _prompt(self, event: Span) -> list[int]:
        """The event's sentence with the event marked, or as much as fits half a sequence."""
        first, stop = self._units_of(
            range(self._sentence_ids[event[0]], self._sentence_ids[event[1] - 1] + 1)
        )
        room = self._layout.max_length // 2
        marked = [self._event_opens, *self.pieces.of(*event)[: room - 2], self._event_closes]
        before, after = self.pieces.of(first, event[0]), self.pieces.of(event[1], stop)
        spare = room - len(marked)
        kept = min(len(before), max(spare // 2, spare - len(after)))
        return [*before[len(before) - kept :], *marked, *after[: spare - kept]]

    def _units_of(self, sentences: range) -> Span:
        first, stop = np.searchsorted(self._sentence_ids, [sentences.start, sentences.stop])
        return int(first), int(stop)
