"""`--format tree`: each event under its source, for people to read."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TextIO

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from mdp_cli.document import Conceiver, Document, Node, Strength
from mdp_cli.errors import Warn
from mdp_cli.language import UNSPACED
from mdp_cli.wording import ROOT_WORDS, STRENGTH_WORDS, VIEW_QUESTION, caveat, summary
from mdp_cli.writers.outline import entries_by_parent
from mdp_cli.writers.plain import one_line
from mdp_cli.writers.snippet import snippet

_COLOURS: dict[Strength, str] = {
    "pos": "green",
    "prt": "cyan",
    "neut": "yellow",
    "neutneg": "dark_orange",
    "prtneg": "magenta",
    "neg": "red",
}
_LEAST_CELLS, _ROOMY, _WIDEST = 20, 60, 120
# What a line may not break inside: a marked event, a word, or a Han character with its stops.
_UNBROKEN = re.compile(
    rf"(?:\[[^\]\[]{{1,16}}\]|[^ {UNSPACED}]{{1,18}}|[{UNSPACED}])"
    r"[，。、！？：；”》）,.]{0,2} *| +"
)


def write(documents: Iterable[Document], stream: TextIO, warn: Warn) -> None:
    console = Console(file=stream, soft_wrap=True)
    width = min(console.width, _WIDEST)
    any_events = False
    for index, document in enumerate(documents):
        any_events = any_events or bool(document.nodes)
        for line in ([Text()] if index else []) + list(_tree(document, width)):
            console.print(line)
    if any_events:
        for line in (Text(), *_legend(width)):
            console.print(line)


def _tree(document: Document, width: int) -> Iterator[Text]:
    name = one_line(str(document.id))
    yield Text.assemble((name, "bold underline"), (f" ({summary(document)})", "dim"))
    entries = entries_by_parent(document)
    for root, title in ROOT_WORDS.items():
        if root in entries:
            yield Text(title, "bold")
            yield from _branch(document, entries, root, "", width)


def _branch(
    document: Document,
    entries: Mapping[str, list[list[Node]]],
    parent: str,
    indent: str,
    width: int,
) -> Iterator[Text]:
    for entry in entries.get(parent, ()):
        node = entry[0]
        fork, stem = ("└─ ", "   ") if entry is entries[parent][-1] else ("├─ ", "│  ")
        text = _conceiver(node) if isinstance(node, Conceiver) else _events(document, entry)
        # Further lines start under the sentence, unless that would leave it little room.
        column = len(_label(node.strength)) if width - len(indent) > _ROOMY else 2
        hang = ("│" if node.id in entries else "").ljust(column)
        yield from _wrapped(text, indent + fork, indent + stem + hang, width)
        yield from _branch(document, entries, node.id, indent + stem, width)


def _conceiver(conceiver: Conceiver) -> Text:
    strength = conceiver.strength
    return Text.assemble(
        (one_line(conceiver.text), "bold bright_blue"),
        (
            f" ({VIEW_QUESTION} {STRENGTH_WORDS[strength]})",
            "dim" if strength == "pos" else f"bold {_COLOURS[strength]}",
        ),
    )


def _events(document: Document, events: Sequence[Node]) -> Text:
    strength = events[0].strength
    text = Text.assemble((_label(strength), _COLOURS[strength]))
    if warning := caveat(events[0]):
        text.append(warning, "bold reverse").append(" ")
    for part, event in snippet(document, events):
        text.append(f"[{part}]" if event else part, f"bold {_COLOURS[strength]}" if event else None)
    return text


def _label(strength: Strength) -> str:
    return STRENGTH_WORDS[strength].ljust(len(STRENGTH_WORDS["neg"])) + "  "


def _legend(width: int) -> Iterator[Text]:
    line = Text("How the source holds each [event]:", "dim")
    for strength, words in STRENGTH_WORDS.items():
        item = Text.assemble((words, _COLOURS[strength]), (f" = {strength}", "dim"))
        if line.cell_len + item.cell_len + 2 > width or strength == "pos":
            yield line
            line = Text()
        line += Text("  ") + item
    yield line


def _wrapped(text: Text, first_indent: str, indent: str, width: int) -> Iterator[Text]:
    """Rich breaks only at spaces, which would leave Chinese lines ragged."""
    breaks, used = [], cell_len(first_indent)
    width = max(width, cell_len(indent) + _LEAST_CELLS)
    for match in _UNBROKEN.finditer(text.plain):
        if match.start() and used + cell_len(match[0].rstrip()) > width:
            breaks.append(match.start())
            used = cell_len(indent)
        used += cell_len(match[0])
    for index, line in enumerate(text.divide(breaks)):
        line.rstrip()
        yield Text.assemble((indent if index else first_indent, "dim"), line)
