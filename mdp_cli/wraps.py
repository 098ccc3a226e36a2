"""Undoing hard wraps: telling the line breaks that a margin forced from those a writer chose."""

import re
from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from mdp_cli.language import OPENER, UNSPACED
from mdp_cli.normalize import Normalized

_LINE = re.compile(r"^ *(.*[^ \n])? *$", re.MULTILINE)
_UNSPACED = re.compile(f"[{UNSPACED}]")
_WIDE = re.compile(f"[{UNSPACED}\uff01-\uff60“”]")
_FIRST_WORD = re.compile(r"""["“'(\[]*([A-Za-z]*)""")
_STOPPED = re.compile(r"""[.?!。][”"')\]》]*\Z""")
_UNFINISHED = re.compile(r"(?:[,、(《]|[,:]“| (?:an?|the|of|and|or|to|for|with|from|at|by|that))\Z")
_DEPENDENT, _CLOSING = tuple(",.;:?!、。"), tuple("”)》")
_BULLET = re.compile(r"(?:[-*•·]|\d{1,2}[.)]) ")
_CAPITALIZED = re.compile("[A-Z][a-z]")

_NARROWEST, _WIDEST = 16, 160
# Proportional type, and tools that even out their lines, stop short of the margin.
_NEARLY_FULL = 0.85
# A stop may hang past the margin, or take a character with it to the next line.
_FULL_CHINESE = 0.95
_MOSTLY = 0.75


@dataclass(frozen=True, slots=True)
class _Line:
    start: int
    end: int
    text: str
    """Without the spaces around it."""
    columns: int
    characters: int


class _Margin(NamedTuple):
    """Some tools count a Han character as two columns, and some as one."""

    columns: int
    characters: int


_Break = tuple[_Line, _Line]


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


def _forced_breaks(paragraphs: list[list[_Line]]) -> Iterator[_Break]:
    # A line of one long word, such as an address, overruns any margin.
    lines = [
        line
        for paragraph in paragraphs
        for line in paragraph
        if " " in line.text or _UNSPACED.search(line.text)
    ]
    margin = _margin(lines)
    breaks = [pair for paragraph in paragraphs for pair in pairwise(paragraph)]
    running = {pair for pair in breaks if _runs_on(*pair)}
    unstopped = [_fullness(*pair, margin) for pair in breaks if not _is_stopped(pair[0])]
    overflowing = sum(share > 1 for share in unstopped)
    regular = overflowing >= max(3, _MOSTLY * len(unstopped))
    wrapped = regular or bool(running)
    # With no blank lines to set a headline off, stopping short of a regular margin must show it.
    strict = regular and sum(len(paragraph) > 1 for paragraph in paragraphs) == 1
    # With no other sign of wrapping, only the longest line of all can have met a margin.
    least = 0 if wrapped else max((line.columns for line in lines), default=0) * _NEARLY_FULL
    for paragraph in paragraphs:
        # A quoted or indented passage has a margin of its own.
        own = [pair[0] for pair in pairwise(paragraph) if pair in running]
        own_margin = _margin(own) if len(own) > 2 else margin
        for line, following in pairwise(paragraph):
            share = _fullness(line, following, own_margin) if line.columns >= least else 0
            if OPENER.fullmatch(_first_word(following)) or _BULLET.match(following.text):
                full = wrapped and share > 1
            else:
                exact = _FULL_CHINESE if _UNSPACED.search(line.text) else 1
                full = share > (exact if strict else _NEARLY_FULL)
            if full or (line, following) in running:
                yield line, following


def _margin(lines: list[_Line]) -> _Margin:
    """The widest line, but for a few that stand far out."""
    if not lines:
        return _Margin(0, 0)
    widths = sorted(line.columns for line in lines)
    limit = 1.25 * widths[len(widths) * 7 // 8]
    usual = [line for line in lines if line.columns <= limit]
    return _Margin(max(line.columns for line in usual), max(line.characters for line in usual))


def _is_stopped(line: _Line) -> bool:
    return bool(_STOPPED.search(line.text[-8:]))


def _runs_on(line: _Line, following: _Line) -> bool:
    """Whether the words alone show that a sentence goes on."""
    if _UNFINISHED.search(line.text[-8:]) or following.text.startswith(_CLOSING):
        return True
    goes_on = _first_word(following).islower() or following.text.startswith(_DEPENDENT)
    return goes_on and not _is_stopped(line)


def _fullness(line: _Line, following: _Line, margin: _Margin) -> float:
    """The share of the margin that a line would take with the next word: over 1 if too much."""
    if not _NARROWEST <= margin.columns <= _WIDEST:
        return 0
    if line.text[-1].isascii() or following.text[0].isascii():
        # Most tools break at spaces where there are any, even in Chinese.
        needed = len(following.text.partition(" ")[0])
    else:
        needed = 1
    spaced = not _UNSPACED.match(following.text)
    return max(
        (line.columns + needed + 1) / margin.columns,
        (line.characters + needed + spaced) / margin.characters,
    )


def _first_word(line: _Line) -> str:
    match = _FIRST_WORD.match(line.text)
    return match[1] if match else ""


def _cuts_word(before: str, gap: str, after: str) -> bool:
    if "\xad" in gap or (before[-2:-1].isalnum() and before[-1] == "-"):
        return True
    # Chinese is wrapped at any character, so a space that was there is still there.
    in_chinese = _UNSPACED.search(before) or _UNSPACED.search(after)
    between_words = before[-1].isascii() and before[-1].isalpha() and _CAPITALIZED.match(after)
    after_period = before[-1] == "." and not after[0].isascii()
    return bool(in_chinese) and " " not in gap and not (between_words or after_period)
