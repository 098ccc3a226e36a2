"""The order in which views for people show a tree."""

from collections import defaultdict
from itertools import groupby

from mdp_cli.document import Conceiver, Document, Event, Node

# Few enough that one entry stays a few lines long, even in an endless sentence.
_MOST_EVENTS = 8


def entries_by_parent(document: Document) -> dict[str, list[list[Node]]]:
    """Under each parent's id, its children in text order.

    A speaker's mentions with the same chain form one entry, under the id of the first. So do
    neighbouring events of one sentence and strength, so that the sentence is shown once.
    """
    first_ids = _first_mentions(document)
    mentions: dict[str, list[Node]] = defaultdict(list)
    children = defaultdict(list)
    for node in document.nodes:
        mentions[first_ids[node.id]].append(node)
        if first_ids[node.id] == node.id:
            children[first_ids.get(node.parent, node.parent)].append(node)

    def likeness(node: Node) -> object:
        is_leaf = isinstance(node, Event) and node.id not in children
        return (document.sentence_of(node), node.strength) if is_leaf else node.id

    return {
        parent: [
            [mention for node in run[first : first + _MOST_EVENTS] for mention in mentions[node.id]]
            for run in (list(alike) for _, alike in groupby(nodes, likeness))
            for first in range(0, len(run), _MOST_EVENTS)
        ]
        for parent, nodes in children.items()
    }


def _first_mentions(document: Document) -> dict[str, str]:
    firsts: dict[object, str] = {}
    return {
        node.id: firsts.setdefault((node.root, *map(identity, (node, *node.sources))), node.id)
        for node in document.nodes
    }


def identity(node: Node) -> object:
    """Equal for mentions of one speaker at one strength. Two of an unknown "he" may be two men."""
    return (
        (node.speaker, node.strength) if isinstance(node, Conceiver) and node.speaker else node.id
    )
