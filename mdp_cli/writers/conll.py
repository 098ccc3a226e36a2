"""`--format conll`: CoNLL-U, with the modal edges in MISC because they cross sentences."""

import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from typing import TextIO

from mdp_cli.document import Document, Node, Span
from mdp_cli.units import find_units
from mdp_cli.writers.plain import one_line


def write_conll(document: Document, stream: TextIO) -> None:
    nodes = {node.start: node for node in document.nodes}
    name = _field(str(document.id))
    for number, tokens in enumerate(_sentences(document, nodes), 1):
        lines = [f"# newdoc id = {name}", f"# lang = {document.lang}"] if number == 1 else []
        lines.append(f"# sent_id = {name.replace(' ', '_')}-{number}")
        lines.append(f"# text = {_field(document.text[tokens[0][0] : tokens[-1][1]])}")
        for index, (start, end) in enumerate(tokens, 1):
            misc = _node_fields(nodes[start], tokens) if start in nodes else []
            if document.text[end : end + 1].strip():
                misc.append("SpaceAfter=No")
            misc.append(f"TokenRange={start}:{end}")
            form = _field(document.text[start:end])
            lines.append("\t".join([str(index), form, *"_" * 7, "|".join(misc)]))
        stream.write("\n".join(lines) + "\n\n")


def _sentences(document: Document, nodes: dict[int, Node]) -> Iterator[list[Span]]:
    """Each sentence's tokens: the model's units, but with a node's unspaced parts as one word."""
    units = find_units(document.text, document.lang, document.sentences, document.tokens)
    token_starts = {start for start, _ in document.tokens or ()}
    for first, stop in units.sentence_ranges(0, len(units)):
        tokens: list[Span] = []
        node_end = 0
        for start, end in units.offsets[first:stop].tolist():
            in_word = document.tokens is None and start < node_end and start == tokens[-1][1]
            if in_word or (document.tokens and start not in token_starts and start not in nodes):
                start = tokens.pop()[0]
            elif start in nodes:
                node_end = nodes[start].end
            tokens.append((start, end))
        yield tokens


def _node_fields(node: Node, tokens: list[Span]) -> list[str]:
    fields = {
        "Node": node.id,
        "Type": node.type,
        "LastToken": bisect_left(tokens, (node.end, 0)),
        "Parent": node.parent,
        "Strength": node.strength,
        "Confidence": node.confidence,
    }
    return [f"{key}={value}" for key, value in fields.items() if value is not None]


def _field(text: str) -> str:
    return unicodedata.normalize("NFC", one_line(text)).strip() or "_"
