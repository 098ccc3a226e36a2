"""`--format csv`: one row an event."""

import csv
from collections.abc import Iterable
from typing import TextIO

from mdp_cli.document import Document
from mdp_cli.errors import Warn
from mdp_cli.rows import COLUMNS, event_rows
from mdp_cli.writers.plain import one_line

# Without it, Excel reads the file in the computer's legacy encoding.
_BOM = "\ufeff"
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def write(documents: Iterable[Document], stream: TextIO, warn: Warn) -> None:
    table = csv.writer(stream)
    stream.write(_BOM)
    table.writerow(COLUMNS)
    for document in documents:
        table.writerows(map(_cell, row.values()) for row in event_rows(document))


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = one_line(value).strip()
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text
