"""Speakers: one name for all mentions of a source in a document, or none where that is unsure."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from importlib import import_module
from typing import Any

from mdp_cli.document import Conceiver, Document, Language, Node
from mdp_cli.speakers.discourse import Discourse
from mdp_cli.speakers.mention import Entity, Mention
from mdp_cli.speakers.names import named_entities
from mdp_cli.speakers.sentence import sentences_of
from mdp_cli.units import Units, find_units


def link_speakers(document: Document, units: Units | None = None) -> Document:
    """The document with speakers. One that has any is left alone: a null may be a correction.

    `units` saves finding them again, if the caller has them.
    """
    conceivers = document.conceivers
    if not conceivers or any(conceiver.speaker for conceiver in conceivers):
        return document
    units = units or find_units(document.text, document.lang, document.sentences, document.tokens)
    speakers = dict(_speakers(document, units))
    linked: dict[str, Node] = {}
    # Nodes hold their sources, so each is rebuilt after those above it.
    for node in sorted(document.nodes, key=lambda node: len(node.sources)):
        source = linked.get(node.parent, node.source)
        if isinstance(node, Conceiver):
            linked[node.id] = replace(node, source=source, speaker=speakers.get(node.id))
        else:
            linked[node.id] = node if source is node.source else replace(node, source=source)
    return replace(document, nodes=tuple(linked[node.id] for node in document.nodes))


def is_full_name(speaker: str, lang: Language) -> bool:
    """Whether a speaker is likely the same in another document: not "Lee", nor "police"."""
    return bool(_rules(lang).is_full_name(speaker))


def _rules(lang: Language) -> Any:
    """Loaded when first needed, since compiling them is a good part of start-up."""
    return import_module(f"{__package__}.{'english' if lang == 'en' else 'chinese'}")


def _speakers(document: Document, units: Units) -> Iterator[tuple[str, str | None]]:
    rules = _rules(document.lang)
    mentions = sorted(
        rules.find_mentions(list(sentences_of(document, units))),
        key=lambda mention: (mention.sentence.number, mention.span),
    )
    named, unnamed = named_entities(mentions, rules), _unnamed_entities(mentions, document.lang)
    discourse = Discourse()
    for mention in mentions:
        if mention.form == "name":
            entity = named[mention]
        elif mention.form == "noun":
            entity = discourse.described(mention) or unnamed[mention]
        else:
            entity = discourse.meant_by(mention)
        discourse.add(mention, entity)
        if mention.conceiver:
            yield mention.conceiver.id, entity.name


def _unnamed_entities(mentions: list[Mention], lang: Language) -> dict[Mention, Entity]:
    """A noun is its own speaker. Where two sources share one, their qualifiers tell them apart."""
    nouns = [mention for mention in mentions if mention.form == "noun"]
    qualified = dict(zip(nouns, map(_rules(lang).qualified, nouns), strict=True))
    namesakes = defaultdict(set)
    for noun in nouns:
        if noun.conceiver and qualified[noun] != noun.text:
            namesakes[noun.text.lower()].add(qualified[noun])
    by_name: dict[str, Entity] = {}
    entities = {}
    for noun in nouns:
        name = qualified[noun] if len(namesakes[noun.text.lower()]) > 1 else noun.text
        entities[noun] = by_name.setdefault(name.lower(), Entity(name))
    return entities
