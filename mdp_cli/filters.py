"""Choosing events by source, strength and confidence."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from mdp_cli.document import AUTHOR, NULL, STRENGTHS, Conceiver, Document, Event
from mdp_cli.errors import InputError
from mdp_cli.language import UNSPACED
from mdp_cli.normalize import normalize

_LETTER = rf"[^\W_{UNSPACED}]"
_NEEDLESS_SPACE = re.compile(f"(?<=[{UNSPACED}]) | (?=[{UNSPACED}])")


@dataclass(frozen=True)
class Filter:
    """An event passes if it meets every kind of condition that is set, and any value of each."""

    sources: tuple[str, ...] = ()
    strengths: tuple[str, ...] = ()
    min_confidence: float | None = None
    include_denied: bool = False

    def __post_init__(self) -> None:
        for strength in self.strengths:
            if strength not in STRENGTHS:
                raise InputError(f"unknown strength {strength!r}: use {', '.join(STRENGTHS)}")
        if not all(map(_folded, self.sources)):
            raise InputError("a source to look for is empty")

    def __bool__(self) -> bool:
        return bool(self.sources or self.strengths or self.min_confidence is not None)

    def apply(self, document: Document) -> Document:
        """The events that pass, with the nodes above them, so that the result is still a tree."""
        if not self:
            return document
        events = filter(self._passes, document.events)
        kept = {node.id for event in events for node in (event, *event.sources)}
        return replace(document, nodes=tuple(node for node in document.nodes if node.id in kept))

    def _passes(self, event: Event) -> bool:
        # Asking for Lee's claims, or for what is said to be so, must not find what Lee never said.
        asks_for_claims = self.sources or self.strengths
        if asks_for_claims and event.attribution == "denied" and not self.include_denied:
            return False
        if self.strengths and event.strength not in self.strengths:
            return False
        if event.confidence is not None and event.confidence < (self.min_confidence or 0):
            return False
        return not self.sources or any(_holds(source, event) for source in self.sources)


def _holds(source: str, event: Event) -> bool:
    wanted = _folded(source)
    conceivers = [node for node in event.sources if isinstance(node, Conceiver)]
    if wanted == AUTHOR.lower():
        return event.root == AUTHOR and not conceivers
    if wanted in (NULL.lower(), "unnamed") and event.root == NULL:
        return True
    # Whole words in spaced scripts, so that Lee is not found in Leeds.
    opening, closing = (re.match(_LETTER, edge) for edge in (wanted[0], wanted[-1]))
    pattern = (
        f"(?<!{_LETTER})" * bool(opening) + re.escape(wanted) + f"(?!{_LETTER})" * bool(closing)
    )
    names = [name for node in conceivers for name in (node.text, node.speaker) if name]
    return any(re.search(pattern, _folded(name)) for name in names)


@lru_cache(maxsize=1024)
def _folded(name: str) -> str:
    return _NEEDLESS_SPACE.sub("", " ".join(normalize(name).text.casefold().split()))
