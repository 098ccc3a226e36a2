"""The model's view of a text: sentences of units. A unit is a word, a mark or a Han character."""

import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from mdp_cli.arrays import Flags, Ints
from mdp_cli.document import Language, Span, touched
from mdp_cli.errors import InputError
from mdp_cli.language import EMOJI, UNSPACED
from mdp_cli.normalize import Normalized, normalize
from mdp_cli.sentences import split_sentences
from mdp_cli.wraps import unwrap

_LETTERS = rf"[^\W_{UNSPACED}]+"
_CLITIC = r"(?i:s|re|ve|ll|d|m)\b"
_UNIT = re.compile(
    r"(?:[A-Za-z]\.){2,}"
    rf"|{_LETTERS}(?:(?:-|(?<=\d)[.,:](?=\d)|'(?!{_CLITIC})){_LETTERS})*"
    rf"|'{_CLITIC}|\.{{2,}}|[{EMOJI}]+|\S"
)
_EMOJI = re.compile(f"[{EMOJI}]")
_UNSPACED = re.compile(f"[{UNSPACED}“”]")
# Tokenized text puts a space before these; the encoder learned them without one.
_LEANS_LEFT = re.compile(rf"[,.;:?!)%]|n't|'{_CLITIC}")
_LONGEST_UNIT = 48


@dataclass(frozen=True)
class Units:
    """A document's U units, in order."""

    spelling: str
    """The sentences as the model reads them: one style of quotes and spaces, no line breaks."""
    spelled: Ints
    """[U, 2] each unit's span in `spelling`."""
    offsets: Ints
    """[U, 2] each unit's span in the original text."""
    sentence_ids: Ints
    """[U] each unit's index in `sentences`."""
    quoted: Flags
    """[U] whether the unit is inside double quotation marks."""
    sentences: tuple[Span, ...]
    """Spans in the original text."""

    def __len__(self) -> int:
        return len(self.offsets)

    def words(self, first: int, stop: int) -> list[str]:
        return [self.spelling[start:end] for start, end in self.spelled[first:stop].tolist()]

    def starts_sentence(self, unit: int) -> bool:
        return unit == 0 or bool(self.sentence_ids[unit] != self.sentence_ids[unit - 1])

    def sentence_ranges(self, first: int, stop: int) -> list[Span]:
        """The units `first:stop`, divided where a sentence starts."""
        starts = np.flatnonzero(np.diff(self.sentence_ids[first:stop])) + first + 1
        return list(pairwise([first, *starts.tolist(), stop])) if first < stop else []

    def to_original(self, first: int, stop: int) -> Span:
        return int(self.offsets[first, 0]), int(self.offsets[stop - 1, 1])

    def from_original(self, start: int, end: int) -> Span:
        """The range of units that a span of the original text touches; it may be empty."""
        return bisect_right(self.offsets[:, 1], start), bisect_left(self.offsets[:, 0], end)

    def from_spelled(self, start: int, end: int) -> Span:
        """Likewise for a span of `spelling`."""
        return bisect_right(self.spelled[:, 1], start), bisect_left(self.spelled[:, 0], end)


def find_units(
    text: str,
    lang: Language,
    sentences: Sequence[Span] | None = None,
    tokens: Sequence[Span] | None = None,
    keep_emoji: bool = False,
    events: Sequence[Span] = (),
) -> Units:
    """Normalize and segment a text, keeping given sentences. No unit crosses a given token.

    The model has no pieces for emoji, and would take them for parts of names, so only those in
    given events are kept. No sentence ends inside such an event.
    """
    clean = unwrap(normalize(text), text)
    if sentences is None:
        sentences = _own_sentences(clean, lang, [*(tokens or ()), *events])
    for event in events:
        _sentence_of(sentences, event, "event")
    speller = _Speller(clean.text, lang)
    offsets, sentence_ids = array("q"), array("q")
    for index, (sentence, parts) in enumerate(tokens_by_sentence(sentences, tokens)):
        bounds = clean.from_original(*sentence)
        for part in parts:
            for start, end in _unit_spans(clean, *clean.from_original(*part)):
                original = clean.to_original(start, end)
                hidden = not keep_emoji and _EMOJI.match(clean.text, start)
                if hidden and not touched(events, *original):
                    continue
                speller.add(start, end, bounds)
                offsets.extend(original)
                sentence_ids.append(index)
    return Units(
        spelling="".join(speller.parts),
        spelled=np.asarray(speller.spans, np.int64).reshape(-1, 2),
        offsets=np.asarray(offsets, np.int64).reshape(-1, 2),
        sentence_ids=np.asarray(sentence_ids, np.int64),
        quoted=np.asarray(speller.quoted, np.bool_),
        sentences=tuple(sentences),
    )


