"""PDTB's pipe format: a file of relations, whose offsets point into a raw text kept elsewhere."""

import codecs
import re
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

from mdp_cli.document import Connective, Document, Span
from mdp_cli.errors import InputError, Warn, ignore
from mdp_cli.language import detect_language
from mdp_cli.readers import read_file
from mdp_cli.readers.source import Source
from mdp_cli.units import find_units

RELATION = r"(?:Explicit|Implicit|AltLexC?|EntRel|NoRel|Hypophora)\|"
"""How a row begins."""

_SPANS = re.compile(r"[0-9]{1,9}\.\.[0-9]{1,9}(?:;[0-9]{1,9}\.\.[0-9]{1,9})*")
_PDTB2_FIELDS = 48
_LABEL_FOLDER = re.compile("(?i)(?:gold|ann|pdtb)([0-9]*)")
# "New York" keeps its space in Chinese text too.
_WORD_SPACE = re.compile(r"(?<![A-Za-z0-9])[^\S\n]|[^\S\n](?![^\S\n]*[A-Za-z0-9])")
_NO_SENSE = ("", "Undecided")


def read_pdtb(source: Source, raw: Path | None = None, warn: Warn = ignore) -> Iterator[Document]:
    """One document with its explicit connectives. `raw` is the folder of raw texts."""
    labels = Path(source.name)
    written = _raw_text(_find_raw(labels, raw), warn)
    lang = detect_language(written)
    dropped = {match.start() for match in _WORD_SPACE.finditer(written)} if lang == "zh" else set()
    if written.startswith("\ufeff"):
        dropped.add(0)
    text = "".join(character for at, character in enumerate(written) if at not in dropped)
    moved = [0, *accumulate(at not in dropped for at in range(len(written)))]

    senses: dict[tuple[Span, ...], str | None] = {}
    for number, line in enumerate(source.lines(), 1):
        try:
            listed, sense = _explicit(line.checked(), len(written))
        except InputError as error:
            raise InputError(f"line {number}: {error}") from error
        if spans := _tidy(text, [(moved[start], moved[end]) for start, end in listed]):
            senses.setdefault(spans, sense)
        elif listed:
            warn(f"{line.place}: skipped: the connective is only white space")
    connectives = tuple(Connective.at(text, spans, senses[spans]) for spans in sorted(senses))
    sentences = find_units(text, lang).sentences
    yield Document(labels.stem, lang, text, sentences, (), connectives=connectives)


def _explicit(row: str, length: int) -> tuple[list[Span], str | None]:
    """The spans and first sense of an explicit relation. Other rows have no spans."""
    if not row.strip():
        return [], None
    fields = row.split("|")
    spans_field, sense_field = (3, 11) if len(fields) == _PDTB2_FIELDS else (1, 8)
    if not re.match(RELATION, row) or len(fields) <= sense_field:
        raise InputError("not a relation in PDTB's pipe format")
    listed, sense = fields[spans_field], fields[sense_field].strip()
    if fields[0] != "Explicit" or not listed:
        return [], None
    if not _SPANS.fullmatch(listed):
        raise InputError(f"the connective's span {listed!r} is not like 12..15")
    offsets = [int(offset) for offset in re.findall("[0-9]+", listed)]
    spans = list(zip(offsets[::2], offsets[1::2], strict=True))
    if not all(start <= end <= length for start, end in spans):
        raise InputError(f"the connective's span {listed} is reversed or outside the raw text")
    return spans, None if sense in _NO_SENSE else sense


def _tidy(text: str, spans: list[Span]) -> tuple[Span, ...]:
    """In order and without white space at their ends. Parts with no words between are one."""
    parts: list[Span] = []
    for start, end in sorted(spans):
        words = text[start:end]
        start, end = end - len(words.lstrip()), start + len(words.rstrip())
        if start >= end:
            continue
        if parts and not text[parts[-1][1] : start].strip():
            parts[-1] = parts[-1][0], max(end, parts[-1][1])
        else:
            parts.append((start, end))
    return tuple(parts)


def _find_raw(labels: Path, raw: Path | None) -> Path:
    if raw:
        folders = [raw, raw / labels.absolute().parent.name]
    else:
        # Resolved too, so that a folder of links can name a subset of a corpus.
        folders = [*_raw_folders(labels.absolute().parent), *_raw_folders(labels.resolve().parent)]
    for folder in folders:
        for name in (labels.name, labels.stem, f"{labels.stem}.txt"):
            if (folder / name).is_file() and not (folder / name).samefile(labels):
                return folder / name
    cause = f"is not in {raw}" if raw else "was not found: give its folder with --raw"
    raise InputError(f"its raw text {cause}")


def _raw_folders(folder: Path) -> Iterator[Path]:
    """raw/00 for gold/00, Raw16/tokens for Ann16/tokens, and so on; last, the folder itself."""
    for above in (folder, *folder.parents):
        if match := _LABEL_FOLDER.fullmatch(above.name):
            for name in ("raw", "Raw"):
                yield above.with_name(name + match[1]) / folder.relative_to(above)
    yield folder


def _raw_text(path: Path, warn: Warn) -> str:
    """As offsets count it: with its BOM, and with CRLF as one character."""

    def read(source: Source) -> Iterator[str]:
        mark = "\ufeff" if source.starts_with(codecs.BOM_UTF8) else ""
        yield mark + source.text().replace("\r\n", "\n")

    [text] = read_file(str(path), read, warn=warn)
    if isinstance(text, InputError):
        raise text
    return text
