"""A labelled document in units, as every recipe learns from it."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from mdp_cli.arrays import Ints
from mdp_cli.document import STRENGTHS, Connective, Document, Event, Span
from mdp_cli.network import BEGIN, INSIDE, OUTSIDE
from mdp_cli.senses import SENSES, fine_sense
from mdp_cli.units import Units, find_units

IGNORED = -100
"""The target that PyTorch's cross-entropy skips."""


@dataclass(frozen=True)
class Label:
    """A node, in units. `parent` is a root's name, or the first unit of the parent conceiver."""

    first: int
    stop: int
    is_event: bool
    parent: str | int | None
    """None where the parent is an event, which no parser predicts, so there is nothing to learn."""
    strength: int


@dataclass(frozen=True)
class ConnectiveLabel:
    parts: tuple[Span, ...]
    """In units."""
    sense: int
    """An index of `SENSES`, or `IGNORED`."""


@dataclass(frozen=True)
class Labelled:
    units: Units
    labels: list[Label]
    connectives: list[ConnectiveLabel] | None = None
    """None where they were not labelled."""
    has_tree: bool = True

    def events(self) -> list[Label]:
        return [label for label in self.labels if label.is_event]

    def conceivers(self) -> dict[int, Label]:
        """By first unit, as a `Label` names its parent."""
        return {label.first: label for label in self.labels if not label.is_event}


def label_units(document: Document) -> Labelled:
    """Move a document's nodes from characters to the units that they touch."""
    units = find_units(document.text, document.lang, document.sentences, document.tokens)
    labels = []
    for node in document.nodes:
        first, stop = units.from_original(node.start, node.end)
        source = node.source
        parent: str | int | None = None
        if isinstance(source, str):
            parent = source
        elif not isinstance(source, Event):
            parent = units.from_original(source.start, source.end)[0]
        if first < stop:
            strength = STRENGTHS.index(node.strength)
            labels.append(Label(first, stop, isinstance(node, Event), parent, strength))
    if document.connectives is None:
        return Labelled(units, labels)
    connectives = [_in_units(each, units) for each in document.connectives]
    return Labelled(units, labels, connectives, document.has_tree)


def _in_units(connective: Connective, units: Units) -> ConnectiveLabel:
    parts = (units.from_original(*span) for span in connective.spans)
    sense = fine_sense(connective.sense or "")
    return ConnectiveLabel(
        tuple((first, stop) for first, stop in parts if first < stop),
        SENSES.index(sense) if sense in SENSES else IGNORED,
    )


def bio_tags(labels: Iterable[Label], first: int, stop: int) -> Ints:
    """The tags of the units `first:stop`, for labels that begin among them."""
    tags = np.full(stop - first, OUTSIDE, np.int64)
    for label in labels:
        tags[label.first - first : label.stop - first] = INSIDE
        tags[label.first - first] = BEGIN
    return tags
