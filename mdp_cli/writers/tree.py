"""`--format tree`: each event under its source, for people to read."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import TextIO

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from mdp_cli.document import AUTHOR, NULL, Document, Event, Node, Strength
from mdp_cli.writers.plain import one_line
from mdp_cli.writers.snippet import surroundings

# The words are neutral: `neg` is not always a denial, nor `prt` always a guess.
_STRENGTHS: dict[Strength, tuple[str, str]] = {
    "pos": ("says so", "green"),
    "prt": ("likely or should", "cyan"),
    "neut": ("possible", "yellow"),
    "neutneg": ("possibly not", "dark_orange"),
    "prtneg": ("unlikely or should not", "magenta"),
    "neg": ("says not", "red"),
}
_ROOTS = {AUTHOR: "The author", NULL: "Unnamed source"}
_LANGUAGES = {"en": "English", "zh": "Chinese"}
_LEAST_CONTEXT = 24


class TreeWriter:
    def __init__(self, stream: TextIO) -> None:
        self._console = Console(file=stream, soft_wrap=True)
        self._started = False

    def write(self, document: Document) -> None:
        if self._started:
            self._console.print()
        self._started = True
        self._console.print(_heading(document))
        children = defaultdict(list)
        for node in document.nodes:
            children[node.parent].append(node)
        for root, title in _ROOTS.items():
            if root in children:
                self._console.print(Text(title, "bold"))
                for line in self._branch(document, children, root, ""):
                    self._console.print(line)

    def _branch(
        self, document: Document, children: Mapping[str, Sequence[Node]], parent: str, indent: str
    ) -> Iterator[Text]:
        nodes = children.get(parent, ())
        column = max(
            (len(_STRENGTHS[node.strength][0]) for node in nodes if isinstance(node, Event)),
            default=0,
        )
        for node in nodes:
            fork, stem = ("└─ ", "   ") if node is nodes[-1] else ("├─ ", "│  ")
            line = Text.assemble((indent + fork, "dim"))
            if isinstance(node, Event):
                yield line + _event(document, node, column, self._console.width - line.cell_len)
            else:
                yield line + _conceiver(node)
            yield from self._branch(document, children, node.id, indent + stem)


def _heading(document: Document) -> Text:
    count = len(document.events)
    events = "1 event" if count == 1 else f"{count or 'no'} events"
    return Text.assemble(
        (one_line(str(document.id)), "bold underline"),
        (f" ({_LANGUAGES[document.lang]}, {events})", "dim"),
    )


def _event(document: Document, event: Event, column: int, cells: int) -> Text:
    words, colour = _STRENGTHS[event.strength]
    label, marked = words.ljust(column + 2), f"[{one_line(event.text)}]"
    room = max(_LEAST_CONTEXT, cells - len(label) - cell_len(marked))
    before, after = surroundings(document, event, room)
    return Text.assemble((label, colour), before, (marked, f"bold {colour}"), after)


def _conceiver(conceiver: Node) -> Text:
    line = Text.assemble((one_line(conceiver.text), "bold bright_blue"))
    if conceiver.strength != "pos":
        # "Lee never said that he lied" must not read as Lee's claim.
        words, colour = _STRENGTHS[conceiver.strength]
        line.append(f" (is this their view? {words})", f"bold {colour}")
    return line
