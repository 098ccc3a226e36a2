"""Choosing events by source, strength and confidence."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from mdp_cli.document import AUTHOR, NULL, STRENGTHS, Conceiver, Document, Event, Node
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
        if not all(map(folded, self.sources)):
            raise InputError("a source to look for is empty")

    def __bool__(self) -> bool:
        return bool(self.sources or self.strengths or self.min_confidence is not None)

    def apply(self, document: Document) -> Document:
        """The events that pass, with the nodes above them and their sentences' connectives."""
        if not self:
            return document
        events = list(filter(self.passes, document.events))
        kept = {node.id for event in events for node in (event, *event.sources)}
        nodes = tuple(node for node in document.nodes if node.id in kept)
        sentences = sorted(set(map(document.sentence_of, events)))
        near = dict.fromkeys(each for span in sentences for each in document.connectives_in(*span))
        return replace(document, nodes=nodes, connectives=document.connectives and tuple(near))

    def passes(self, event: Event) -> bool:
        # Asking for Lee's claims, or for what is said to be so, must not find what Lee never said.
        asks_for_claims = self.sources or self.strengths
        if asks_for_claims and event.attribution == "denied" and not self.include_denied:
            return False
        if self.strengths and event.strength not in self.strengths:
            return False
        if event.confidence is not None and event.confidence < (self.min_confidence or 0):
            return False
        chain = conceivers_above(event)
        return not self.sources or any(is_held_by(name, event.root, chain) for name in self.sources)


def is_held_by(source: str, root: str, conceivers: Sequence[Conceiver]) -> bool:
    """Whether a name, AUTHOR or NULL is in a chain. A conceiver goes by its speaker too."""
    wanted = folded(source)
    if wanted == AUTHOR.lower():
        return root == AUTHOR and not conceivers
    if wanted in (NULL.lower(), "unnamed") and root == NULL:
        return True
    names = [name for node in conceivers for name in (node.text, node.speaker) if name]
    return any(has_words(folded(name), wanted) for name in names)


def has_words(text: str, wanted: str) -> bool:
    """Of folded texts. Whole words in spaced scripts, so that Lee is not found in Leeds."""
    opening, closing = (re.match(_LETTER, edge) for edge in (wanted[0], wanted[-1]))
    pattern = (
        f"(?<!{_LETTER})" * bool(opening) + re.escape(wanted) + f"(?!{_LETTER})" * bool(closing)
    )
    return bool(re.search(pattern, text))


def conceivers_above(node: Node) -> list[Conceiver]:
    return [source for source in node.sources if isinstance(source, Conceiver)]


@lru_cache(maxsize=1024)
def folded(name: str) -> str:
    """A text without what a search ignores: case, spacing and the forms of characters."""
    return _NEEDLESS_SPACE.sub("", " ".join(normalize(name).text.casefold().split()))
