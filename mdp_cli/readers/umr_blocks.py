"""The parts of a UMR file that bear on modality, as the file has them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from mdp_cli.errors import InputError
from mdp_cli.readers.source import Line

_HEADING = re.compile(r"#\s*(sentence level graph|alignment|document level annotation)")
_ALIGNMENT = re.compile(r"(\S+?)\s*:\s*(-?[0-9]{1,9})-(-?[0-9]{1,9})(?:\s*,.*)?")
_CONCEPT = re.compile(r"\(\s*([^\s()]+)\s*/\s*([^\s()]+)(?=[^()]*:name\s*\(\s*([^\s()/]+)|)")
# Released files don't always balance their brackets, so triples are found, not parsed.
_TRIPLE_OR_GROUP = re.compile(
    r"\(\s*([^\s()]+)\s+:([^\s()]+)\s+([^\s()]+)\s*\)|:(temporal|modal|coref)\b"
)


class Triple(NamedTuple):
    place: str
    parent: str
    label: str
    child: str


@dataclass
class UmrBlocks:
    """The mappings are by variable."""

    sentences: list[list[str]] = field(default_factory=list)
    concepts: dict[str, str] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)
    """The variable of an entity's `:name`."""
    alignments: dict[str, tuple[int, int, int]] = field(default_factory=dict)
    """The sentence, the first word and the last, all from 0."""
    modal: list[Triple] = field(default_factory=list)
    same_entity: list[Triple] = field(default_factory=list)


def read_blocks(lines: Iterable[Line]) -> UmrBlocks:
    blocks = UmrBlocks()
    section = group = ""
    graphs = []
    for line in lines:
        try:
            text = line.checked().strip()
            if text.startswith("#"):
                heading = _HEADING.match(text)
                section, group = heading.group(1) if heading else "", ""
            elif text.startswith("Words:"):
                blocks.sentences.append(text.removeprefix("Words:").split())
                if not blocks.sentences[-1]:
                    raise InputError("the sentence has no words")
            elif section == "sentence level graph":
                graphs.append(text)
            elif section == "alignment" and text:
                _align(text, blocks)
            elif section == "document level annotation":
                for parent, label, child, opened in _TRIPLE_OR_GROUP.findall(text):
                    if opened:
                        group = opened
                    elif group == "modal":
                        blocks.modal.append(Triple(line.place, parent, label, child))
                    elif label == "same-entity":
                        blocks.same_entity.append(Triple(line.place, parent, label, child))
        except InputError as error:
            raise InputError(f"{line.place}: {error}") from error
    for variable, concept, name in _CONCEPT.findall(" ".join(graphs)):
        blocks.concepts[variable] = concept
        if name:
            blocks.names[variable] = name
    return blocks


def _align(text: str, blocks: UmrBlocks) -> None:
    """Of several ranges, the first counts. 0-0 and -1--1 stand for no words."""
    match = _ALIGNMENT.fullmatch(text)
    if not match:
        raise InputError("an alignment is a variable and a range of words, as in s1x: 3-4")
    if not blocks.sentences:
        raise InputError("an alignment comes before any line of Words:")
    first, last = int(match.group(2)), int(match.group(3))
    if first <= 0:
        return
    if not first <= last <= len(blocks.sentences[-1]):
        raise InputError(f"words {first}-{last} are not in the sentence")
    blocks.alignments[match.group(1)] = len(blocks.sentences) - 1, first - 1, last - 1
