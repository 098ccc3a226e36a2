"""What the views for a terminal share."""

import re
from collections.abc import Iterable, Iterator
from typing import TextIO

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from mdp_cli.document import Conceiver, Node, Strength
from mdp_cli.language import UNSPACED
from mdp_cli.wording import STRENGTH_WORDS, view

COLOURS: dict[Strength, str] = {
    "pos": "green",
    "prt": "cyan",
    "neut": "yellow",
    "neutneg": "dark_orange",
    "prtneg": "magenta",
    "neg": "red",
}
LEAST_CELLS, _WIDEST = 20, 120
# What a line may not break inside: a marked event, a word, or a Han character with its stops.
_UNBROKEN = re.compile(
    rf"(?:\[[^\]\[]{{1,16}}\]|[^ {UNSPACED}]{{1,18}}|[{UNSPACED}])"
    r"[，。、！？：；”》）,.]{0,2} *| +"
)


def open_console(stream: TextIO) -> tuple[Console, int]:
    """A console that wraps nothing itself, and the width to wrap at."""
    console = Console(file=stream, soft_wrap=True)
    return console, min(console.width, _WIDEST)


def styled_view(conceiver: Conceiver) -> Text:
    strength = conceiver.strength
    return Text.assemble(
        (view(conceiver), "dim" if strength == "pos" else f"bold {COLOURS[strength]}")
    )


def bracketed(parts: Iterable[tuple[str, Node | None]]) -> Text:
    """A sentence with its events in brackets and in the colours of their strengths."""
    return Text.assemble(
        *(
            (f"[{part}]", f"bold {COLOURS[event.strength]}") if event else part
            for part, event in parts
        )
    )


def legend(width: int) -> Iterator[Text]:
    line = Text("How the source holds each [event]:", "dim")
    for strength, words in STRENGTH_WORDS.items():
        item = Text.assemble((words, COLOURS[strength]), (f" = {strength}", "dim"))
        if line.cell_len + item.cell_len + 2 > width or strength == "pos":
            yield line
            line = Text()
        line += Text("  ") + item
    yield line


def wrapped(text: Text, first_indent: str, indent: str, width: int) -> Iterator[Text]:
    """Rich breaks only at spaces, which would leave Chinese lines ragged."""
    breaks, used = [], cell_len(first_indent)
    width = max(width, cell_len(indent) + LEAST_CELLS)
    for match in _UNBROKEN.finditer(text.plain):
        if match.start() and used + cell_len(match[0].rstrip()) > width:
            breaks.append(match.start())
            used = cell_len(indent)
        used += cell_len(match[0])
    for index, line in enumerate(text.divide(breaks)):
        line.rstrip()
        yield Text.assemble((indent if index else first_indent, "dim"), line)
