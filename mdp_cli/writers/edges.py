"""`--format edges`: the format of the modal dependency corpora and of UMR pipelines."""

from collections.abc import Iterable, Iterator
from typing import TextIO

from mdp_cli.document import Document, Labels, Node
from mdp_cli.edges_format import EDGE_LIST, FIRST_EDGE, HEADER, LABELS, ROOT_ADDRESSES, TYPES
from mdp_cli.errors import Warn
from mdp_cli.writers.token_grid import TokenGrid, field, token_grid


def write(
    documents: Iterable[Document], stream: TextIO, warn: Warn, labels: Labels = LABELS
) -> None:
    warned = False
    for document in documents:
        if document.connectives and not warned:
            warn("connectives are left out: the edges format has no place for them")
            warned = True
        grid = token_grid(document, warn)
        stream.write(f"{HEADER}{field(str(document.id))}>:SNT_LIST\n")
        for tokens in grid.sentences:
            forms = (field(document.text[start:end]).replace(" ", "_") for start, end in tokens)
            stream.write(" ".join(forms) + "\n")
        stream.write(f"{EDGE_LIST}\n")
        stream.writelines("\t".join(edge) + "\n" for edge in _edges(document, grid, warn, labels))
        stream.write("\n")


def _edges(
    document: Document, grid: TokenGrid, warn: Warn, labels: Labels
) -> Iterator[tuple[str, ...]]:
    """(child, type, parent, label) for the author and for each node that has an address."""
    addresses = {name: "_".join(map(str, place)) for name, place in grid.addresses.items()}
    nodes = [node for node in document.nodes if node.id in addresses]
    parents = {node.parent for node in nodes}
    # An address holds one node. The highest source keeps it, so its claims stay its own.
    owners: dict[str, Node] = {}
    for node in sorted(nodes, key=lambda node: (node.id not in parents, len(node.sources))):
        owners.setdefault(addresses[node.id], node)
    addresses |= ROOT_ADDRESSES
    yield FIRST_EDGE
    for node in nodes:
        address = addresses[node.id]
        if owners[address] is node:
            yield address, TYPES[node.type], addresses[node.parent], labels[node.strength]
        else:
            warn(
                f"{document.id}: {node.text} is left out: it shares the token {address} with "
                f"{owners[address].text}, and the edges format holds one node there"
            )
