"""Output formats. Each is a function from a stream to a function that writes one document."""

from collections.abc import Callable
from typing import TextIO

from mdp_cli.document import Document

Write = Callable[[Document], None]


def _tree(stream: TextIO) -> Write:
    from mdp_cli.writers.tree import TreeWriter

    return TreeWriter(stream).write


def _json(stream: TextIO) -> Write:
    from mdp_cli.writers.jsonl import write_json

    return lambda document: write_json(document, stream)


def _conll(stream: TextIO) -> Write:
    from mdp_cli.writers.conll import write_conll

    return lambda document: write_conll(document, stream)


# Each loads only its own libraries.
WRITERS: dict[str, Callable[[TextIO], Write]] = {"tree": _tree, "json": _json, "conll": _conll}
