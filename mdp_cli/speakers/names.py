"""Joining the variants of a name: "Okafor" is "Ines Okafor", unless there is another Okafor."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from statistics import mode
from typing import Protocol

from mdp_cli.speakers.mention import Entity, Gender, Kind, Mention, only

# Past this, a word is too common in the document to tell names apart, and the search stays linear.
_MOST_NAMESAKES = 50
# In sentences.
_ON_THE_SCENE = 3


class NameRules(Protocol):
    def keys(self, name: str) -> set[str]: ...

    def is_variant(self, short: str, full: str, kind: Kind | None) -> bool: ...


def named_entities(mentions: Sequence[Mention], rules: NameRules) -> dict[Mention, Entity]:
    """The entity of each name. One that could be short for several has no name."""
    names = [mention for mention in mentions if mention.form == "name"]
    alike: dict[str, list[Mention]] = defaultdict(list)
    for mention in names:
        alike[mention.text.casefold()].append(mention)
    spellings = {spelling: _entity(mentions) for spelling, mentions in alike.items()}
    texts = {str(entity.name): entity for entity in spellings.values()}
    by_key: dict[str, list[str]] = defaultdict(list)
    for text in texts:
        for key in rules.keys(text):
            by_key[key].append(text)

    places = {text: place for place, text in enumerate(texts)}

    def longer(short: str) -> list[str]:
        """In the order of their first mentions, which settles ties."""
        kind = texts[short].kind
        near = {text for key in rules.keys(short) for text in by_key[key][:_MOST_NAMESAKES]}
        return [
            text
            for text in sorted(near - {short}, key=places.__getitem__)
            if texts[text].fits(Entity(None, kind))
            and rules.is_variant(short, text, texts[text].kind or kind)
        ]

    variants = {text: longer(text) for text in texts}
    disputed, called = _disputed(texts, variants), _called(mentions)

    def may_be(entity: Entity, gender: Gender | None) -> bool:
        known = entity.gender or called.get(str(entity.name))
        return not gender or (known == gender if known else entity not in disputed)

    entities: dict[Mention, Entity] = {}
    first_named: dict[Entity, int] = {}
    last_named: dict[Entity, int] = {}
    goes_by: dict[Entity, Entity] = {}
    actors: set[Entity] = set()
    for mention in names:
        own = spellings[mention.text.casefold()]
        fullest = [texts[text] for text in variants[str(own.name)] if not variants[text]]
        # Mrs Lee is not Tom Lee, and a Lee who comes later in the text is not meant yet.
        fitting = [entity for entity in fullest if may_be(entity, mention.gender)]
        fitting = [entity for entity in fitting if entity in last_named] or fitting
        here = mention.sentence.number
        first = min(fitting, key=lambda entity: first_named.get(entity, here), default=own)
        usual = goes_by.get(own, first if actors.intersection(fitting) == {first} else None)
        # The main figure goes by the surname, once a relative has left the scene.
        if usual in fitting and all(
            last_named.get(other, here) < here - _ON_THE_SCENE
            for other in fitting
            if other is not usual
        ):
            fitting = [usual]
        entity = entities[mention] = only(fitting) if fullest else own
        entity.learn(mention)
        last_named[entity] = here
        first_named.setdefault(entity, here)
        if mention.is_subject:
            actors.add(entity)
        if entity.name:
            goes_by[own] = entity
    return entities


def _disputed(texts: dict[str, Entity], variants: dict[str, list[str]]) -> set[Entity]:
    """Those who could be either: Sam Kell, beside a Mr and a Mrs Kell."""
    claims: dict[Entity, set[Gender]] = defaultdict(set)
    for text, own in texts.items():
        fuller = [texts[variant] for variant in variants[text]]
        if own.gender and all(entity.gender != own.gender for entity in fuller):
            for entity in fuller:
                claims[entity].add(own.gender)
    return {entity for entity, genders in claims.items() if len(genders) > 1}


def _called(mentions: Sequence[Mention]) -> dict[str, Gender]:
    """The gender of the first he or she that follows straight on a name as the subject."""
    genders: dict[str, Gender] = {}
    for name, pronoun in pairwise(mentions):
        follows = name.is_subject and pronoun.sentence.beat - name.sentence.beat <= 1
        is_own = follows and pronoun.form == "pronoun" and not pronoun.is_quoted
        if name.form == "name" and is_own and pronoun.gender:
            genders.setdefault(name.text, pronoun.gender)
    return genders


def _entity(mentions: list[Mention]) -> Entity:
    """One title shows a person, but one odd neighbouring word doesn't show a body."""
    kinds = [mention.kind for mention in mentions]
    # Of "OKAFOR" in a headline and "Okafor", the second.
    name = min((mention.text for mention in mentions), key=str.isupper)
    gender = next((mention.gender for mention in mentions if mention.gender), None)
    return Entity(name, "person" if "person" in kinds else mode(kinds), gender)
