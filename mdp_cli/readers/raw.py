"""What readers give."""

from dataclasses import dataclass, field
from typing import Any

from mdp_cli.document import Document, Language, Span
from mdp_cli.errors import InputError


@dataclass(frozen=True)
class RawDocument:
    """A text that is still to be parsed."""

    id: str | int
    text: str
    lang: Language | None = None
    meta: dict[str, Any] = field(default_factory=dict)
    sentences: tuple[Span, ...] | None = None
    tokens: tuple[Span, ...] | None = None
    events: tuple[Span, ...] | None = None

    @classmethod
    def without_tree(cls, document: Document, events: tuple[Span, ...] | None) -> "RawDocument":
        return cls(
            document.id,
            document.text,
            document.lang,
            dict(document.meta),
            document.sentences,
            document.tokens,
            events,
        )


# A `Document` is a tree that the file held. An error stands in a bad document's place, so that
# the later ones still come out.
Item = RawDocument | Document | InputError
