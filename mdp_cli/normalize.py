"""Cleaning of characters for the model, with a map back to the user's text."""

import re
import unicodedata
from array import array
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from mdp_cli.document import Span

_FOLDED = str.maketrans("「」『』‘’‐", "“”''''-")
_LINE_BREAKS = {"\r\n", "\n", "\r", "\v", "\x85", "\u2028"}
_PARAGRAPH_BREAKS = {"\f", "\u2029"}
_TERMINAL_CODE = re.compile(r"\x1b\[[0-9;]{0,24}[A-Za-z]")
# Most text is clean already, and is copied in runs. A run's last character may carry a mark.
_CLEAN = " -~\u4e00-\u9fff"
_RUN = re.compile(f"(?P<clean>[{_CLEAN}]+(?=[{_CLEAN}]))|.[^{_CLEAN}]*", re.DOTALL)
_LONGEST_CLUSTER = 32  # Normalizing takes time quadratic in the number of marks.


@dataclass(frozen=True)
class Normalized:
    """Clean text, whose character `i` came from `starts[i]:ends[i]` of the original.

    The text is NFKC, has no invisible characters, and its only white space is " " and "\\n".
    """

    text: str
    starts: "array[int]"
    ends: "array[int]"

    def to_original(self, start: int, end: int) -> Span:
        return self.starts[start], self.ends[end - 1]

    def from_original(self, start: int, end: int) -> Span:
        return bisect_left(self.starts, start), bisect_left(self.starts, end)


def normalize(text: str) -> Normalized:
    parts = []
    starts, ends = array("i"), array("i")
    # Text copied from a terminal keeps its colour codes. Blanking them keeps the offsets.
    text = _TERMINAL_CODE.sub(lambda code: "\0" * len(code[0]), text)
    for run in _RUN.finditer(text):
        if run["clean"]:
            parts.append(run[0])
            starts.extend(range(*run.span()))
            ends.extend(range(run.start() + 1, run.end() + 1))
            continue
        for start, end in _clusters(text, *run.span()):
            clean = _clean(text[start:end])
            parts.append(clean)
            for _ in clean:
                starts.append(start)
                ends.append(end)
    return Normalized("".join(parts), starts, ends)


def _clusters(text: str, start: int, stop: int) -> Iterator[Span]:
    """Characters that are cleaned as one: a base with its marks, or CRLF."""
    for index in range(start + 1, stop):
        character = text[index]
        if character == "\n":
            joined = text[index - 1] == "\r"
        else:
            is_blank = text[start].isspace() or text[start] == "\0"
            is_mark = character >= "\u0300" and unicodedata.category(character)[0] == "M"
            joined = is_mark and not is_blank and index - start < _LONGEST_CLUSTER
        if not joined:
            yield start, index
            start = index
    yield start, stop


@lru_cache(maxsize=16384)
def _clean(cluster: str) -> str:
    if cluster in _LINE_BREAKS:
        return "\n"
    if cluster in _PARAGRAPH_BREAKS:
        return "\n\n"
    if cluster.isspace():
        return " "
    # A lone surrogate, which JSON can carry, would crash the tokenizer.
    visible = "".join(
        "\ufffd" if unicodedata.category(character) == "Cs" else character
        for character in cluster
        if not _is_invisible(character)
    )
    return unicodedata.normalize("NFKC", visible).translate(_FOLDED)


def _is_invisible(character: str) -> bool:
    if unicodedata.category(character) in ("Cc", "Cf"):
        return True
    return unicodedata.name(character, "").startswith("VARIATION SELECTOR")
