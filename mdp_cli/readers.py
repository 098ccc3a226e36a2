"""Reading files and standard input into texts to parse."""

import contextlib
import json
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO

from mdp_cli.document import LANGUAGES, Language
from mdp_cli.errors import InputError, first_line

STDIN = "-"


@dataclass(frozen=True)
class RawDocument:
    id: str | int
    text: str
    lang: Language | None = None
    meta: dict[str, Any] = field(default_factory=dict)


# A reader yields a bad document's error in its place, so that the later ones still come out.
Reader = Callable[[BinaryIO, str], Iterator[RawDocument | InputError]]


def read_documents(path: str, input_format: str = "auto") -> Iterator[RawDocument | InputError]:
    """The documents of one file, or of standard input for "-", each as soon as it is read."""
    if input_format == "auto":
        input_format = _FORMAT_BY_SUFFIX.get(Path(path).suffix.lower(), "text")
    name = "stdin" if path == STDIN else path
    try:
        with _opened(path) as stream:
            yield from READERS[input_format](stream, name)
    except OSError as error:
        yield InputError(f"{name}: {first_line(error)}")


def _opened(path: str) -> contextlib.AbstractContextManager[BinaryIO]:
    if path != STDIN:
        return Path(path).open("rb")
    if sys.stdin is None:
        raise OSError("it is closed")
    return contextlib.nullcontext(sys.stdin.buffer)


def _read_text(stream: BinaryIO, name: str) -> Iterator[RawDocument | InputError]:
    try:
        yield RawDocument(name, _decoded(stream.read()))
    except InputError as error:
        yield InputError(f"{name}: {error}")


def _read_jsonl(stream: BinaryIO, name: str) -> Iterator[RawDocument | InputError]:
    for place, line in numbered_lines(stream, name):
        try:
            yield _raw_document(json_object(line), place)
        except InputError as error:
            yield InputError(f"{place}: {error}")


def numbered_lines(stream: BinaryIO, name: str) -> Iterator[tuple[str, bytes]]:
    """The lines that aren't blank, each with its place as "name:line"."""
    for number, line in enumerate(stream, 1):
        if line.removeprefix(b"\xef\xbb\xbf").strip():
            yield f"{name}:{number}", line


def json_object(line: bytes) -> dict[str, Any]:
    text = _decoded(line)
    try:
        # Python writes NaN for a missing value, but it isn't JSON and must not pass through.
        record = json.loads(text.rstrip(), parse_constant=lambda _: None)
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON: {error.msg} (column {error.colno})") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid JSON: {first_line(error)}") from error
    if not isinstance(record, dict):
        raise InputError("not a JSON object")
    return record


def _raw_document(record: dict[str, Any], place: str) -> RawDocument:
    text, lang, name = record.pop("text", None), record.pop("lang", None), record.pop("id", None)
    if not isinstance(text, str):
        raise InputError('"text" is missing or is not a string')
    if lang not in (None, "auto", *LANGUAGES):
        raise InputError(f'"lang" is {json.dumps(lang)}, not "en" or "zh"')
    if name is not None and type(name) not in (str, int):
        raise InputError('"id" is not a string or a whole number')
    return RawDocument(
        id=place if name is None else name,
        text=text.removeprefix("\ufeff"),
        lang=None if lang == "auto" else lang,
        meta=record,
    )


def _decoded(data: bytes) -> str:
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise InputError("it is UTF-16: save it as UTF-8")
    if b"\0" in data:
        raise InputError("it is binary, not text")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"it is not UTF-8 (at byte {error.start}): save it as UTF-8") from error


READERS: dict[str, Reader] = {"text": _read_text, "jsonl": _read_jsonl}
_FORMAT_BY_SUFFIX = {".jsonl": "jsonl", ".ndjson": "jsonl"}
