"""Coreference labels, from GUM, from offsets and from tagged text. Each is on one head word."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from mdp_cli.document import Document, Span
from mdp_cli.errors import InputError
from mdp_cli.readers import read_documents
from mdp_cli.units import Units, find_units

NOBODY = 0
"""The entity of a pronoun for which the text has no name or noun."""

_TAG = re.compile(r"#(\d+)")
_BRACKET = re.compile(r"\((\d+)-([^()]*)(\))?|(\d+)\)")
_TYPE_FIELD, _HEAD_FIELD = 0, 4


@dataclass(frozen=True)
class Coreference:
    units: Units
    entities: dict[int, int]
    """The entity of each unit that heads a mention."""
    types: dict[int, str] = field(default_factory=dict)
    """Each entity's type. Only GUM has these, and only GUM labels every mention."""


@dataclass(frozen=True)
class GumMention:
    entity: int
    type: str
    heads: list[Span]


def gum_mentions(path: Path, text: str) -> Iterator[GumMention]:
    """Inner mentions come first. Offsets are found by counting characters that aren't spaces."""
    visible = [at for at, character in enumerate(text) if not character.isspace()]
    words: list[Span] = []
    opened: dict[str, list[tuple[int, list[str]]]] = {}
    position = 0
    for row in (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()):
        if not row[0].isdigit():
            continue
        first, position = position, position + len("".join(row[1].split()))
        words.append((visible[first], visible[position - 1] + 1))
        entities = re.search(r"(?:^|\|)Entity=([^|]*)", row[9])
        for opening, listed, closes, closing in _BRACKET.findall(entities[1] if entities else ""):
            if opening:
                opened.setdefault(opening, []).append((len(words) - 1, listed.split("-")))
            if closes or closing:
                start, fields = opened[opening or closing].pop()
                heads = [words[start + int(n) - 1] for n in fields[_HEAD_FIELD].split(",")]
                yield GumMention(int(opening or closing), fields[_TYPE_FIELD], heads)


def read_gum(path: Path) -> Coreference:
    [document] = read_documents(str(path))
    if isinstance(document, InputError):
        raise document
    text = document.text
    mentions = list(gum_mentions(path, text))
    units = find_units(text, "en", document.sentences, document.tokens)
    heads = ((_name_end(mention.heads), mention.entity) for mention in mentions)
    return Coreference(units, _by_unit(units, heads), {m.entity: m.type for m in mentions})


def read_tagged(path: Path) -> Iterator[Coreference]:
    """Documents that each follow a line `==`, with tags as in `Ana Ruiz#1 said she#1 left`."""
    for body in re.split(r"(?m)^==\n", path.read_text(encoding="utf-8"))[1:]:
        *parts, rest = _TAG.split(body.replace("\n", "\n\n"))
        text, heads = "", []
        for before, entity in zip(parts[::2], parts[1::2], strict=True):
            text += before
            heads.append(((len(text) - 1, len(text)), int(entity)))
        units = find_units(text + rest, "en")
        yield Coreference(units, _by_unit(units, heads))


def read_offsets(path: Path, documents: Iterable[Document]) -> Iterator[Coreference]:
    """Labels as in `data/speakers`, joined to the documents that they were made for."""
    texts = {document.id: document.text for document in documents}
    for record in map(json.loads, path.read_bytes().splitlines()):
        units = find_units(texts[record["id"]], "en")
        groups = enumerate([record.get("nobody", []), *record["entities"]], NOBODY)
        heads = (((start, end), entity) for entity, spans in groups for start, end in spans)
        yield Coreference(units, _by_unit(units, heads))


def _name_end(heads: list[Span]) -> Span:
    """Of "Ana Ruiz", Ruiz; of "Bank of Norland", Bank."""
    last = heads[0]
    for head in heads[1:]:
        last = head if head[0] <= last[1] + 1 else last
    return last


def _by_unit(units: Units, heads: Iterable[tuple[Span, int]]) -> dict[int, int]:
    entities: dict[int, int] = {}
    for span, entity in heads:
        first, stop = units.from_original(*span)
        if first < stop:
            entities.setdefault(stop - 1, entity)
    return entities
