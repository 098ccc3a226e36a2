"""The result of a parse: a text and its modal dependency tree."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, get_args

SCHEMA = 1
AUTHOR = "AUTHOR"
NULL = "NULL"

Language = Literal["en", "zh"]
Strength = Literal["pos", "prt", "neut", "neutneg", "prtneg", "neg"]
Span = tuple[int, int]

LANGUAGES: tuple[Language, ...] = get_args(Language)
STRENGTHS: tuple[Strength, ...] = get_args(Strength)


@dataclass(frozen=True, slots=True)
class Node:
    """A span of the text and its edge to the source that holds it.

    `start` and `end` count code points of the document's text, end exclusive. `source` is the
    parent node, or AUTHOR or NULL. `strength` is that source's certainty; `confidence` is the
    model's own, for this edge, and None in reference labels.
    """

    type: ClassVar[str]

    id: str
    start: int
    end: int
    text: str
    source: "Node | str" = field(repr=False)
    strength: Strength
    confidence: float | None = None

    @property
    def parent(self) -> str:
        """AUTHOR, NULL or the id of the parent node."""
        return self.source if isinstance(self.source, str) else self.source.id

    @property
    def sources(self) -> "tuple[Node, ...]":
        """The nodes above this one, nearest first. Empty right under AUTHOR or NULL."""
        chain = []
        source = self.source
        while isinstance(source, Node):
            chain.append(source)
            source = source.source
        return tuple(chain)

    @property
    def root(self) -> str:
        """AUTHOR or NULL: where the chain of sources ends."""
        return (self, *self.sources)[-1].parent

    def to_dict(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "type": self.type,
            "start": self.start,
            "end": self.end,
            "text": self.text,
            "parent": self.parent,
            "strength": self.strength,
            "confidence": self.confidence,
        }


@dataclass(frozen=True, slots=True)
class Event(Node):
    """Something that happens or holds, named by its head word."""

    type: ClassVar[str] = "event"


@dataclass(frozen=True, slots=True)
class Conceiver(Node):
    """One mention of a source. `speaker` names the source across mentions, where that is known."""

    type: ClassVar[str] = "conceiver"

    speaker: str | None = None

    def to_dict(self) -> dict[str, Any]:
        return {**Node.to_dict(self), "speaker": self.speaker}


@dataclass(frozen=True, slots=True)
class Document:
    """A text with its sentences and its nodes, both in text order."""

    id: str | int
    lang: Language
    text: str
    sentences: tuple[Span, ...]
    nodes: tuple[Node, ...]
    model: str | None = None
    meta: Mapping[str, Any] = field(default_factory=dict, hash=False)
    tokens: tuple[Span, ...] | None = None
    """The tokens that the caller gave, if any."""

    @property
    def events(self) -> tuple[Event, ...]:
        return tuple(node for node in self.nodes if isinstance(node, Event))

    @property
    def conceivers(self) -> tuple[Conceiver, ...]:
        return tuple(node for node in self.nodes if isinstance(node, Conceiver))

    def to_dict(self) -> dict[str, Any]:
        """The document as `--format json` writes it."""
        record: dict[str, Any] = {
            "id": self.id,
            "lang": self.lang,
            "text": self.text,
            "sentences": [list(span) for span in self.sentences],
            "nodes": [node.to_dict() for node in self.nodes],
            "model": self.model,
            "schema": SCHEMA,
        }
        if self.tokens is not None:
            record["tokens"] = [list(span) for span in self.tokens]
        if self.meta:
            record["meta"] = dict(self.meta)
        return record
