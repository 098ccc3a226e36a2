"""Events in enough of their sentence to be understood."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len

from mdp_cli.document import Document, Node
from mdp_cli.writers.plain import one_line

_MORE = "…"
# In terminal cells. Negators, modals and conditions mostly come before an event.
_BEFORE, _AFTER = 160, 120


def snippet(document: Document, events: Sequence[Node]) -> Iterator[tuple[str, Node | None]]:
    """The parts of a sentence around some of its events, each with the event that it is."""
    text, (start, end) = document.text, document.sentence_of(events[0])
    position = events[0].start
    yield _tail(text[max(start, position - 8 * _BEFORE) : position]), None
    for event in events:
        between = one_line(text[position : event.start])
        if cell_len(between) > _BEFORE + _AFTER:
            between = f"{_clipped(between, _AFTER)} {_tail(between).removeprefix(_MORE).lstrip()}"
        yield between, None
        yield one_line(event.text), event
        position = max(position, event.end)
    yield _clipped(one_line(text[position : min(end, position + 8 * _AFTER)]), _AFTER), None


def _tail(text: str) -> str:
    return _clipped(one_line(text)[::-1], _BEFORE)[::-1]


def _clipped(text: str, cells: int) -> str:
    """The start of a text, without half of a Latin word or a number at its end."""
    if cell_len(text) <= cells:
        return text
    end = min(len(text) - 1, cells)
    while end and (cell_len(text[:end]) >= cells or _inside_word(text, end)):
        end -= 1
    return text[:end].rstrip() + _MORE


def _inside_word(text: str, position: int) -> bool:
    pair = text[position - 1 : position + 1]
    return all(cell_len(c) == 1 and (c.isalnum() or c in "'’-.,:") for c in pair)
