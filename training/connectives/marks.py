"""Labelled connectives in units, each reduced to its head."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from mdp_cli.connectives.patterns import GAP, Parts, lower_words
from mdp_cli.document import Document
from mdp_cli.units import find_units
from mdp_training.labels import Labelled

_ADVERB = (
    r"\w{3,}ly|only|even|just|ever|right|long|soon|almost|perhaps|maybe|not|at least"
    "|in (?:large )?part|正 是|正|尤 其 是|特 别 是|主 要 是|一 直"
)
_TIME = r"(?:\S+ )*(?:second|minute|moment|hour|day|night|week|month|year|decade)s?"
# "not" and "only" modify "because", but belong to "not only … but" and to "not only".
_MODIFIED = re.compile(
    rf"(?!not (?:only|just|simply|merely)(?:$|{GAP}))"
    rf"(?:(?:{_ADVERB}) |{_TIME} (?=(?:before|after|later|earlier)\b))+(?=[^…])"
)


@dataclass(frozen=True)
class Mark:
    parts: Parts
    """With any modifiers."""
    sense: str | None


@dataclass(frozen=True, kw_only=True)
class Marked(Labelled):
    marks: Mapping[Parts, Mark]
    """By the parts of the head."""


def mark_units(document: Document) -> Marked:
    units = find_units(document.text, document.lang, document.sentences, document.tokens)
    words = lower_words(units)
    marks = {}
    for connective in document.connectives or ():
        parts = tuple(units.from_original(*span) for span in connective.spans)
        if all(first < stop for first, stop in parts):
            marks[_head(words, parts)] = Mark(parts, connective.sense)
    return Marked(units, [], marks=marks)


def _head(words: Sequence[str], parts: Parts) -> Parts:
    """Without the adverbs or the length of time that open it: "when" for "only when"."""
    (first, stop), *rest = parts
    modifiers = _MODIFIED.match(" ".join(words[first:stop]) + (GAP if rest else ""))
    return ((first + len(modifiers[0].split()), stop), *rest) if modifiers else parts
