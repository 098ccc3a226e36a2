"""From files and standard input to documents."""

import io
import sys
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from mdp_cli.errors import InputError, Warn, first_line, ignore
from mdp_cli.readers.files import STDIN
from mdp_cli.readers.formats import InputFormat, read_source
from mdp_cli.readers.raw import Item
from mdp_cli.readers.source import Source

T = TypeVar("T")


def read_documents(
    path: str, input_format: InputFormat = "auto", encoding: str | None = None, warn: Warn = ignore
) -> Iterator[Item]:
    """The documents of one file, or of standard input for "-", each as soon as it is read."""
    return read_file(path, lambda source: read_source(source, input_format), encoding, warn)


def read_file(
    path: str,
    reader: Callable[[Source], Iterator[T]],
    encoding: str | None = None,
    warn: Warn = ignore,
    base: Path = Path(),
) -> Iterator[T | InputError]:
    """What a reader finds in a file. A fault that ends the file comes last, under its name."""
    name = "stdin" if path == STDIN else path
    try:
        with _opened(path, base) as stream:
            yield from reader(Source(name, stream, encoding, warn))
    except (EOFError, zlib.error):
        yield InputError(f"{name}: the gzip data is cut off or damaged")
    except (OSError, InputError) as error:
        yield InputError(f"{name}: {first_line(error)}")


def _opened(path: str, base: Path) -> io.BufferedReader:
    if path != STDIN:
        return (base / path).open("rb")
    if sys.stdin is None:
        raise OSError("it is closed")
    # Not sys.stdin itself: Python can't exit while another thread waits on that.
    return open(sys.stdin.fileno(), "rb", closefd=False)
