"""A document as sentences of tokens, for the formats that address nodes by token."""

import unicodedata
from bisect import bisect_right
from dataclasses import dataclass
from typing import NamedTuple

from mdp_cli.document import Document, Span, touched
from mdp_cli.errors import Warn
from mdp_cli.units import find_units, tokens_by_sentence
from mdp_cli.writers.plain import one_line


class Address(NamedTuple):
    """All from 0, and `last` is inclusive."""

    sentence: int
    first: int
    last: int


@dataclass(frozen=True)
class TokenGrid:
    sentences: list[list[Span]]
    """None is empty."""
    addresses: dict[str, Address]
    """By node id, in text order."""


def token_grid(document: Document, warn: Warn) -> TokenGrid:
    tokens = _own_tokens(document) if document.tokens is None else document.tokens
    sentences = [own for _, own in tokens_by_sentence(document.sentences, tokens) if own]
    found = {node.id: address_of((node.start, node.end), sentences) for node in document.nodes}
    addresses = {}
    for node in document.nodes:
        address = found[node.id]
        if address and all(found[source.id] for source in node.sources):
            addresses[node.id] = address
        else:
            warn(f"{document.id}: {node.id} is left out: it or a source is not inside one sentence")
    return TokenGrid(sentences, addresses)


def field(text: str) -> str:
    """Text for a format that has no escapes and allows no empty field."""
    return unicodedata.normalize("NFC", one_line(text)).strip() or "_"


def _own_tokens(document: Document) -> list[Span]:
    """The model's units, but with the unspaced parts of a node as one word."""
    units = find_units(document.text, document.lang, document.sentences, keep_emoji=True)
    node_ends = {node.start: node.end for node in document.nodes}
    tokens: list[Span] = []
    for first, stop in units.sentence_ranges(0, len(units)):
        node_end = 0
        for start, end in units.offsets[first:stop].tolist():
            if start in node_ends:
                node_end = node_ends[start]
            elif start < node_end and start == tokens[-1][1]:
                start = tokens.pop()[0]
            tokens.append((start, end))
    return tokens


def address_of(span: Span, sentences: list[list[Span]]) -> Address | None:
    start, end = span
    index = bisect_right(sentences, start, key=lambda tokens: tokens[-1][1])
    if index == len(sentences):
        return None
    own = touched(sentences[index], start, end)
    crosses = index + 1 < len(sentences) and sentences[index + 1][0][0] < end
    return Address(index, own[0], own[-1]) if own and not crosses else None
