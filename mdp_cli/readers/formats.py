"""The input formats, and the suffixes that stand for them."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import PurePath
from typing import Literal

from mdp_cli.readers.raw import Item
from mdp_cli.readers.source import Source

InputFormat = Literal[
    "auto", "text", "lines", "jsonl", "conll", "edges", "parsed", "html", "markdown", "pdf", "docx"
]

# Named, not imported, so that a run loads only the libraries of the formats that it meets.
_READERS = {
    "text": ("plain", "read_text"),
    "lines": ("plain", "read_lines"),
    "jsonl": ("jsonl", "read_jsonl"),
    "parsed": ("jsonl", "read_parsed"),
    "conll": ("conll", "read_conll"),
    "edges": ("edges", "read_edges"),
    "html": ("web", "read_web_page"),
    "markdown": ("markdown", "read_markdown"),
    "pdf": ("pdf", "read_pdf"),
    "docx": ("word", "read_word"),
}
_SUFFIXES: dict[InputFormat, tuple[str, ...]] = {
    "text": ("", ".txt", ".text"),
    "lines": (".lines",),
    "jsonl": (".jsonl", ".ndjson", ".json"),
    "conll": (".conll", ".conllu"),
    "edges": (".edges",),
    "html": (".html", ".htm", ".xhtml", ".shtml"),
    "markdown": (".md", ".markdown"),
    "pdf": (".pdf",),
    "docx": (".docx",),
}


def plain_suffix(path: str | PurePath) -> str:
    """A file's suffix in lower case, looking through .gz."""
    return PurePath(PurePath(path).name.lower().removesuffix(".gz")).suffix


def format_of(path: str | PurePath) -> InputFormat | None:
    suffix = plain_suffix(path)
    return next((name for name, suffixes in _SUFFIXES.items() if suffix in suffixes), None)


def read_source(source: Source, input_format: InputFormat) -> Iterator[Item]:
    if input_format == "auto":
        # A PDF can be all ASCII, and would pass for text.
        input_format = "pdf" if source.starts_with(b"%PDF-") else format_of(source.name) or "text"
    module, function = _READERS[input_format]
    yield from getattr(import_module(f"{__package__}.{module}"), function)(source)
