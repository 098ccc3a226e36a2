"""Undoing hard wraps: telling the line breaks that a margin forced from those a writer chose."""

import re
from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import median

from mdp_cli.language import OPENER, UNSPACED
from mdp_cli.normalize import Normalized

_LINE = re.compile(r"^ *(.*[^ \n])? *$", re.MULTILINE)
_UNSPACED = re.compile(f"[{UNSPACED}]")
_WIDE = re.compile(f"[{UNSPACED}\uff01-\uff60“”]")
_FIRST_WORD = re.compile(r"""["“'(\[]*([A-Za-z]*)""")
_FIRST_RUN = re.compile(f"[^ {UNSPACED}]+|.")
_STOPPED = re.compile(r"""[.?!。][”"')\]》]*\Z""")
_UNFINISHED = re.compile(r"(?:[,、“(《]|\b(?:an?|the|of|and|or|to|for|with|from|that))\Z")
_DEPENDENT = tuple(",.;:?!、。”)》")
_BULLET = re.compile(r"(?:[-*•·]|\d{1,2}[.)]) ")
_CAPITALIZED = re.compile("[A-Z][a-z]")

_NARROWEST, _WIDEST = 20, 160
# Proportional type, and tools that even out their lines, stop short of the margin.
_NEARLY_FULL = 0.85


@dataclass(frozen=True, slots=True)
class _Line:
    start: int
    end: int
    text: str
    """Without the spaces around it."""
    columns: int
    characters: int
    """Some tools count a Han character as two columns, and some as one."""


def unwrap(clean: Normalized, original: str) -> Normalized:
    """The text with each forced line break as a space, or as nothing where it cut a word."""
    parts, starts, ends = [], array("i"), array("i")
    position = 0
    for line, following in _forced_breaks(list(_paragraphs(clean, original))):
        gap = original[clean.ends[line.end - 1] : clean.starts[following.start]]
        space = "" if _cuts_word(line.text, gap, following.text) else " "
        parts.append(clean.text[position : line.end] + space)
        starts += clean.starts[position : line.end + len(space)]
        ends += clean.ends[position : line.end + len(space)]
        position = following.start
    if not parts:
        return clean
    text = "".join(parts) + clean.text[position:]
    return Normalized(text, starts + clean.starts[position:], ends + clean.ends[position:])


def _paragraphs(clean: Normalized, original: str) -> Iterator[list[_Line]]:
    for filled, matches in groupby(_LINE.finditer(clean.text), key=lambda match: bool(match[1])):
        if filled:
            yield [_line(match, clean, original) for match in matches]


def _line(match: re.Match[str], clean: Normalized, original: str) -> _Line:
    # As typed, indent included: normalizing narrows Chinese punctuation.
    first, last = clean.to_original(match.start(), match.end(1))
    wide = len(_WIDE.findall(original, first, min(last, first + _WIDEST)))
    return _Line(*match.span(1), match[1], last - first + wide, last - first)


def _forced_breaks(paragraphs: list[list[_Line]]) -> Iterator[tuple[_Line, _Line]]:
    # A line of one long word, such as an address, overruns any margin.
    lines = [
        line
        for paragraph in paragraphs
        for line in paragraph
        if " " in line.text or _UNSPACED.search(line.text)
    ]
    whole_margin = _margin(lines)
    wrapped = any(_runs_on(*pair) for lines in paragraphs for pair in pairwise(lines))
    for paragraph in paragraphs:
        pairs = list(pairwise(paragraph))
        # A quoted or indented passage has a margin of its own.
        running = [line for line, following in pairs if _runs_on(line, following)]
        margin = _margin(running) if len(running) > 1 else whole_margin
        for line, following in pairs:
            if _runs_on(line, following) or _is_full(line, following, margin, wrapped):
                yield line, following


def _margin(lines: list[_Line]) -> tuple[int, int]:
    """The widest line in columns and in characters, but for a few that stand far out."""
    if not lines:
        return 0, 0
    widths = sorted(line.columns for line in lines)
    usual = [line for line in lines if line.columns <= 1.25 * median(widths[len(widths) // 2 :])]
    return max(line.columns for line in usual), max(line.characters for line in usual)


def _runs_on(line: _Line, following: _Line) -> bool:
    """Whether the words alone show that a sentence goes on."""
    if _UNFINISHED.search(line.text[-8:]) or following.text.startswith(_DEPENDENT):
        return True
    return _first_word(following).islower() and not _STOPPED.search(line.text[-8:])


def _is_full(line: _Line, following: _Line, margin: tuple[int, int], wrapped: bool) -> bool:
    columns, characters = margin
    if not _NARROWEST <= columns <= _WIDEST or _BULLET.match(following.text):
        return False
    first_run = _FIRST_RUN.match(following.text)
    needed = 1 + (first_run.end() if first_run else 0)
    share = max((line.columns + needed) / columns, (line.characters + needed) / characters)
    if OPENER.fullmatch(_first_word(following)):
        return wrapped and share > 1
    # Han characters are all one width, so those lines come close to the margin.
    return share > (0.93 if _UNSPACED.search(line.text) else _NEARLY_FULL)


def _first_word(line: _Line) -> str:
    match = _FIRST_WORD.match(line.text)
    return match[1] if match else ""


def _cuts_word(before: str, gap: str, after: str) -> bool:
    if "\xad" in gap or (before[-2:-1].isalnum() and before[-1] == "-"):
        return True
    # Chinese is wrapped at any character, so a space that was there is still there.
    in_chinese = _UNSPACED.search(before) or _UNSPACED.search(after)
    between_words = before[-1].isascii() and before[-1].isalpha() and _CAPITALIZED.match(after)
    return bool(in_chinese) and " " not in gap and not between_words
