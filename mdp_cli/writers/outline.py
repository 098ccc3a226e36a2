"""The order in which views for people show a tree."""

from collections import defaultdict
from itertools import groupby

from mdp_cli.document import Document, Event, Node

# Few enough that one entry stays a few lines long, even in an endless sentence.
_MOST_EVENTS = 8


def entries_by_parent(document: Document) -> dict[str, list[list[Node]]]:
    """Under each parent's id, its children in text order.

    Neighbouring events of one sentence and strength form one entry, so that the sentence is shown
    once. Any other node is an entry of its own.
    """
    children = defaultdict(list)
    for node in document.nodes:
        children[node.parent].append(node)

    def likeness(node: Node) -> object:
        is_leaf = isinstance(node, Event) and node.id not in children
        return (document.sentence_of(node), node.strength) if is_leaf else node.id

    return {
        parent: [
            run[first : first + _MOST_EVENTS]
            for run in (list(alike) for _, alike in groupby(nodes, likeness))
            for first in range(0, len(run), _MOST_EVENTS)
        ]
        for parent, nodes in children.items()
    }
