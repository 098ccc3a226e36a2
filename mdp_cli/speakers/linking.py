"""One pass over a document's mentions, which gives each its entity."""

from collections import defaultdict
from collections.abc import Iterator
from importlib import import_module
from typing import Any

from mdp_cli.document import Document, Language
from mdp_cli.speakers.discourse import Discourse
from mdp_cli.speakers.mention import Entity, Mention
from mdp_cli.speakers.names import named_entities
from mdp_cli.speakers.sentence import sentences_of
from mdp_cli.units import Units


def rules_of(lang: Language) -> Any:
    """Loaded when first needed, since compiling them is a good part of start-up."""
    return import_module(f"{__package__}.{'english' if lang == 'en' else 'chinese'}")


def linked_mentions(document: Document, units: Units) -> Iterator[tuple[Mention, Entity]]:
    rules = rules_of(document.lang)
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
        yield mention, entity


def _unnamed_entities(mentions: list[Mention], lang: Language) -> dict[Mention, Entity]:
    """A noun is its own speaker. Where two sources share one, their qualifiers tell them apart."""
    nouns = [mention for mention in mentions if mention.form == "noun"]
    qualified = dict(zip(nouns, map(rules_of(lang).qualified, nouns), strict=True))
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
