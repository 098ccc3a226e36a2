"""A UMR file as one document: its modal triples, tied to words by the alignment blocks."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import PurePath
from typing import NamedTuple

from mdp_cli.document import AUTHOR, NULL, Conceiver, Event, Span, Strength
from mdp_cli.errors import InputError, Warn
from mdp_cli.readers.raw import Item
from mdp_cli.readers.source import Source
from mdp_cli.readers.tokenized import TokenizedText, spaced_text
from mdp_cli.readers.umr_blocks import UmrBlocks, read_blocks
from mdp_cli.records import Record
from mdp_cli.umr_labels import strength_of

_ROOTS = {"root": AUTHOR, "author": AUTHOR, "null-conceiver": NULL}
_PREDICATE = re.compile(r".+-[0-9]{2}")


class _Edge(NamedTuple):
    parent: str
    strength: Strength | None
    """None for :unspecified."""


def read_umr(source: Source, warn: Warn) -> Iterator[Item]:
    """`warn` is told how many of the file's nodes a tree over words has no place for."""
    try:
        blocks = read_blocks(source.lines())
        edges = _edges_by_child(blocks)
    except InputError as error:
        yield error
        return
    text = spaced_text(blocks.sentences)
    losses = Counter[str]()
    records = _records(edges, blocks, text, losses)
    if losses:
        counts = "; ".join(f"{count} {loss}" for loss, count in sorted(losses.items()))
        warn(f"{source.name}: of {len(edges)} modal nodes, {counts}")
    yield text.document(PurePath(source.name).stem, records if edges else None)


def _edges_by_child(blocks: UmrBlocks) -> dict[str, list[_Edge]]:
    """Each variable's distinct edges, the most telling first."""
    edges: dict[str, list[_Edge]] = defaultdict(list)
    for place, parent, label, child in blocks.modal:
        if child in _ROOTS:
            continue
        edge = _Edge(_ROOTS.get(parent, parent), strength_of(label))
        if edge.strength is None and label != "unspecified":
            raise InputError(f"{place}: unknown modal label :{label}")
        if edge not in edges[child]:
            edges[child].append(edge)
    # Where there are several, the author's full-affirmative reads as a default that was left in.
    for own in edges.values():
        own.sort(
            key=lambda edge: (not edge.strength, edge.parent == AUTHOR, edge.strength == "pos")
        )
    return dict(edges)


def _records(
    edges: dict[str, list[_Edge]], blocks: UmrBlocks, text: TokenizedText, losses: Counter[str]
) -> list[Record]:
    """From the roots down, so that a node is kept only under a parent that was."""
    children = defaultdict(list)
    for variable, (edge, *_) in edges.items():
        children[edge.parent].append(variable)
    records: dict[Span, Record] = {}
    unreached = set(edges)
    parents = [(AUTHOR, AUTHOR), (NULL, NULL)]
    for parent, parent_id in parents:
        for variable in children[parent]:
            unreached.remove(variable)
            edge, *others = edges[variable]
            is_source = variable in children and not _is_predicate(variable, blocks)
            words = _mention(variable, blocks) if is_source else blocks.alignments.get(variable)
            if words is None or edge.strength is None:
                losses[f"left out with no {'alignment' if words is None else 'strength'}"] += 1
                continue
            start, end = text.span(*words)
            record = {
                "id": variable,
                "type": Conceiver.type if is_source else Event.type,
                "start": start,
                "end": end,
                "parent": parent_id,
                "strength": edge.strength,
            }
            holder = records.setdefault((start, end), record)
            if holder is not record:
                losses["merged into another on the same words"] += 1
            elif others:
                losses["kept with one of several edges"] += 1
            if variable in children:
                parents.append((variable, holder["id"]))
    if unreached:
        losses["left out with their source"] = len(unreached)
    return list(records.values())


def _is_predicate(variable: str, blocks: UmrBlocks) -> bool:
    return bool(_PREDICATE.fullmatch(blocks.concepts.get(variable, "")))


def _mention(variable: str, blocks: UmrBlocks) -> tuple[int, int, int] | None:
    """An entity's own words, else its name's, else those of its nearest coreferent mention."""
    chain = [variable]
    for entity in chain:
        for candidate in (entity, blocks.names.get(entity)):
            if candidate in blocks.alignments:
                return blocks.alignments[candidate]
        for _, left, _, right in blocks.same_entity:
            if entity in (left, right):
                chain += {left, right}.difference(chain)
    return None
