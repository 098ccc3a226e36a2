"""One pass over a user's inputs, with its messages and its progress bar."""

import os
import sys
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

import typer

from mdp_cli.commands import options as cli
from mdp_cli.commands.messages import report, report_error, report_warning
from mdp_cli.commands.output import opened, refuse_inputs
from mdp_cli.commands.progress import ProgressBar
from mdp_cli.document import Document
from mdp_cli.errors import InputError
from mdp_cli.parallel import in_background
from mdp_cli.processing import Options, finish, prepare
from mdp_cli.readers import read_file
from mdp_cli.readers.files import STDIN, file_size, find_files
from mdp_cli.readers.formats import read_source
from mdp_cli.readers.raw import Item, RawDocument
from mdp_cli.readers.source import Source

if TYPE_CHECKING:
    from mdp_cli.parser import Parser

_READ_AHEAD = 64
# A longer text keeps every thread busy alone, and is slow enough to need progress of its own.
_LONG_TEXT = 20_000


@dataclass(frozen=True)
class _Step:
    item: Item | None
    warnings: list[str]
    position: int
    """The bytes of all inputs that are read."""
    job: Future[Document] | None = None
    """Its parse, if that is under way in the background."""
    loads_model: bool = False

    @property
    def holds_reading(self) -> bool:
        if self.loads_model:
            return True
        return isinstance(self.item, RawDocument | Document) and len(self.item.text) > _LONG_TEXT


class Run:
    """Reads and parses a little ahead in other threads. All output stays in the caller's."""

    def __init__(
        self,
        paths: cli.Paths,
        options: Options,
        model: cli.Model,
        device: cli.Device,
        threads: cli.Threads,
    ) -> None:
        self._options = options
        self._model, self._device, self._threads = model, device, threads
        self._files = find_files(paths or [STDIN], options.input_format, report_warning)
        self._sizes = list(map(file_size, self._files))
        self._known_size = sum(filter(None, self._sizes))
        self._bar = ProgressBar(None if None in self._sizes else self._known_size, "documents")
        self._loaded: tuple[Parser, ThreadPoolExecutor] | None = None
        self._read_to = 0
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
            if self._loaded:
                self._loaded[1].shutdown(wait=False, cancel_futures=True)
        if self._failed:
            raise typer.Exit(1)

    def documents(self, stream: TextIO) -> Iterator[Document]:
        """Finished documents, in order. What is written for each is flushed at once."""
        if STDIN in self._files and sys.stdin and sys.stdin.isatty():
            report("Type or paste the text, then press Ctrl-D (on Windows, Ctrl-Z and Enter).")
        if self._options.input_format in ("lines", "jsonl"):
            self._load()  # A feed may be slow to start: be ready, or fail, before it does.
        shares_terminal = stream.isatty()
        position = 0
        for step in in_background(self._steps(), _READ_AHEAD, attrgetter("holds_reading")):
            if step.loads_model:
                self._load()
            for warning in step.warnings:
                self.warn(warning)
            if document := self._result(step, position):
                self._bar.count += 1
                if shares_terminal:
                    self._bar.clear()
                yield document
                stream.flush()
            position = step.position
            self._bar.show(position)
        self._bar.clear()

    def warn(self, message: str) -> None:
        self._bar.clear()
        report_warning(message)

    def _result(self, step: _Step, start: int) -> Document | None:
        def show(share: float) -> None:
            self._bar.show(start + share * (step.position - start))

        if step.item is None:
            return None
        try:
            if isinstance(step.item, InputError):
                raise step.item
            if step.job:
                return step.job.result()
            return finish(step.item, self._options, self._parser, show)
        except InputError as error:
            self._bar.clear()
            report_error(str(error))
            self._failed = True
            return None

    def _steps(self) -> Iterator[_Step]:
        earlier_files = 0
        warnings: list[str] = []
        for path, size in zip(self._files, self._sizes, strict=True):
            self._read_to = 0
            for read in read_file(path, self._read, self._options.encoding, warnings.append):
                item = prepare(read, self._options, warnings.append)
                if isinstance(item, RawDocument) and not self._loaded:
                    yield _Step(None, [], earlier_files, loads_model=True)
                position = earlier_files + self._read_to
                yield _Step(item, warnings.copy(), position, self._started(item))
                warnings.clear()
            earlier_files += size or 0
        yield _Step(None, warnings, earlier_files)

    def _read(self, source: Source) -> Iterator[Item]:
        for item in read_source(source, self._options.input_format):
            self._read_to = source.position()
            yield item

    def _started(self, item: Item) -> Future[Document] | None:
        if not isinstance(item, RawDocument) or len(item.text) > _LONG_TEXT:
            return None
        return self._load()[1].submit(finish, item, self._options, self._parser)

    def _parser(self) -> "Parser":
        return self._load()[0]

    def _load(self) -> "tuple[Parser, ThreadPoolExecutor]":
        """First called in the main thread: Ctrl-C would abort a background one in onnxruntime."""
        if not self._loaded:
            # numpy does no large products here, so its own threads would only cost time to start.
            os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
            from mdp_cli.parser import Parser

            parser = Parser(
                self._model,
                self._device,
                self._threads,
                workload=self._known_size,
                discourse=self._options.discourse,
            )
            self._loaded = parser, ThreadPoolExecutor(parser.placement.documents)
        return self._loaded
