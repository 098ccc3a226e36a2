"""One speaker's events in one sentence."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from mdp_cli.claims.verbs import reporting_verbs
from mdp_cli.document import NULL, Conceiver, Document, Event, Node, Span, Strength
from mdp_cli.filters import conceivers_above
from mdp_cli.rows import sentence_parts
from mdp_cli.wording import ROOT_WORDS, link, name
from mdp_cli.writers.outline import identity
from mdp_cli.writers.plain import one_line

# The names under which feeds and front matter give each.
_CITATION = {"title": ("title", "headline"), "date": ("date", "published"), "url": ("url", "link")}


class Held(NamedTuple):
    """An event, with the verb that reports it, if any."""

    event: Event
    verb: Node | None

    @property
    def confidence(self) -> float | None:
        """The lowest of its own and its sources': one wrong link puts it in the wrong mouth."""
        return _lowest([node.confidence for node in (self.event, *self.event.sources)])


@dataclass(frozen=True)
class Claim:
    document: Document
    span: Span
    chain: tuple[Conceiver, ...]
    """The speaker, then those who relay it. Empty for the author and for an unnamed source."""
    held: tuple[Held, ...]

    @property
    def events(self) -> list[Event]:
        return [event for event, _ in self.held]

    @property
    def root(self) -> str:
        return self.held[0].event.root

    @property
    def speaker(self) -> str:
        """The speaker's name, or the mention where that is unsure, or AUTHOR or NULL."""
        return name(self.chain[0]) if self.chain else self.root

    @property
    def is_identified(self) -> bool:
        return bool(self.chain[0].speaker) if self.chain else self.root != NULL

    @property
    def title(self) -> str:
        """The speaker in words for people."""
        if not self.chain:
            return ROOT_WORDS[self.root]
        return one_line(self.speaker) + ("" if self.is_identified else " (not identified)")

    @property
    def relays(self) -> list[str]:
        """In words: "according to Police (their view? says so)"."""
        unnamed = ["an unnamed source"] if self.chain and self.root == NULL else []
        return [
            f"according to {one_line(relay)}" for relay in (*map(link, self.chain[1:]), *unnamed)
        ]

    @property
    def verbs(self) -> list[str]:
        return list(dict.fromkeys(one_line(verb.text) for _, verb in self.held if verb))

    @property
    def confidence(self) -> float | None:
        return _lowest([held.confidence for held in self.held])

    @property
    def as_said(self) -> str:
        """The verbs, after the mention if that isn't the speaker's name: "“she” told"."""
        mentions = [one_line(source.text) for source in self.chain[:1]]
        linked = [
            f"“{text}”" for text in mentions if text.lower() != one_line(self.speaker).lower()
        ]
        return " ".join([*linked, ", ".join(self.verbs)]).strip()

    @property
    def details(self) -> str:
        sure = "" if self.confidence is None else f" · confidence {self.confidence:.2f}"
        return f"characters {self.span[0]}–{self.span[1]}{sure}"

    def words_by_strength(self) -> dict[Strength, list[str]]:
        grouped = defaultdict(list)
        for event in self.events:
            grouped[event.strength].append(one_line(event.text))
        return grouped

    def parts(self) -> Iterator[tuple[str, Node | None]]:
        """The sentence on one line, cut into parts, each with the event that it is."""
        parts = list(sentence_parts(self.document, self.events))
        for index, (part, event) in enumerate(parts):
            # Whether a line break stands for a space depends on the characters beside it.
            before = parts[index - 1][0][-1:] if index and part[:1].isspace() else ""
            after = (
                parts[index + 1][0][:1] if part[-1:].isspace() and index + 1 < len(parts) else ""
            )
            line = one_line(before + part + after)
            yield line[len(before) : len(line) - len(after)], event


def claims_of(document: Document, wanted: Callable[[Held], bool]) -> list[Claim]:
    """In text order. What a source is said never to have held is no claim of anyone's."""
    verbs = reporting_verbs(document)
    claims: dict[object, tuple[Span, tuple[Conceiver, ...], list[Held]]] = {}
    for event in document.events:
        sources = conceivers_above(event)
        held = Held(event, _verb_of(event, verbs[sources[0].id]) if sources else None)
        if event.attribution != "denied" and wanted(held):
            span, chain = document.sentence_of(event), _without_echoes(sources)
            key = span, event.root, *map(identity, chain)
            claims.setdefault(key, (span, chain, []))[2].append(held)
    return [Claim(document, span, chain, tuple(held)) for span, chain, held in claims.values()]


def citation(document: Document) -> dict[str, str | None]:
    """The title, date and URL, as far as the input had them."""
    found = {
        field: [value for value in map(document.meta.get, keys) if isinstance(value, str | int)]
        for field, keys in _CITATION.items()
    }
    return {field: str(values[0]) if values else None for field, values in found.items()}


def _verb_of(event: Event, verbs: list[Node]) -> Node | None:
    """In "denied taking it and said he would sue", each event goes with the verb before it."""
    earlier = [verb for verb in verbs if verb.start < event.start]
    return earlier[-1] if earlier else next(iter(verbs), None)


def _without_echoes(sources: list[Conceiver]) -> tuple[Conceiver, ...]:
    """In "Lee said he hopes", Lee doesn't relay himself."""
    above = [source.speaker for source in sources[1:]] + [None]
    return tuple(
        source
        for source, speaker in zip(sources, above, strict=False)
        if not (speaker and source.speaker == speaker and source.strength == "pos")
    )


def _lowest(confidences: list[float | None]) -> float | None:
    return min((value for value in confidences if value is not None), default=None)
