"""Fitting a finished tree to the tokens that a caller gave."""

from dataclasses import replace

from mdp_cli.document import Document, Event, Span, touched
from mdp_cli.records import link_nodes


def fit_to_tokens(
    document: Document, tokens: tuple[Span, ...], widen_events: bool = True
) -> Document:
    """Widen each node to whole tokens, but never over another node, so that none is lost.

    In the one token 他说, the source 他 and the event 说 keep their own characters.
    """
    nodes, text = document.nodes, document.text
    records = []
    for index, node in enumerate(nodes):
        if isinstance(node, Event) and not widen_events:
            records.append(node.to_dict())
            continue
        own = touched(tokens, node.start, node.end)
        start, end = tokens[own[0]][0], tokens[own[-1]][1]
        if index > 0 and nodes[index - 1].end > start:
            start = node.start
        if index + 1 < len(nodes) and nodes[index + 1].start < end:
            end = node.end
        records.append({**node.to_dict(), "start": start, "end": end, "text": text[start:end]})
    return replace(document, nodes=link_nodes(records, text), tokens=tokens)
