"""Validation of JSON records and given spans, and the linking of node records into a tree."""

from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import Any

from mdp_cli.document import (
    AUTHOR,
    LANGUAGES,
    NULL,
    SCHEMA,
    STRENGTHS,
    Conceiver,
    Document,
    Event,
    Node,
    Span,
)
from mdp_cli.errors import InputError

Record = Mapping[str, Any]


def checked_spans(spans: Iterable[Iterable[int]], text: str, kind: str) -> tuple[Span, ...]:
    """Return the spans once they are known to be in order, apart, and inside the text."""
    checked = []
    floor = 0
    for start, end in spans:
        whole = isinstance(start, Integral) and isinstance(end, Integral)
        if not (whole and floor <= start < end <= len(text)):
            raise InputError(
                f"{kind} span [{start}, {end}] is empty, out of order or outside the text"
            )
        checked.append((int(start), int(end)))
        floor = end
    return tuple(checked)


def link_nodes(records: Iterable[Record], text: str) -> tuple[Node, ...]:
    """Turn records that name their parents into nodes that hold them, in text order."""
    by_id: dict[str, Record] = {}
    for record in records:
        if record["id"] in by_id or record["id"] in (AUTHOR, NULL):
            raise InputError(f"node id {record['id']} is used twice")
        by_id[record["id"]] = record
    linked: dict[str, Node | str] = {AUTHOR: AUTHOR, NULL: NULL}
    nodes = []
    for node_id in by_id:
        chain: dict[str, Record] = {}
        while node_id not in linked:
            if node_id in chain:
                raise InputError(f"node {node_id} is its own ancestor")
            if node_id not in by_id:
                raise InputError(f"parent {node_id} is not a node")
            chain[node_id] = by_id[node_id]
            node_id = by_id[node_id]["parent"]
        for record in reversed(chain.values()):
            node = linked[record["id"]] = _node(record, linked[record["parent"]], text)
            nodes.append(node)
    return tuple(sorted(nodes, key=lambda node: (node.start, node.end)))


def _node(record: Record, source: Node | str, text: str) -> Node:
    name, strength = record["id"], record["strength"]
    [(start, end)] = checked_spans([(record["start"], record["end"])], text, f"node {name}:")
    if record.get("text", text[start:end]) != text[start:end]:
        raise InputError(f"node {name}: its offsets don't hold its text")
    if strength not in STRENGTHS:
        raise InputError(f"node {name}: unknown strength {strength!r}")
    fields = (name, start, end, text[start:end], source, strength, record.get("confidence"))
    if record["type"] == Event.type:
        return Event(*fields)
    if record["type"] == Conceiver.type:
        return Conceiver(*fields, speaker=record.get("speaker"))
    raise InputError(f"node {name}: unknown type {record['type']!r}")


def document_from_record(record: Record) -> Document:
    """Read one document of `--format json`, which is also the training corpus's format."""
    try:
        if record.get("schema", SCHEMA) > SCHEMA:
            raise InputError(f"schema {record['schema']} needs a newer mdp")
        if record["lang"] not in LANGUAGES:
            raise InputError(f"unknown language {record['lang']!r}")
        text, tokens = record["text"], record.get("tokens")
        if not isinstance(text, str):
            raise InputError('"text" is not a string')
        return Document(
            id=record["id"],
            lang=record["lang"],
            text=text,
            sentences=checked_spans(record["sentences"], text, "sentence"),
            nodes=link_nodes(record["nodes"], text),
            model=record.get("model"),
            meta=record.get("meta", {}),
            tokens=None if tokens is None else checked_spans(tokens, text, "token"),
        )
    except InputError:
        raise
    except KeyError as error:
        raise InputError(f"the field {error} is missing") from error
    except (TypeError, ValueError) as error:
        raise InputError(f"a field has the wrong type ({error})") from error
