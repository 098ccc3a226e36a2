"""Speakers: one name for all mentions of a source in a document, or none where that is unsure."""

from dataclasses import replace

from mdp_cli.document import Conceiver, Document, Language, Node
from mdp_cli.speakers.antecedents import Antecedents, Chains
from mdp_cli.speakers.choice import choose
from mdp_cli.speakers.linking import linked_mentions, rules_of
from mdp_cli.units import Units, find_units


def link_speakers(
    document: Document, units: Units | None = None, antecedents: Antecedents | None = None
) -> Document:
    """The document with speakers. One that has any is left alone: a null may be a correction.

    `units` saves finding them again, if the caller has them. Without the model's `antecedents`,
    which are in those units, rules alone decide on the pronouns.
    """
    conceivers = document.conceivers
    if not conceivers or any(conceiver.speaker for conceiver in conceivers):
        return document
    units = units or find_units(document.text, document.lang, document.sentences, document.tokens)
    entities = dict(linked_mentions(document, units))
    if antecedents and document.lang == "en":
        chains = Chains(units, antecedents, entities)
        entities = {own: choose(own, ruled, chains) for own, ruled in entities.items()}
    speakers = {own.conceiver.id: entity.name for own, entity in entities.items() if own.conceiver}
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
    return bool(rules_of(lang).is_full_name(speaker))
