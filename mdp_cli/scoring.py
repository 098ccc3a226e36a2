"""Micro F1 of predicted trees against reference ones, by exact character spans."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence

from mdp_cli.document import AUTHOR, Document, Language, Node

MEASURES = ("events", "conceivers", "triples", "attributed", "nonfactual")


def f1_scores(pairs: Iterable[tuple[Document, Document]]) -> dict[str, float | None]:
    """Each measure in percent, over (reference, predicted) pairs; None where both are empty."""
    matched: Counter[str] = Counter()
    counted: Counter[str] = Counter()
    for reference, predicted in pairs:
        for measure, wanted, found in zip(
            MEASURES, _items(reference), _items(predicted), strict=True
        ):
            matched[measure] += 2 * len(wanted & found)
            counted[measure] += len(wanted) + len(found)
    return {
        measure: round(100 * matched[measure] / counted[measure], 1) if counted[measure] else None
        for measure in MEASURES
    }


def f1_by_language(
    references: Sequence[Document], parse: Callable[[str, Language], Document]
) -> dict[str, dict[str, float | None]]:
    """Parse labelled documents from their raw text, and score each language apart."""
    pairs = [(reference, parse(reference.text, reference.lang)) for reference in references]
    languages = sorted({reference.lang for reference in references})
    return {lang: f1_scores(pair for pair in pairs if pair[0].lang == lang) for lang in languages}


def _items(document: Document) -> list[set[Hashable]]:
    events = document.events
    return [
        {(event.start, event.end) for event in events},
        {(conceiver.start, conceiver.end) for conceiver in document.conceivers},
        {_triple(node) for node in document.nodes},
        {_triple(event) for event in events if event.parent != AUTHOR},
        {(event.start, event.end, event.strength) for event in events if event.strength != "pos"},
    ]


def _triple(node: Node) -> Hashable:
    source = node.source
    parent = source if isinstance(source, str) else (source.start, source.end)
    return node.start, node.end, parent, node.strength
