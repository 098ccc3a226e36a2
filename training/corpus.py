"""Reading labelled documents, and refusing those that can't be learned from."""

from collections.abc import Iterable
from pathlib import Path

from mdp_cli.commands.messages import report_warning
from mdp_cli.document import Document, touched
from mdp_cli.errors import InputError, Warn
from mdp_cli.readers.edges import read_edges
from mdp_cli.readers.labelled import read_labelled
from mdp_cli.units import tokens_by_sentence


def read_corpus(
    paths: Iterable[Path], warn: Warn = report_warning, raw: Path | None = None
) -> list[Document]:
    """The documents of labelled files, or of folders of them.

    The first fault stops it, with file and line. `warn` hears of skipped files and labels.
    """
    documents: list[Document] = []
    for path in paths:
        for place, document in read_labelled(path, read_edges, warn, raw):
            try:
                _check(document)
            except InputError as error:
                raise InputError(f"{place}: document {document.id}: {error}") from error
            documents.append(document)
    return documents


def _check(document: Document) -> None:
    if document.text.strip() and not document.sentences:
        raise InputError("it has no sentences")
    tokens_by_sentence(document.sentences, document.tokens)  # Refuses a token outside them.
    for node in document.nodes:
        if not touched(document.sentences, node.start, node.end):
            raise InputError(f"node {node.id} is outside every sentence")
