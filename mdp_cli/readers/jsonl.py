"""`--input jsonl` and `--input parsed`."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from mdp_cli.document import LANGUAGES
from mdp_cli.errors import InputError
from mdp_cli.readers.limits import CONTAINER_LIMIT, TEXT_LIMIT, byte_size, too_large
from mdp_cli.readers.raw import Item, RawDocument
from mdp_cli.readers.source import Line, Source
from mdp_cli.records import checked_id, document_from_record, json_object, json_value


def read_jsonl(source: Source) -> Iterator[Item]:
    return _read(source, TEXT_LIMIT, _raw_document)


def read_parsed(source: Source) -> Iterator[Item]:
    return _read(source, CONTAINER_LIMIT, lambda record, _: document_from_record(record))


def _read(
    source: Source, limit: int, convert: Callable[[dict[str, Any], str], Item]
) -> Iterator[Item]:
    for line in _values(source.lines(limit), limit):
        try:
            value = json_value(line.checked())
        except InputError as error:
            yield InputError(f"{line.place}: {error}")
            continue
        listed = isinstance(value, list) and any(isinstance(entry, dict) for entry in value)
        for number, record in enumerate(value if listed else [value], 1):
            place = f"{line.place}[{number}]" if listed else line.place
            try:
                yield convert(json_object(record), place)
            except InputError as error:
                yield InputError(f"{place}: {error}")


def _values(lines: Iterable[Line], limit: int) -> Iterator[Line]:
    """Each JSON value's text: a line, or the indented lines that an editor or `jq` made of it."""
    held: list[Line] = []
    size = 0
    for line in lines:
        if held:
            closes = line.text.rstrip() in ("}", "]")
            if closes or not line.text[:1].strip():
                size += byte_size(line.text)
                if size > limit:
                    raise too_large(limit)
                held.append(line)
                if closes:
                    yield _joined(held)
                    held = []
                continue
            yield _joined(held)
            held = []
        if line.text.rstrip() in ("{", "["):
            held, size = [line], 0
        elif line.fault or line.text.strip():
            yield line
    if held:
        yield _joined(held)


def _joined(lines: list[Line]) -> Line:
    faulty = next((line for line in lines if line.fault), None)
    return faulty or Line(lines[0].place, "\n".join(line.text for line in lines))


def _raw_document(record: dict[str, Any], place: str) -> RawDocument:
    text, lang, name = record.pop("text", None), record.pop("lang", None), record.pop("id", None)
    if not isinstance(text, str):
        raise InputError('"text" is missing or is not a string')
    if lang not in (None, "auto", *LANGUAGES):
        raise InputError(f'"lang" is {json.dumps(lang)}, not "en" or "zh"')
    return RawDocument(
        id=place if name is None else checked_id(name),
        text=text.removeprefix("\ufeff"),
        lang=None if lang == "auto" else lang,
        meta=record,
    )
