"""Reading labelled documents."""

from collections.abc import Iterable
from pathlib import Path

from mdp_cli.document import Document
from mdp_cli.errors import InputError, first_line
from mdp_cli.readers import json_object, numbered_lines
from mdp_cli.records import document_from_record


def read_corpus(paths: Iterable[Path]) -> list[Document]:
    """The documents of files in `--format json`. The first fault stops it, with file and line."""
    documents = []
    for path in paths:
        place = str(path)
        try:
            with path.open("rb") as stream:
                for place, line in numbered_lines(stream, str(path)):  # noqa: B007
                    documents.append(document_from_record(json_object(line)))
        except (OSError, InputError) as error:
            raise InputError(f"{place}: {first_line(error)}") from error
        if place == str(path):
            raise InputError(f"{path}: it holds no documents")
    return documents
