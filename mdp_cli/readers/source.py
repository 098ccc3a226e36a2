"""One open input: its bytes, its whole text or its lines, within a size limit."""

import gzip
import io
import os
import re
import stat
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from mdp_cli.errors import InputError, Warn
from mdp_cli.readers.encodings import UNDECODABLE, Decoder, binary
from mdp_cli.readers.limits import TEXT_LIMIT, byte_size, too_large

_GZIP = b"\x1f\x8b"
# About a second of parsing, so that the place in a file tells how far the work is.
_CHUNK = 8192
_STRAY_NULS = 0.005
_LINE_END = re.compile("\r\n?|\n")


class Line(NamedTuple):
    place: str
    """The file and the line's number, as "name:7"."""
    text: str
    fault: str | None = None
    """Why the line can't be read. Its text is then incomplete."""

    def checked(self) -> str:
        if self.fault:
            raise InputError(self.fault)
        return self.text


class Source:
    def __init__(
        self, name: str, stream: io.BufferedReader, encoding: str | None, warn: Warn
    ) -> None:
        self.name = name
        self._file = stream
        self._bytes: io.BufferedReader | gzip.GzipFile = stream
        if self.starts_with(_GZIP):
            self._bytes = gzip.GzipFile(fileobj=stream)
        self._encoding_given = encoding is not None
        self._warn: Warn = lambda message: warn(f"{name}: {message}")
        self._decoder = Decoder(encoding, self._warn)

    def starts_with(self, signature: bytes) -> bool:
        return self._bytes.peek(len(signature)).startswith(signature)

    def position(self) -> int:
        """How many of the file's bytes are read; 0 for a pipe."""
        return self._file.tell() if self._file.seekable() else 0

    def data(self, limit: int) -> bytes:
        status = os.fstat(self._file.fileno())
        if stat.S_ISREG(status.st_mode) and status.st_size > limit:
            raise too_large(limit)
        data = io.BytesIO()
        for chunk in self._chunks():
            if data.write(chunk) and data.tell() > limit:
                raise too_large(limit)
        return data.getvalue()

    def text(self) -> str:
        text = "".join(self._decoder.decode([self.data(TEXT_LIMIT)]))
        if text.count("\0") > _STRAY_NULS * len(text):
            raise binary()
        if UNDECODABLE in text:
            number = len(_LINE_END.findall(text, 0, text.index(UNDECODABLE))) + 1
            fault = f"{self._decoder.fault()} (line {number})"
            if self._encoding_given:
                raise InputError(fault)
            self._warn(f"{fault}: they are read as \ufffd")
        return text.replace(UNDECODABLE, "\ufffd")

    def lines(self, limit: int = TEXT_LIMIT, ends: re.Pattern[str] = _LINE_END) -> Iterator[Line]:
        """Each line as soon as it is whole. One that is too long is reported at once, unread."""
        texts = _split(self._decoder.decode(self._chunks()), ends, limit)
        for number, text in enumerate(texts, 1):
            place = f"{self.name}:{number}"
            if text is None:
                yield Line(place, "", str(too_large(limit)))
            elif "\0" in text:
                yield Line(place, text, str(binary()))
            else:
                yield Line(place, text, self._decoder.fault() if UNDECODABLE in text else None)

    def _chunks(self) -> Iterator[bytes]:
        # read1 returns what a pipe has now, without waiting for more.
        return iter(partial(self._bytes.read1, _CHUNK), b"")


def _split(texts: Iterable[str], ends: re.Pattern[str], limit: int) -> Iterator[str | None]:
    """The lines of a text that comes in parts, with None for each that passes `limit`."""
    held: list[str] = []
    size = 0
    after_return = False
    for text in texts:
        parts = ends.split(text.removeprefix("\n") if after_return else text)
        after_return = text.endswith("\r")
        for index, part in enumerate(parts):
            if index:
                if size <= limit:
                    yield "".join(held)
                held, size = [], 0
            if size <= limit:
                held.append(part)
                size += byte_size(part)
                if size > limit:
                    held = []
                    yield None
    if 0 < size <= limit:
        yield "".join(held)
