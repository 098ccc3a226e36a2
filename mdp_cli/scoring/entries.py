"""The documents of a reference or prediction file, in whichever format it has."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from mdp_cli.document import Connective, Document
from mdp_cli.edges_format import ROOTS_BY_ADDRESS, STRENGTHS_BY_LABEL
from mdp_cli.errors import InputError, Warn
from mdp_cli.readers.edges import EdgesDocument, read_edge_lists
from mdp_cli.readers.labelled import read_labelled
from mdp_cli.readers.tokenized import TokenizedText, spaced_text
from mdp_cli.scoring.comparison import Edge, Labels, Position


class Layers(NamedTuple):
    """What is labelled, found or scored."""

    nodes: bool
    connectives: bool

    @classmethod
    def of(cls, entries: Sequence["Entry"]) -> "Layers":
        return cls(
            any(entry.layers.nodes for entry in entries),
            any(entry.layers.connectives for entry in entries),
        )

    def __and__(self, other: "Layers") -> "Layers":
        return Layers(self.nodes and other.nodes, self.connectives and other.connectives)

    def __sub__(self, other: "Layers") -> "Layers":
        return self & Layers(not other.nodes, not other.connectives)

    def __str__(self) -> str:
        names = ("events and sources", "connectives")
        return " or ".join(name for name, held in zip(names, self, strict=True) if held)


@dataclass(frozen=True)
class Entry:
    """Edges stay as listed, since the paper's measure also counts lines that form no tree."""

    place: str
    content: Document | EdgesDocument

    @property
    def id(self) -> str:
        return str(self.content.id)

    @property
    def connectives(self) -> tuple[Connective, ...] | None:
        return self.content.connectives if isinstance(self.content, Document) else None

    @property
    def layers(self) -> Layers:
        """A document with connectives and no nodes says nothing about events."""
        if self.connectives is None:
            return Layers(nodes=True, connectives=False)
        return Layers(nodes=bool(self.document.nodes), connectives=True)

    @cached_property
    def document(self) -> Document:
        """The text and its segmentation. Its nodes may be missing: ask for `labels`."""
        if isinstance(self.content, Document):
            return self.content
        if not self.content.sentences and by_address(self.content).edges:
            raise self.fault("it has no sentences, so it can only be compared with an edges file")
        document = self._text.document(self.id, [])
        assert isinstance(document, Document)
        return document

    def labels(self, locate: Callable[[int, int], Position]) -> Labels:
        """`locate` is given character offsets in this entry's own text."""
        if isinstance(self.content, Document):
            return Labels.of(self.content, locate)
        return _listed(self.content, lambda *address: locate(*self._text.span(*address)))

    def fault(self, cause: str) -> InputError:
        return InputError(f"{self.place}: document {self.id}: {cause}")

    @cached_property
    def _text(self) -> TokenizedText:
        assert isinstance(self.content, EdgesDocument)
        return spaced_text(self.content.sentences)


def read_entries(paths: Iterable[Path], warn: Warn, raw: Path | None = None) -> list[Entry]:
    return [
        Entry(*placed)
        for path in paths
        for placed in read_labelled(path, read_edge_lists, warn, raw)
    ]


def by_address(listed: EdgesDocument) -> Labels:
    return _listed(listed, lambda sentence, first, last: Position(sentence, first, last + 1))


def _listed(listed: EdgesDocument, locate: Callable[[int, int, int], Position]) -> Labels:
    def position(address: str) -> Position:
        return locate(*map(int, address.split("_")))

    edges, root_lines = set(), set()
    for place, child, kind, parent, label in listed.edges:
        if child in ROOTS_BY_ADDRESS:
            root_lines.add((child, parent, label))
            continue
        try:
            source = (
                ROOTS_BY_ADDRESS.get(parent, parent) if parent.startswith("-") else position(parent)
            )
            edges.add(Edge(position(child), kind.lower(), source, STRENGTHS_BY_LABEL[label]))
        except InputError as error:
            raise InputError(f"{place}: {error}") from error
    return Labels(frozenset(edges), frozenset(root_lines))