def _own_sentences(clean: Normalized, lang: Language, given: Sequence[Span]) -> list[Span]:
    spans = [clean.to_original(*span) for span in split_sentences(clean.text, lang)]
    # Overlaps are merged, so that no given span, or character that normalizes to several, is cut.
    merged: list[Span] = []
    for start, end in sorted([*spans, *given]):
        if merged and start < merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


def tokens_by_sentence(
    sentences: Sequence[Span], tokens: Sequence[Span] | None
) -> list[tuple[Span, list[Span]]]:
    if tokens is None:
        return [(sentence, [sentence]) for sentence in sentences]
    grouped: list[tuple[Span, list[Span]]] = [(sentence, []) for sentence in sentences]
    for token in tokens:
        grouped[_sentence_of(sentences, token, "token")][1].append(token)
    return grouped


def _sentence_of(sentences: Sequence[Span], span: Span, kind: str) -> int:
    start, end = span
    index = bisect_right(sentences, start, key=lambda sentence: sentence[0]) - 1
    if index < 0 or end > sentences[index][1]:
        raise InputError(f"{kind} span [{start}, {end}] is not inside one sentence")
    return index


def _unit_spans(clean: Normalized, start: int, end: int) -> Iterator[Span]:
    pending = None
    for match in _UNIT.finditer(clean.text, start, end):
        for first in range(match.start(), match.end(), _LONGEST_UNIT):
            stop = min(first + _LONGEST_UNIT, match.end())
            # "½" normalizes to three characters, but offsets can't point inside it.
            if pending and clean.starts[first] < clean.ends[pending[1] - 1]:
                first = pending[0]
            elif pending:
                yield pending
            pending = first, stop
    if pending:
        yield pending


class _Speller:
    """Writes units out in one style, so that spacing and the kind of quotes change nothing."""

    def __init__(self, text: str, lang: Language) -> None:
        self.parts: list[str] = []
        self.spans = array("q")
        self.quoted = array("b")
        self._text = text
        self._lang = lang
        self._in_quote = False
        self._last_end = 0

    def add(self, start: int, end: int, sentence: Span) -> None:
        unit = self._text[start:end]
        spaced = start == sentence[0] or start > self._last_end
        self._last_end = end
        if unit in ('"', "“", "”"):
            self._in_quote = self._opens(start, spaced, sentence)
            unit = '"' if self._lang == "en" else "“" if self._in_quote else "”"
        length = self.spans[-1] if self.spans else 0
        if spaced and self.parts and self._keeps_space(self.parts[-1], unit):
            self.parts.append(" ")
            length += 1
        self.parts.append(unit)
        self.spans.extend((length, length + len(unit)))
        self.quoted.append(self._in_quote)

    def _opens(self, position: int, space_before: bool, sentence: Span) -> bool:
        if self._text[position] != '"':
            return self._text[position] == "“"
        space_after = position + 1 == sentence[1] or self._text[position + 1].isspace()
        return space_before if space_before != space_after else not self._in_quote

    def _keeps_space(self, before: str, after: str) -> bool:
        if _LEANS_LEFT.fullmatch(after):
            return False
        return self._lang == "en" or not (_UNSPACED.match(before[-1]) or _UNSPACED.match(after))
