"""Events and connectives in enough of their sentence to be understood."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from rich.cells import cell_len

from mdp_cli.document import Document, Node, Span, widened
from mdp_cli.writers.plain import one_line

Mark = TypeVar("Mark")

_MORE = "…"
# In terminal cells. Negators, modals and conditions mostly come before an event.
_BEFORE, _AFTER = 160, 120


def snippet(document: Document, events: Sequence[Node]) -> Iterator[tuple[str, Node | None]]:
    """The parts of a sentence around some of its events, each with the event that it is."""
    marks = [((event.start, event.end), event) for event in events]
    return _parts(document.text, document.sentence_of(events[0]), marks)


def span_snippet(document: Document, spans: Sequence[Span]) -> Iterator[tuple[str, bool]]:
    """The parts of a sentence around some spans, each with whether it is one of them."""
    sentence = widened((spans[0][0], spans[-1][1]), document.sentences)
    parts = _parts(document.text, sentence, [(span, True) for span in spans])
    return ((part, bool(marked)) for part, marked in parts)


def _parts(
    text: str, sentence: Span, marks: Sequence[tuple[Span, Mark]]
) -> Iterator[tuple[str, Mark | None]]:
    (position, _), _ = marks[0]
    yield _tail(text[max(sentence[0], position - 8 * _BEFORE) : position]), None
    for (start, end), mark in marks:
        between = one_line(text[position:start])
        if cell_len(between) > _BEFORE + _AFTER:
            between = f"{_clipped(between, _AFTER)} {_tail(between).removeprefix(_MORE).lstrip()}"
        yield between, None
        yield one_line(text[start:end]), mark
        position = max(position, end)
    yield _clipped(one_line(text[position : min(sentence[1], position + 8 * _AFTER)]), _AFTER), None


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
