"""Two labellings of one document, as sets of edges. They need not form trees."""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from mdp_cli.document import Document, Node, Span, Strength
from mdp_cli.edges_format import FIRST_EDGE


class Position(NamedTuple):
    """`start:end` counts the text's characters or, with no text, the sentence's tokens."""

    sentence: int
    start: int
    end: int


class Edge(NamedTuple):
    child: Position
    type: str
    parent: Position | str
    strength: Strength


@dataclass(frozen=True)
class Labels:
    edges: frozenset[Edge]
    root_lines: frozenset[tuple[str, ...]] = frozenset({(FIRST_EDGE[0], *FIRST_EDGE[2:])})
    """(child, parent, label) where the child is no word. Only the paper's measure counts these."""
    confidences: Mapping[Edge, float] = field(default_factory=dict, compare=False)

    @classmethod
    def of(cls, document: Document, locate: Callable[[int, int], Position]) -> "Labels":
        def edge(node: Node) -> Edge:
            source = node.source
            parent = source if isinstance(source, str) else locate(source.start, source.end)
            return Edge(locate(node.start, node.end), node.type, parent, node.strength)

        nodes = {edge(node): node.confidence for node in document.nodes}
        confidences = {edge: chance for edge, chance in nodes.items() if chance is not None}
        return cls(frozenset(nodes), confidences=confidences)


@dataclass(frozen=True)
class Comparison:
    id: str | int
    reference: Labels
    predicted: Labels
    document: Document | None
    """The reference's text and sentences, if it has any."""

    @classmethod
    def of(cls, reference: Document, predicted: Document) -> "Comparison":
        """For two documents with the same text."""
        locate = locator(reference.sentences)
        labels = Labels.of(reference, locate), Labels.of(predicted, locate)
        return cls(reference.id, *labels, reference)


def locator(sentences: Sequence[Span]) -> Callable[[int, int], Position]:
    """Both sides are placed in the reference's sentences, so that splitting changes no score."""
    ends = [end for _, end in sentences]
    return lambda start, end: Position(bisect_right(ends, start), start, end)
