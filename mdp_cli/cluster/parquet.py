"""Documents as Parquet: one row each, with the fields of the JSON."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa
from pyarrow.parquet import ParquetWriter

from mdp_cli.document import Document

_ROWS_PER_GROUP = 500
_SURROGATE = re.compile("[\ud800-\udfff]")
_SPANS = pa.list_(pa.list_(pa.int64()))
_NODE = pa.struct(
    {
        "id": pa.string(),
        "type": pa.string(),
        "start": pa.int64(),
        "end": pa.int64(),
        "text": pa.string(),
        "parent": pa.string(),
        "strength": pa.string(),
        "confidence": pa.float64(),
        "speaker": pa.string(),
    }
)
_CONNECTIVE = pa.struct(
    {"spans": _SPANS, "text": pa.string(), "sense": pa.string(), "confidence": pa.float64()}
)
_SCHEMA = pa.schema(
    {
        "id": pa.string(),
        "lang": pa.string(),
        "text": pa.string(),
        "sentences": _SPANS,
        "nodes": pa.list_(_NODE),
        "model": pa.string(),
        "schema": pa.int64(),
        "tokens": _SPANS,
        "meta": pa.string(),
        "connectives": pa.list_(_CONNECTIVE),
    }
)


def write_parquet(documents: Iterator[Document], path: Path) -> None:
    with ParquetWriter(path, _SCHEMA) as writer:
        while rows := list(map(_row, islice(documents, _ROWS_PER_GROUP))):
            writer.write_table(pa.Table.from_pylist(rows, _SCHEMA))


def _row(document: Document) -> dict[str, Any]:
    """A column has one type, so ids are strings and `meta` is JSON."""
    row = {**document.to_dict(), "id": str(document.id)}
    if document.meta:
        row["meta"] = json.dumps(row["meta"])
    # Parquet's UTF-8 can't hold a lone surrogate. One character for one keeps the offsets.
    valid: dict[str, Any] = json.loads(
        _SURROGATE.sub("\ufffd", json.dumps(row, ensure_ascii=False))
    )
    return valid
