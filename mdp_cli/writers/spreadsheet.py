"""`--format csv`: one row an event."""

import csv
from collections.abc import Iterable, Mapping, Sequence
from typing import TextIO

from mdp_cli.document import Document
from mdp_cli.errors import Warn
from mdp_cli.rows import COLUMNS, event_rows
from mdp_cli.writers.plain import one_line

# Without it, Excel reads the file in the computer's legacy encoding.
_BOM = "\ufeff"
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def write(documents: Iterable[Document], stream: TextIO, warn: Warn) -> None:
    write_rows(COLUMNS, (row for document in documents for row in event_rows(document)), stream)


def write_rows(
    columns: Sequence[str], rows: Iterable[Mapping[str, object]], stream: TextIO
) -> None:
    table = csv.writer(stream)
    stream.write(_BOM)
    table.writerow(columns)
    table.writerows([_cell(row[column]) for column in columns] for row in rows)


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = one_line(value).strip()
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text
