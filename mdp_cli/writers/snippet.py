"""A node in as much of its sentence as fits a line."""

from bisect import bisect_right

from rich.cells import cell_len

from mdp_cli.document import Document, Node
from mdp_cli.writers.plain import one_line

_MORE = "…"
# Negators and modals mostly come before an event, so that side gets more of the room.
_SHARE_BEFORE = 0.6


def surroundings(document: Document, node: Node, cells: int) -> tuple[str, str]:
    """The text before and after a node, together at most `cells` terminal cells wide."""
    index = bisect_right(document.sentences, node.start, key=lambda sentence: sentence[0]) - 1
    start, end = document.sentences[index]
    reach = 8 * cells  # More than can fit, without cleaning all of a very long sentence.
    before = one_line(document.text[max(start, node.start - reach) : node.start])
    after = one_line(document.text[node.end : min(end, node.end + reach)])
    room = max(round(cells * _SHARE_BEFORE), cells - cell_len(after))
    before = _clipped(before[::-1], room)[::-1]
    return before, _clipped(after, cells - cell_len(before))


def _clipped(text: str, cells: int) -> str:
    """The start of a text, without half of a Latin word or a number at its end."""
    if cell_len(text) <= cells:
        return text
    end = min(len(text), cells)
    while end and (cell_len(text[:end]) >= cells or _inside_word(text, end)):
        end -= 1
    return text[:end].rstrip() + _MORE if cells else ""


def _inside_word(text: str, position: int) -> bool:
    pair = text[position - 1 : position + 1]
    return all(cell_len(c) == 1 and (c.isalnum() or c in "'’-.,:") for c in pair)
