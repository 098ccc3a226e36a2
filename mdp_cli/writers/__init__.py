"""Output formats. A writer takes documents lazily, and writes each before it asks for the next."""

from collections.abc import Iterable
from importlib import import_module
from typing import Literal, TextIO

from mdp_cli.document import Document, Labels
from mdp_cli.errors import Warn

OutputFormat = Literal["tree", "json", "conll", "csv", "html", "edges"]

SUFFIXES: dict[str, OutputFormat] = {
    ".json": "json",
    ".jsonl": "json",
    ".ndjson": "json",
    ".conll": "conll",
    ".conllu": "conll",
    ".csv": "csv",
    ".html": "html",
    ".htm": "html",
    ".edges": "edges",
}
RELABELLED = ("json", "conll", "edges")
_MODULES = {"json": "jsonl", "csv": "spreadsheet", "html": "page"}


def write_documents(
    documents: Iterable[Document],
    output_format: OutputFormat,
    stream: TextIO,
    warn: Warn,
    labels: Labels | None = None,
) -> None:
    """`warn` is told of any node that the format has no place for.

    `labels` renames the strengths in one of the `RELABELLED` formats.
    """
    # Each loads only its own libraries.
    module = import_module(f"{__package__}.{_MODULES.get(output_format, output_format)}")
    module.write(documents, stream, warn, *([labels] if labels else []))
