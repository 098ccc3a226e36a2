"""Candidates: the places where a pattern's words occur, in one sentence.

A pattern is lower-case units between spaces, with " … " between its parts: "as soon as",
"not only … but", "因 为". No unit is "…", which is normalized to three dots.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from mdp_cli.document import Span
from mdp_cli.units import Units

Parts = tuple[Span, ...]
"""Ranges of units, in order."""

GAP = " … "
# It keeps the search linear in text with no full stops.
_WIDEST_GAP = 80


class Candidate(NamedTuple):
    parts: Parts
    pattern: str


def lower_words(units: Units) -> list[str]:
    return [word.lower() for word in units.words(0, len(units))]


def pattern_at(words: Sequence[str], parts: Parts) -> str:
    return GAP.join(" ".join(words[first:stop]) for first, stop in parts)


def covered(parts: Parts) -> list[int]:
    return [unit for part in parts for unit in range(*part)]


def find_candidates(units: Units, patterns: Iterable[str]) -> list[Candidate]:
    """In text order. They may overlap. A later part is the nearest that fits."""
    words = lower_words(units)
    by_opening: dict[str, list[tuple[str, list[list[str]]]]] = {}
    for pattern in patterns:
        parts = [part.split(" ") for part in pattern.split(GAP)]
        by_opening.setdefault(parts[0][0], []).append((pattern, parts))
    return sorted(
        Candidate(places, pattern)
        for first, stop in units.sentence_ranges(0, len(units))
        for unit in range(first, stop)
        for pattern, parts in by_opening.get(words[unit], ())
        if (places := _match(words, parts, unit, stop))
    )


def _match(words: list[str], parts: list[list[str]], first: int, stop: int) -> Parts | None:
    places = []
    starts = range(first, first + 1)
    for part in parts:
        fits = (
            at for at in starts if at + len(part) <= stop and words[at : at + len(part)] == part
        )
        start = next(fits, None)
        if start is None:
            return None
        end = start + len(part)
        places.append((start, end))
        starts = range(end + 1, end + 1 + _WIDEST_GAP)
    return tuple(places)


def apart(
    units: Units, ranked: Iterable[Parts], modified: Iterable[str]
) -> Iterator[tuple[int, Parts]]:
    """Of heads ranked from the best, those that overlap no better one, each with its rank.

    A head takes in the words before it where they make one of the `modified` forms.
    """
    openings: dict[Parts, list[int]] = {}
    for ((first, stop), *rest), _ in find_candidates(units, modified):
        for head in range(first + 1, stop):
            openings.setdefault(((head, stop), *rest), []).append(first)
    taken: set[int] = set()
    for rank, parts in enumerate(ranked):
        (head, stop), *rest = parts
        forms = (((first, stop), *rest) for first in [*openings.get(parts, ()), head])
        if free := next((form for form in forms if taken.isdisjoint(covered(form))), None):
            taken.update(covered(free))
            yield rank, free
