"""Where results go: standard output, or the file of `-o`."""

import gzip
import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

import typer

from mdp_cli.atomic import replacing
from mdp_cli.readers.files import STDIN


def refuse_inputs(output: Path | None, inputs: Iterable[str]) -> None:
    """Compare the files themselves, since links and redirection give one file many names."""
    if output is None or not output.is_file():
        return
    target = output.stat()
    for path in inputs:
        with suppress(OSError):
            if os.path.samestat(target, os.stat(0 if path == STDIN else path)):
                raise typer.BadParameter(f"{output} is also an input", param_hint="'-o'")


@contextmanager
def opened(output: Path | None) -> Iterator[TextIO]:
    if output is None or str(output) == STDIN:
        yield sys.stdout
    elif output.exists() and not output.is_file():  # A pipe or a device can't be replaced.
        with _text(output, compressed=False) as stream:
            yield stream
    else:
        with replacing(output) as partial, _text(partial, output.suffix == ".gz") as stream:
            yield stream


@contextmanager
def _text(path: Path, compressed: bool) -> Iterator[TextIO]:
    with path.open("wb") as file:
        data = gzip.GzipFile("", "wb", fileobj=file) if compressed else file
        with io.TextIOWrapper(data, "utf-8", "backslashreplace", newline="\n") as stream:
            yield stream
