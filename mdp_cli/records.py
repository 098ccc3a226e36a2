"""Validation of JSON records and given spans, and the linking of node records into a tree."""

import json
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
    Connective,
    Document,
    Event,
    Node,
    Span,
)
from mdp_cli.errors import InputError, first_line
from mdp_cli.umr_labels import UMR_LABELS

Record = Mapping[str, Any]

# Far past any real chain, and short of the depth at which comparing nodes overflows the stack.
_DEEPEST_CHAIN = 64


def json_value(data: str | bytes) -> Any:
    try:
        text = data if isinstance(data, str) else data.decode()
        # Python writes NaN for a missing value, but it isn't JSON and must not pass through.
        return json.loads(text.removeprefix("\ufeff").rstrip(), parse_constant=lambda _: None)
    except json.JSONDecodeError as error:
        line = f"its line {error.lineno}, " if error.lineno > 1 else ""
        raise InputError(f"not valid JSON: {error.msg} ({line}column {error.colno})") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid JSON: {first_line(error)}") from error


def json_object(value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError("not a JSON object")
    return value


def checked_id(name: Any) -> str | int:
    if isinstance(name, float) and name.is_integer():  # As pandas writes a column with gaps.
        return int(name)
    if isinstance(name, bool) or not isinstance(name, str | int):
        raise InputError('"id" is not a string or a whole number')
    return name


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
        if not isinstance(record["id"], str) or not record["id"]:
            raise InputError(f"node id {record['id']!r} is not a name")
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
            if len(node.sources) > _DEEPEST_CHAIN:
                raise InputError(f"node {node.id} is more than {_DEEPEST_CHAIN} levels deep")
            nodes.append(node)
    return tuple(sorted(nodes, key=lambda node: (node.start, node.end)))


def _node(record: Record, source: Node | str, text: str) -> Node:
    name, strength = record["id"], record["strength"]
    [(start, end)] = checked_spans([(record["start"], record["end"])], text, f"node {name}:")
    if record.get("text", text[start:end]) != text[start:end]:
        raise InputError(f"node {name}: its offsets don't hold its text")
    strength = next((ours for ours, umr in UMR_LABELS.items() if umr == strength), strength)
    if strength not in STRENGTHS:
        raise InputError(f"node {name}: unknown strength {strength!r}")
    confidence, speaker = _confidence(record, f"node {name}"), record.get("speaker")
    if not isinstance(speaker, str | None):
        raise InputError(f"node {name}: its speaker is not a string")
    fields = (name, start, end, text[start:end], source, strength, confidence)
    if record["type"] == Event.type:
        return Event(*fields)
    if record["type"] == Conceiver.type:
        return Conceiver(*fields, speaker=speaker)
    raise InputError(f"node {name}: unknown type {record['type']!r}")


def _confidence(record: Record, owner: str) -> float | None:
    confidence = record.get("confidence")
    if confidence is None or (isinstance(confidence, int | float) and 0 <= confidence <= 1):
        return confidence
    raise InputError(f"{owner}: its confidence is not a number from 0 to 1")


def checked_connectives(records: Iterable[Record], text: str) -> tuple[Connective, ...]:
    connectives = []
    for number, record in enumerate(records, 1):
        name = f"connective {number}"
        spans, sense = checked_spans(record["spans"], text, f"{name}:"), record.get("sense")
        if not spans:
            raise InputError(f"{name}: it has no spans")
        if not isinstance(sense, str | None):
            raise InputError(f"{name}: its sense is not a string")
        connective = Connective.at(text, spans, sense, _confidence(record, name))
        if record.get("text", connective.text) != connective.text:
            raise InputError(f"{name}: its offsets don't hold its text")
        connectives.append(connective)
    return tuple(sorted(connectives, key=lambda connective: connective.spans))


def document_from_record(record: Record) -> Document:
    """Read one document of `--format json`, which is also the training corpus's format."""
    try:
        if record.get("schema", SCHEMA) > SCHEMA:
            raise InputError(f"schema {record['schema']} needs a newer mdp")
        if record["lang"] not in LANGUAGES:
            raise InputError(f"unknown language {record['lang']!r}")
        text, tokens, connectives = record["text"], record.get("tokens"), record.get("connectives")
        if not isinstance(text, str):
            raise InputError('"text" is not a string')
        if not isinstance(record.get("meta") or {}, dict):
            raise InputError('"meta" is not an object')
        if not isinstance(record.get("model"), str | None):
            raise InputError('"model" is not a string')
        return Document(
            id=checked_id(record["id"]),
            lang=record["lang"],
            text=text,
            sentences=checked_spans(record["sentences"], text, "sentence"),
            nodes=link_nodes(record["nodes"], text),
            model=record.get("model"),
            meta=record.get("meta") or {},
            tokens=None if tokens is None else checked_spans(tokens, text, "token"),
            connectives=None if connectives is None else checked_connectives(connectives, text),
        )
    except InputError:
        raise
    except KeyError as error:
        raise InputError(f"the field {error} is missing") from error
    except (TypeError, ValueError) as error:
        raise InputError(f"a field has the wrong type ({error})") from error
