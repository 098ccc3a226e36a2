"""`--input edges`: sentences of tokens, and the edges between them."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from mdp_cli.edges_format import EDGE_LIST, HEADER, ROOTS_BY_ADDRESS, STRENGTHS_BY_LABEL, TYPES
from mdp_cli.errors import InputError
from mdp_cli.readers.limits import TEXT_LIMIT, byte_size, too_large
from mdp_cli.readers.raw import Item
from mdp_cli.readers.source import Line, Source
from mdp_cli.readers.tokenized import TokenizedText, spaced_text

_HEADER = re.compile(rf"{HEADER}(.*?)>?(?::SNT_LIST)?")
_ADDRESS = r"(-?[0-9]{1,9}_-?[0-9]{1,9}_-?[0-9]{1,9})"
_EDGE = re.compile(rf"{_ADDRESS}\s+({'|'.join(TYPES.values())})\s+{_ADDRESS}\s+(\S+)")


class Edge(NamedTuple):
    place: str
    child: str
    type: str
    parent: str
    label: str


@dataclass
class EdgesDocument:
    """A document as the file has it. The authors' public trees have no sentences."""

    id: str
    place: str
    sentences: list[list[str]] = field(default_factory=list)
    edges: list[Edge] = field(default_factory=list)


def read_edges(source: Source) -> Iterator[Item]:
    for listed in read_edge_lists(source):
        try:
            yield listed if isinstance(listed, InputError) else _document(listed)
        except InputError as error:
            yield error


def read_edge_lists(source: Source) -> Iterator[EdgesDocument | InputError]:
    for lines in _blocks(source):
        try:
            yield _edge_list(lines)
        except InputError as error:
            yield error


def _blocks(source: Source) -> Iterator[list[Line]]:
    """Each document's lines. Past the size limit, the rest of them are dropped for a fault."""
    held: list[Line] = []
    size, in_edges = 0, False
    for line in source.lines():
        text = line.text.strip()
        blank = not text and not line.fault
        if held and (blank or (in_edges and text.startswith(HEADER))):
            yield held
            held, size, in_edges = [], 0, False
        in_edges = in_edges or text == EDGE_LIST
        if not blank and size <= TEXT_LIMIT:
            size += 0 if in_edges else byte_size(text)
            fault = line.fault if size <= TEXT_LIMIT else str(too_large(TEXT_LIMIT))
            held.append(Line(line.place, text, fault))
    if held:
        yield held


def _edge_list(lines: list[Line]) -> EdgesDocument:
    for line in lines:
        if line.fault:
            raise InputError(f"{line.place}: {line.fault}")
    header, *body = lines
    name = _HEADER.fullmatch(header.text)
    if not name:
        raise InputError(f"{header.place}: not an edges document: it must open with {HEADER}")
    # The last one, in case a sentence is that very word.
    marks = [index for index, line in enumerate(body) if line.text == EDGE_LIST] or [len(body)]
    sentences = [line.text.split() for line in body[: marks[-1]]]
    return EdgesDocument(
        name.group(1), header.place, sentences, list(map(_edge, body[marks[-1] + 1 :]))
    )


def _edge(line: Line) -> Edge:
    match = _EDGE.fullmatch(line.text)
    if not match:
        raise InputError(f"{line.place}: an edge is: child, Event or Conceiver, parent, label")
    edge = Edge(line.place, *match.groups())
    if edge.child not in ROOTS_BY_ADDRESS and edge.label not in STRENGTHS_BY_LABEL:
        raise InputError(f"{line.place}: unknown label {edge.label!r}")
    return edge


def _document(listed: EdgesDocument) -> Item:
    edges = [edge for edge in listed.edges if edge.child not in ROOTS_BY_ADDRESS]
    if edges and not listed.sentences:
        raise InputError(f"{listed.place}: it has edges but no sentences")
    text = spaced_text(listed.sentences)
    records = _records(edges, text)
    try:
        return text.document(listed.id, records or None)
    except InputError as error:
        raise InputError(f"{listed.place}: {error}") from error


def _records(edges: list[Edge], text: TokenizedText) -> list[dict[str, Any]]:
    """The nodes, numbered in text order as the parser numbers them."""
    ids, counts = dict(ROOTS_BY_ADDRESS), Counter[str]()
    records = []
    edges = sorted(edges, key=_position)
    for edge in edges:
        if edge.child in ids:
            raise InputError(f"{edge.place}: {edge.child} already has an edge")
        kind = edge.type.lower()
        counts[kind] += 1
        ids[edge.child] = f"{kind[0]}{counts[kind]}"
    for edge in edges:
        try:
            if edge.parent not in ids:
                raise InputError(f"its parent {edge.parent} has no edge of its own")
            start, end = text.span(*_position(edge))
        except InputError as error:
            raise InputError(f"{edge.place}: {error}") from error
        records.append(
            {
                "id": ids[edge.child],
                "type": edge.type.lower(),
                "start": start,
                "end": end,
                "parent": ids[edge.parent],
                "strength": STRENGTHS_BY_LABEL[edge.label],
            }
        )
    return records


def _position(edge: Edge) -> tuple[int, ...]:
    return tuple(map(int, edge.child.split("_")))
