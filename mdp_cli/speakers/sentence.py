"""A document's sentences as the model read them, so that layout changes no speaker."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mdp_cli.document import Conceiver, Document, Span
from mdp_cli.units import Units

EVENT = "\0"
"""Stands for each character of an event. Normalized text never holds it."""

# Rules look no further to either side, so an endless sentence costs no more than short ones.
_SIGHT = 100
# The model's own flags follow double quotation marks only.
_SINGLE_QUOTED = re.compile(r"(?<![^ ])'(?=[A-Z])(?:[^']|(?<=\w)'(?=\w)){1,600}[,.?!]'(?!\w)")


@dataclass(frozen=True, slots=True)
class Sentence:
    number: int
    beat: int
    """Its number if a quotation, however long, took no time."""
    start: int
    """In the spelling of the document's units."""
    text: str
    masked: str
    """The text with its events hidden. They are the rules' only knowledge of verbs."""
    quoted: bytes
    """For each character, whether it is inside quotation marks."""
    conceivers: dict[Span, Conceiver]

    def before(self, position: int) -> str:
        return self.masked[max(0, position - _SIGHT) : position]

    def after(self, position: int) -> str:
        return self.masked[position : position + _SIGHT]


def sentences_of(document: Document, units: Units) -> Iterator[Sentence]:
    spelled = units.spelled.tolist()
    masked = list(units.spelling)
    conceivers: dict[int, list[tuple[int, int, Conceiver]]] = {}
    for node in document.nodes:
        first, stop = units.from_original(node.start, node.end)
        if first == stop:
            continue
        start, end = spelled[first][0], spelled[stop - 1][1]
        if isinstance(node, Conceiver):
            conceivers.setdefault(units.sentence_ids[first], []).append((start, end, node))
        else:
            masked[start:end] = EVENT * (end - start)
    quoted = np.repeat(units.quoted, np.diff(units.spelled[:, 1], prepend=0))
    for quotation in _SINGLE_QUOTED.finditer(units.spelling):
        quoted[slice(*quotation.span())] = True
    beat = 0
    for number, (first, stop) in enumerate(units.sentence_ranges(0, len(units))):
        start, end = spelled[first][0], spelled[stop - 1][1]
        own = conceivers.get(units.sentence_ids[first], ())
        # A closing mark is outside its quotation.
        beat += not quoted[start : end - 2].all()
        yield Sentence(
            number,
            beat,
            start,
            units.spelling[start:end],
            "".join(masked[start:end]),
            quoted[start:end].tobytes(),
            {(left - start, min(right, end) - start): node for left, right, node in own},
        )
