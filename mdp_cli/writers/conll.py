"""`--format conll`: CoNLL-U, with the modal edges in MISC because they cross sentences."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TextIO
from urllib.parse import quote

from mdp_cli.conll_spaces import escape_spaces
from mdp_cli.document import Conceiver, Document, Labels, Node, Span
from mdp_cli.errors import Warn
from mdp_cli.writers.token_grid import Address, TokenGrid, address_of, field, token_grid

_RESERVED = re.compile(r"[%,|= ]")


def write(
    documents: Iterable[Document], stream: TextIO, warn: Warn, labels: Labels | None = None
) -> None:
    for document in documents:
        lines = _lines(document, labels or {}, warn)
        stream.writelines(f"{line}\n" for line in lines)


def _lines(document: Document, labels: Labels, warn: Warn) -> Iterator[str]:
    text, name, grid = document.text, field(str(document.id)), token_grid(document, warn)
    parts = defaultdict(list)
    for place, fields in _connective_parts(document, grid, warn):
        parts[place[:2]].append(fields)
    beginning = defaultdict(list)
    for node in document.nodes:
        if address := grid.addresses.get(node.id):
            beginning[address[:2]].append(_node_fields(node, address, grid, labels))
    spacing = _spacing(text, [token for tokens in grid.sentences for token in tokens])
    for number, tokens in enumerate(grid.sentences):
        if number == 0:
            yield from (f"# newdoc id = {name}", f"# lang = {document.lang}")
            if document.model:
                yield f"# model = {field(document.model)}"
            if document.connectives is not None:
                yield "# discourse = yes"
        yield f"# sent_id = {name.replace(' ', '_')}-{number + 1}"
        yield f"# text = {field(text[tokens[0][0] : tokens[-1][1]])}"
        for index, (start, end) in enumerate(tokens):
            misc = _merged(beginning.get((number, index), []))
            misc += _merged(parts.get((number, index), []))
            misc += [*next(spacing), f"TokenRange={start}:{end}"]
            yield "\t".join([str(index + 1), field(text[start:end]), *"_" * 7, "|".join(misc)])
        yield ""


def _spacing(text: str, tokens: list[Span]) -> Iterator[list[str]]:
    """Each token's fields for the text around it, so that offsets survive reading back."""
    for index, (start, end) in enumerate(tokens):
        after = text[end : tokens[index + 1][0] if index + 1 < len(tokens) else None]
        fields = [f"SpacesBefore={escape_spaces(text[:start])}"] if index == 0 and start else []
        if not after:
            fields.append("SpaceAfter=No")
        elif after != " " or index + 1 == len(tokens):
            fields.append(f"SpacesAfter={escape_spaces(after)}")
        yield fields


def _node_fields(
    node: Node, address: Address, grid: TokenGrid, labels: Labels
) -> dict[str, object]:
    return {
        "Node": node.id,
        "Type": node.type,
        "LastToken": address.last + 1,
        "Parent": node.parent,
        "Strength": labels.get(node.strength, node.strength),
        "Confidence": node.confidence,
        "Speaker": node.speaker if isinstance(node, Conceiver) else None,
        "Trim": _trim((node.start, node.end), address, grid),
    }


def _connective_parts(
    document: Document, grid: TokenGrid, warn: Warn
) -> Iterator[tuple[Address, dict[str, object]]]:
    for number, connective in enumerate(document.connectives or (), 1):
        addresses = list(filter(None, (address_of(s, grid.sentences) for s in connective.spans)))
        if len(addresses) < len(connective.spans):
            warn(f"{document.id}: {connective.text} is left out: a part is not inside one sentence")
            continue
        for span, address in zip(connective.spans, addresses, strict=True):
            fields: dict[str, object] = {
                "Connective": f"d{number}",
                "ConnectiveLast": address.last + 1,
                "Sense": connective.sense,
                "ConnectiveConfidence": connective.confidence,
                "ConnectiveTrim": _trim(span, address, grid),
            }
            yield address, fields


def _trim(span: Span, address: Address, grid: TokenGrid) -> str | None:
    """How many characters of its tokens lie before and after a span, if any do."""
    tokens = grid.sentences[address.sentence]
    left = max(0, span[0] - tokens[address.first][0])
    right = max(0, tokens[address.last][1] - span[1])
    return f"{left}:{right}" if left or right else None


def _merged(nodes: list[dict[str, object]]) -> list[str]:
    """The fields of the nodes, or connectives, that begin in one token, with commas between."""
    columns = {key: [node[key] for node in nodes] for key in nodes[0]} if nodes else {}
    return [
        f"{key}={','.join(map(_value, values))}"
        for key, values in columns.items()
        if any(value is not None for value in values)
    ]


def _value(value: object) -> str:
    return "" if value is None else _RESERVED.sub(lambda match: quote(match[0]), field(str(value)))
