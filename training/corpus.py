"""Reading labelled documents."""

from collections.abc import Iterable
from pathlib import Path

from mdp_cli.document import Document
from mdp_cli.errors import InputError
from mdp_cli.readers import read_documents


def read_corpus(paths: Iterable[Path]) -> list[Document]:
    """The documents of files in `--format json`. The first fault stops it, with file and line."""
    documents: list[Document] = []
    for path in paths:
        before = len(documents)
        for item in read_documents(str(path), "parsed"):
            if isinstance(item, InputError):
                raise item
            if isinstance(item, Document):
                documents.append(item)
        if len(documents) == before:
            raise InputError(f"{path}: it holds no documents")
    return documents
