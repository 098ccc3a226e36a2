"""The result of a parse: a text and its modal dependency tree."""

import json
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, get_args

SCHEMA = 1
AUTHOR = "AUTHOR"
NULL = "NULL"

Language = Literal["en", "zh"]
Strength = Literal["pos", "prt", "neut", "neutneg", "prtneg", "neg"]
Attribution = Literal["asserted", "hedged", "denied"]
Span = tuple[int, int]
Labels = Mapping[Strength, str]
"""Other names for the strengths."""

LANGUAGES: tuple[Language, ...] = get_args(Language)
STRENGTHS: tuple[Strength, ...] = get_args(Strength)

# JSON allows these bare, but they end a line for some readers or drive a terminal.
_RISKY = re.compile("[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def widened(span: Span, spans: Sequence[Span]) -> Span:
    """A span together with those of the ordered `spans` that it touches."""
    own = touched(spans, *span)
    joined = [span, *spans[own.start : own.stop]]
    return min(start for start, _ in joined), max(end for _, end in joined)


def touched(spans: Sequence[Span], start: int, end: int) -> range:
    """The indexes of the ordered spans that overlap `start:end`."""
    return range(
        bisect_right(spans, start, key=lambda span: span[1]),
        bisect_left(spans, end, key=lambda span: span[0]),
    )


def json_line(record: Mapping[str, Any]) -> str:
    line = json.dumps(record, ensure_ascii=False)
    return _RISKY.sub(lambda match: f"\\u{ord(match.group()):04x}", line)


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

    @property
    def attribution(self) -> Attribution:
        """Whether the sources in this chain hold the view at all: the weakest link decides.

        In "Lee never said that he lied", *lied* is `pos` under Lee, but its attribution is denied.
        """
        links = {node.strength for node in (self, *self.sources) if isinstance(node, Conceiver)}
        if links & {"neg", "prtneg"}:
            return "denied"
        return "hedged" if links - {"pos"} else "asserted"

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
class Connective:
    """Words that tie two statements together. "if … then" has two `spans`, in text order.

    `sense` is a name in PDTB's hierarchy, such as "Contingency.Condition". It is None where a
    corpus or a model gives none, as `confidence` is in reference labels.
    """

    spans: tuple[Span, ...]
    text: str
    sense: str | None = None
    confidence: float | None = None

    @classmethod
    def at(
        cls,
        text: str,
        spans: Iterable[Span],
        sense: str | None = None,
        confidence: float | None = None,
    ) -> "Connective":
        """The connective at these spans of a document's text."""
        spans = tuple(spans)
        return cls(spans, " … ".join(text[start:end] for start, end in spans), sense, confidence)

    @property
    def start(self) -> int:
        return self.spans[0][0]

    @property
    def end(self) -> int:
        return self.spans[-1][1]

    def to_dict(self) -> dict[str, Any]:
        return {
            "spans": [list(span) for span in self.spans],
            "text": self.text,
            "sense": self.sense,
            "confidence": self.confidence,
        }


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
    connectives: tuple[Connective, ...] | None = None
    """In text order; None if they were not looked for."""

    @property
    def events(self) -> tuple[Event, ...]:
        return tuple(node for node in self.nodes if isinstance(node, Event))

    @property
    def conceivers(self) -> tuple[Conceiver, ...]:
        return tuple(node for node in self.nodes if isinstance(node, Conceiver))

    @property
    def has_tree(self) -> bool:
        """As a reference: one with connectives and no nodes says nothing about events."""
        return bool(self.nodes) or not self.connectives

    def connectives_in(self, start: int, end: int) -> tuple[Connective, ...]:
        """Those that begin in a stretch of the text, such as a sentence."""
        every = self.connectives or ()
        first, stop = (bisect_left(every, at, key=lambda each: each.start) for at in (start, end))
        return every[first:stop]

    def sentence_of(self, node: Node | Connective) -> Span:
        """The sentence around a node, widened if a corrected node reaches out of it."""
        return widened((node.start, node.end), self.sentences)

    def filter(
        self,
        source: str | Iterable[str] = (),
        strength: Strength | Iterable[Strength] = (),
        min_confidence: float | None = None,
        include_denied: bool = False,
    ) -> "Document":
        """The matching events and the nodes above them, as `mdp parse`'s filters choose them."""
        from mdp_cli.filters import Filter

        sources = (source,) if isinstance(source, str) else tuple(source)
        strengths = (strength,) if isinstance(strength, str) else tuple(strength)
        return Filter(sources, strengths, min_confidence, include_denied).apply(self)

    @classmethod
    def from_json(cls, data: str | bytes | Mapping[str, Any]) -> "Document":
        """Read one line of `--format json`, or the object in it. Raises `InputError`."""
        from mdp_cli.records import document_from_record, json_object, json_value

        if isinstance(data, str | bytes):
            data = json_object(json_value(data))
        return document_from_record(data)

    def to_json(self, labels: Labels | None = None) -> str:
        """`labels`, such as `UMR_LABELS`, renames the strengths."""
        record = self.to_dict()
        if labels:
            for node in record["nodes"]:
                node["strength"] = labels[node["strength"]]
        return json_line(record)

    def to_records(self) -> list[dict[str, Any]]:
        """A row for each event, with the CSV's columns: `pandas.DataFrame(doc.to_records())`."""
        from mdp_cli.rows import event_rows

        return list(event_rows(self))

    def _repr_html_(self) -> str:
        from mdp_cli.writers.page import fragment

        return fragment(self, prefix=f"mdp{id(self)}")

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
        if self.connectives is not None:
            record["connectives"] = [connective.to_dict() for connective in self.connectives]
        if self.meta:
            record["meta"] = dict(self.meta)
        return record
