"""`--format tree`: each event under its source, for people to read."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TextIO

from rich.text import Text

from mdp_cli.document import Conceiver, Connective, Document, Node, Strength
from mdp_cli.errors import Warn
from mdp_cli.wording import ROOT_WORDS, STRENGTH_WORDS, caveat, name, sense, summary
from mdp_cli.writers.outline import entries_by_parent
from mdp_cli.writers.plain import one_line
from mdp_cli.writers.snippet import snippet, span_snippet
from mdp_cli.writers.terminal import COLOURS, bracketed, legend, open_console, styled_view, wrapped

_ROOMY = 60
# By whether an entry is the last: what begins its first line, and its others.
_FORKS = {True: ("└─ ", "   "), False: ("├─ ", "│  ")}


def write(documents: Iterable[Document], stream: TextIO, warn: Warn) -> None:
    console, width = open_console(stream)
    any_events = False
    for index, document in enumerate(documents):
        any_events = any_events or bool(document.nodes)
        for line in ([Text()] if index else []) + list(_tree(document, width)):
            console.print(line)
    if any_events:
        for line in (Text(), *legend(width)):
            console.print(line)


def _tree(document: Document, width: int) -> Iterator[Text]:
    title = one_line(str(document.id))
    yield Text.assemble((title, "bold underline"), (f" ({summary(document)})", "dim"))
    entries = entries_by_parent(document)
    for root, words in ROOT_WORDS.items():
        if root in entries:
            yield Text(words, "bold")
            yield from _branch(document, entries, root, "", width)
    if document.connectives:
        yield Text("Connectives", "bold")
        yield from _connectives(document, document.connectives, width)


def _connectives(
    document: Document, connectives: Sequence[Connective], width: int
) -> Iterator[Text]:
    for connective in connectives:
        fork, stem = _FORKS[connective is connectives[-1]]
        text = Text.assemble((one_line(sense(connective)), "blue"), "  ")
        for part, is_marked in span_snippet(document, connective.spans):
            text.append(*((f"[{part}]", "bold blue") if is_marked else (part, None)))
        yield from wrapped(text, fork, f"{stem}  ", width)


def _branch(
    document: Document,
    entries: Mapping[str, list[list[Node]]],
    parent: str,
    indent: str,
    width: int,
) -> Iterator[Text]:
    for entry in entries.get(parent, ()):
        node = entry[0]
        fork, stem = _FORKS[entry is entries[parent][-1]]
        text = _speaker(node, entry) if isinstance(node, Conceiver) else _events(document, entry)
        # Further lines start under the sentence, unless that would leave it little room.
        column = len(_label(node.strength)) if width - len(indent) > _ROOMY else 2
        hang = ("│" if node.id in entries else "").ljust(column)
        yield from wrapped(text, indent + fork, indent + stem + hang, width)
        yield from _branch(document, entries, node.id, indent + stem, width)


def _speaker(first: Conceiver, mentions: Sequence[Node]) -> Text:
    speaker = one_line(name(first))
    text = Text.assemble((speaker, "bold bright_blue"), " ", styled_view(first))
    # The words that were linked are shown, so that a reader can doubt them.
    others = dict.fromkeys(one_line(node.text) for node in mentions)
    if linked := [f"“{other}”" for other in others if other.lower() != speaker.lower()]:
        text.append(f" as {', '.join(linked)}", "dim")
    return text


def _events(document: Document, events: Sequence[Node]) -> Text:
    strength = events[0].strength
    text = Text.assemble((_label(strength), COLOURS[strength]))
    if warning := caveat(events[0]):
        text.append(warning, "bold reverse").append(" ")
    return text + bracketed(snippet(document, events))


def _label(strength: Strength) -> str:
    return STRENGTH_WORDS[strength].ljust(len(STRENGTH_WORDS["neg"])) + "  "
