"""From bytes to text: choosing an encoding, and telling text from binary data."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from mdp_cli.errors import InputError, Warn, first_line

UNDECODABLE = "\udcff"
"""Stands for bytes that the encoding lacks. No decoder gives a lone surrogate otherwise."""

_MARKING = "mdp.mark"
codecs.register_error(_MARKING, lambda error: (UNDECODABLE, getattr(error, "end", 0)))

_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
# Among these alone, detection is right even on a few words.
_LEGACY = ["gb18030", "big5hkscs", "cp1252"]
_SAMPLE = 64 * 1024
_CLEAR_LEAD = 2
_SURE_OF_OTHER = 0.3
# Bell, backspace, escape and Ctrl-Z are left out: logs and old files hold them.
_BINARY = re.compile("[\x00-\x06\x0e-\x19\x1c-\x1f]")
_BINARY_SHARE = 0.02
_NOT_ASCII = re.compile(rb"[\x80-\xff]")
# Enough to judge by, without waiting for more than a line from a slow pipe.
_OPENING = re.compile(rb"....|[\r\n]")
_LINE_NOT_ASCII = re.compile(rb"[\x80-\xff][^\x80-\xff\r\n]*[\r\n]")


class Decoder:
    """Decodes one input. Unless `encoding` is given, the first bytes that aren't ASCII decide."""

    def __init__(self, encoding: str | None, warn: Warn) -> None:
        self.encoding = encoding or "ascii"
        self._given = encoding is not None
        self._warn = warn

    def decode(self, chunks: Iterable[bytes]) -> Iterator[str]:
        """The text without its BOM, as it arrives. Binary data raises `InputError`."""
        texts = filter(None, self._texts(iter(chunks)))
        opening = next(texts, "").removeprefix("\ufeff")
        if _is_binary(opening[:_SAMPLE]):
            raise binary()
        yield opening
        yield from texts

    def fault(self) -> str:
        return f"it has bytes that are not {self.encoding}"

    def _texts(self, chunks: Iterator[bytes]) -> Iterator[str]:
        chunk = _extended(b"", chunks, until=_OPENING)
        marked = next((name for bom, name in _BOMS.items() if chunk.startswith(bom)), None)
        if self._given:
            if self.encoding in ("utf-16", "utf-32"):
                self.encoding = marked or f"{self.encoding}-le"
        elif wide := marked or _unmarked_utf16(chunk):
            self.encoding = wide
        else:
            while chunk and chunk.isascii():
                yield chunk.decode()
                chunk = next(chunks, b"")
            chunk = _extended(chunk, chunks, until=_LINE_NOT_ASCII)
            self.encoding = self._detect(chunk)
        try:
            yield from codecs.iterdecode(chain([chunk], chunks), self.encoding, _MARKING)
        except UnicodeError as error:
            raise InputError(f"it is not {self.encoding}: {first_line(error)}") from error

    def _detect(self, data: bytes) -> str:
        if _is_utf8(data):
            return "utf-8"
        sample = _telling_part(data)
        if _is_binary(sample.decode("latin-1")):
            return "cp1252"  # Any would do: it is about to be refused.
        encoding, doubt = _legacy_encoding(sample)
        if doubt:
            self._warn(f"read as {encoding}, but it may be {doubt}: --encoding settles it")
        return encoding


def binary() -> InputError:
    return InputError("it is binary, not text")


def _extended(chunk: bytes, chunks: Iterator[bytes], until: re.Pattern[bytes]) -> bytes:
    while len(chunk) < _SAMPLE and not until.search(chunk) and (more := next(chunks, b"")):
        chunk += more
    return chunk


def _is_binary(text: str) -> bool:
    """Control characters throughout, not on one bad line among good ones."""
    lines = text.rstrip("\n").split("\n")
    counts = [len(_BINARY.findall(line)) for line in lines]
    return sum(counts) > _BINARY_SHARE * len(text) and 2 * counts.count(0) < len(lines)


def _is_utf8(data: bytes) -> bool:
    """True also for a few damaged bytes, which must not turn all the rest into nonsense."""
    text = codecs.getincrementaldecoder("utf-8")(_MARKING).decode(data)
    bad = text.count(UNDECODABLE)
    good = len(text) - len(text.encode("ascii", "ignore")) - bad
    # In GBK, some one in five characters is valid UTF-8 by chance.
    return good >= 3 * bad and (good > 0 or data.isascii())


def _telling_part(data: bytes) -> bytes:
    """The lines that aren't ASCII, which may come late in a web page or a log."""
    lines = b"\n".join(line for line in data.split(b"\n") if not line.isascii())
    first = _NOT_ASCII.search(lines)
    start = max(0, first.start() - 200) if first else 0
    return lines[start : start + _SAMPLE]


def _unmarked_utf16(data: bytes) -> str | None:
    if b"\0" not in data or b"\0\0\0" in data:
        return None
    import chardet

    found = chardet.detect(data[:_SAMPLE], compat_names=False)["encoding"] or ""
    return found if found.startswith("utf-16") else None


def _legacy_encoding(sample: bytes) -> tuple[str, str | None]:
    """The likeliest encoding, and another if it is nearly as likely."""
    import chardet

    best, *rivals = chardet.detect_all(
        sample, ignore_threshold=True, include_encodings=_LEGACY, compat_names=False
    )
    other = chardet.detect(sample, compat_names=False)
    if other["confidence"] > max(_SURE_OF_OTHER, _CLEAR_LEAD * best["confidence"]):
        best, rivals = other, []
    close = [rival for rival in rivals if _CLEAR_LEAD * rival["confidence"] > best["confidence"]]
    name = _usual_name(best["encoding"], sample)
    return name, _usual_name(close[0]["encoding"], sample) if close else None


def _usual_name(encoding: str | None, sample: bytes) -> str:
    # Windows wrote most Big5 files, and maps a few marks its own way.
    if encoding == "big5hkscs" and UNDECODABLE not in sample.decode("cp950", _MARKING)[:-1]:
        return "cp950"
    return encoding or "cp1252"
