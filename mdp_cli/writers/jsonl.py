"""`--format json`: one document a line."""

from collections.abc import Iterable
from typing import TextIO

from mdp_cli.document import Document, Labels
from mdp_cli.errors import Warn


def write(
    documents: Iterable[Document], stream: TextIO, warn: Warn, labels: Labels | None = None
) -> None:
    for document in documents:
        stream.write(document.to_json(labels) + "\n")
