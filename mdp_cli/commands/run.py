"""One pass over a user's inputs, with its messages and its progress bar."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

import typer

from mdp_cli.commands import options as cli
from mdp_cli.commands.messages import report, report_error, report_warning
from mdp_cli.commands.output import opened, refuse_inputs
from mdp_cli.commands.progress import ProgressBar
from mdp_cli.document import Document
from mdp_cli.errors import InputError
from mdp_cli.processing import Options, finish
from mdp_cli.readers import read_file
from mdp_cli.readers.files import STDIN, file_size, find_files
from mdp_cli.readers.formats import read_source
from mdp_cli.readers.raw import Item
from mdp_cli.readers.source import Source

if TYPE_CHECKING:
    from mdp_cli.parser import Parser


def lazy_parser(
    model: cli.Model, device: cli.Device, threads: cli.Threads
) -> "Callable[[], Parser]":
    @cache
    def parser() -> "Parser":
        from mdp_cli.parser import Parser

        return Parser(model, device, threads)

    return parser


class Run:
    def __init__(self, paths: cli.Paths, options: Options, parser: "Callable[[], Parser]") -> None:
        self._options = options
        self._parser = parser
        self._files = find_files(paths or [STDIN], options.input_format, report_warning)
        self._sizes = list(map(file_size, self._files))
        total = None if None in self._sizes else sum(filter(None, self._sizes))
        self._bar = ProgressBar(total, "documents")
        self._position = 0
        self._failed = False

    @contextmanager
    def writing(self, output: Path | None) -> Iterator[TextIO]:
        """The stream for results. The exit code is 1 if any document failed."""
        refuse_inputs(output, self._files)
        try:
            with opened(output) as stream:
                yield stream
                if self._failed and not self._bar.count:
                    raise typer.Exit(1)  # From inside, so that an earlier result is not replaced.
        finally:
            self._bar.clear()
        if self._failed:
            raise typer.Exit(1)

    def documents(self, stream: TextIO) -> Iterator[Document]:
        """Finished documents. What was written for one is flushed before the next is read."""
        shares_terminal = stream.isatty()
        earlier_files = 0
        for path, size in zip(self._files, self._sizes, strict=True):
            if path == STDIN and sys.stdin and sys.stdin.isatty():
                report("Type or paste the text, then press Ctrl-D (on Windows, Ctrl-Z and Enter).")
            self._position = 0
            for item in read_file(path, self._read, self._options.encoding, self.warn):
                if isinstance(item, InputError):
                    self._bar.clear()
                    report_error(str(item))
                    self._failed = True
                    continue
                document = finish(item, self._options, self._parser, self.warn)
                self._bar.count += 1
                if shares_terminal:
                    self._bar.clear()
                yield document
                stream.flush()
                self._bar.show(earlier_files + self._position)
            earlier_files += size or 0
        self._bar.clear()

    def warn(self, message: str) -> None:
        self._bar.clear()
        report_warning(message)

    def _read(self, source: Source) -> Iterator[Item]:
        for item in read_source(source, self._options.input_format):
            self._position = source.position()
            yield item
