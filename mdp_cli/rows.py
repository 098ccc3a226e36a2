"""One flat record an event, for CSV and pandas."""

from collections.abc import Iterator, Sequence
from typing import Any

from mdp_cli.document import Document, Event, Node
from mdp_cli.filters import conceivers_above
from mdp_cli.wording import STRENGTH_WORDS, caveat, name, sense

COLUMNS = (
    "document",
    "node",
    "start",
    "end",
    "event",
    "strength",
    "meaning",
    "confidence",
    "source",
    "attribution",
    "source_chain",
    "sentence",
    "connectives",
)
# A spreadsheet's cell is limited, and a text with no stops must not be repeated in every row.
_SENTENCE_REACH = 1000


def event_rows(document: Document) -> Iterator[dict[str, Any]]:
    for event in document.events:
        values = (
            document.id,
            event.id,
            event.start,
            event.end,
            event.text,
            event.strength,
            STRENGTH_WORDS[event.strength],
            event.confidence,
            _source(event),
            event.attribution,
            coded_chain(event.root, event.sources),
            "".join(part for part, _ in sentence_parts(document, [event])),
            _connectives(document, event),
        )
        yield dict(zip(COLUMNS, values, strict=True))


def coded_chain(root: str, sources: Sequence[Node]) -> str:
    """Sources, given nearest first, as "AUTHOR > Police (pos) > witness (pos)"."""
    return " > ".join([root, *(f"{name(node)} ({node.strength})" for node in reversed(sources))])


def sentence_parts(document: Document, events: Sequence[Node]) -> Iterator[tuple[str, Node | None]]:
    """The sentence of some events, cut into parts, each with the event that it is."""
    text, (start, end) = document.text, document.sentence_of(events[0])
    position = max(start, events[0].start - _SENTENCE_REACH)
    yield "…" * (position > start), None
    for event in events:
        yield text[position : event.start], None
        yield text[max(position, event.start) : event.end], event
        position = max(position, event.end)
    last = min(end, position + _SENTENCE_REACH)
    yield text[position:last] + "…" * (last < end), None


def _connectives(document: Document, event: Event) -> str:
    """Those of the event's sentence, as "if … then (Contingency.Condition); but (…)"."""
    start, end = document.sentence_of(event)
    near = max(start, event.start - _SENTENCE_REACH), min(end, event.end + _SENTENCE_REACH)
    return "; ".join(f"{each.text} ({sense(each)})" for each in document.connectives_in(*near))


def _source(event: Event) -> str:
    """With its caveat, so that grouping on this column alone gives nobody a denied claim."""
    return f"{next(map(name, conceivers_above(event)), event.root)} {caveat(event)}".rstrip()
