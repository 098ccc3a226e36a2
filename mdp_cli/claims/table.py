"""`--format table`: each document's claims, for a terminal."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import TextIO

from rich.text import Text

from mdp_cli.claims.claim import Claim, citation
from mdp_cli.wording import STRENGTH_WORDS, caveat, counted
from mdp_cli.writers.plain import one_line
from mdp_cli.writers.terminal import (
    COLOURS,
    LEAST_CELLS,
    bracketed,
    legend,
    open_console,
    styled_view,
    wrapped,
)

_SPEAKER_CELLS, _ROOMY_SPEAKER_CELLS, _ROOMY = 22, 28, 100
_DIVIDER = " │ "


def write(batches: Iterable[list[Claim]], stream: TextIO) -> None:
    console, width = open_console(stream)
    left = _ROOMY_SPEAKER_CELLS if width >= _ROOMY else _SPEAKER_CELLS
    right = max(LEAST_CELLS, width - left - len(_DIVIDER))
    is_empty = True
    for claims in batches:
        is_empty = False
        for line in (*_heading(claims, width), *_rows(claims, left, right), Text()):
            console.print(line)
    for line in [Text("No claims were found.")] if is_empty else legend(width):
        console.print(line)


def _heading(claims: list[Claim], width: int) -> Iterator[Text]:
    document = claims[0].document
    count = f" ({counted(len(claims), 'claim')})"
    yield Text.assemble((one_line(str(document.id)), "bold underline"), (count, "dim"))
    cited = citation(document)
    url = cited.pop("url")
    if words := " · ".join(filter(None, cited.values())):
        yield from wrapped(Text(one_line(words)), "", "", width)
    if url:  # Whole, so that a terminal can open it.
        yield Text(one_line(url), "dim")


def _rows(claims: list[Claim], left: int, right: int) -> Iterator[Text]:
    for claim in claims:
        joint = "┬" if claim is claims[0] else "┼"
        yield Text(f"{'─' * left}─{joint}─{'─' * right}", "dim")
        speaker = (line for text in _speaker(claim) for line in wrapped(text, "", "  ", left))
        sentence = (line for text in _sentence(claim) for line in wrapped(text, "", "", right))
        for one, other in zip_longest(speaker, sentence, fillvalue=Text()):
            line = Text.assemble(one, " " * (left - one.cell_len), (_DIVIDER, "dim"), other)
            line.rstrip()
            yield line


def _speaker(claim: Claim) -> Iterator[Text]:
    yield Text(claim.title, "bold bright_blue")
    if said := claim.as_said:
        yield Text(said)
    yield from map(styled_view, claim.chain[:1])
    yield from map(Text, claim.relays)
    if warning := caveat(claim.events[0]):
        yield Text(warning, "bold reverse")


def _sentence(claim: Claim) -> Iterator[Text]:
    yield bracketed(claim.parts())
    for strength, words in claim.words_by_strength().items():
        yield Text(f"{STRENGTH_WORDS[strength]}: {', '.join(words)}", COLOURS[strength])
    yield Text(claim.details, "dim")
