"""One flat record an event, for CSV and pandas."""

from collections.abc import Iterator
from typing import Any

from mdp_cli.document import Conceiver, Document, Event
from mdp_cli.wording import STRENGTH_WORDS, caveat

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
)
# A spreadsheet's cell is limited, and a text with no stops must not be repeated in every row.
_SENTENCE_REACH = 1000


def event_rows(document: Document) -> Iterator[dict[str, Any]]:
    for event in document.events:
        links = [f"{node.text} ({node.strength})" for node in reversed(event.sources)]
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
            " > ".join([event.root, *links]),
            _sentence(document, event),
        )
        yield dict(zip(COLUMNS, values, strict=True))


def _source(event: Event) -> str:
    """With its caveat, so that grouping on this column alone gives nobody a denied claim."""
    names = (node.text for node in event.sources if isinstance(node, Conceiver))
    return f"{next(names, event.root)} {caveat(event)}".rstrip()


def _sentence(document: Document, event: Event) -> str:
    start, end = document.sentence_of(event)
    first, last = max(start, event.start - _SENTENCE_REACH), min(end, event.end + _SENTENCE_REACH)
    return "…" * (first > start) + document.text[first:last] + "…" * (last < end)
