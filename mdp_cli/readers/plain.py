"""`--input text` and `--input lines`."""

import re
from collections.abc import Iterator

from mdp_cli.errors import InputError
from mdp_cli.readers.raw import Item, RawDocument
from mdp_cli.readers.source import Source

_ANY_LINE_END = re.compile("\r\n?|[\n\u2028\u2029]")


def read_text(source: Source) -> Iterator[Item]:
    yield RawDocument(source.name, source.text())


def read_lines(source: Source) -> Iterator[Item]:
    for line in source.lines(ends=_ANY_LINE_END):
        if line.fault:
            yield InputError(f"{line.place}: {line.fault}")
        elif line.text.strip():
            yield RawDocument(line.place, line.text)
