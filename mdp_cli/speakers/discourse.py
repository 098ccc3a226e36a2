"""Who a description or a pronoun means, given the mentions before it."""

import re
from collections import defaultdict, deque
from itertools import groupby

from mdp_cli.document import Conceiver
from mdp_cli.speakers import chinese_words, english_words
from mdp_cli.speakers.mention import Entity, Mention, only

_MEMORY = 40
# In sentences, not counting those inside a quotation.
_PRONOUN_REACH = {"person": 8, "body": 1, "crowd": 1}
# In sentences.
_DESCRIPTION_REACH, _NEARBY = 15, 2
_LOOSE_BODIES = english_words.LOOSE_BODIES | chinese_words.LOOSE_BODIES
_THINGS = english_words.THINGS | chinese_words.THINGS
# Whoever answers is seldom the one who spoke last.
_ANSWERS = re.compile(
    r".{0,12}?(?:den[iy]|repl[iy]|respond|answer|reject|refus|declin|disagree|admit|retort"
    "|否[认認]|回[应應答覆复]|拒[绝絕]|反[驳駁]|承[认認]|[辩辯])"
)
_JOINED = (" and ", "和", "与", "與", "及", "、")

_Seen = tuple[Mention, Entity]


class Discourse:
    """Takes a document's mentions in order. What it is unsure of gets an entity with no name."""

    def __init__(self) -> None:
        self._recent: deque[_Seen] = deque(maxlen=_MEMORY)
        self._holders: dict[str, deque[Entity]] = defaultdict(lambda: deque(maxlen=_MEMORY))
        self._last_seen: dict[Entity, int] = {}
        self._sources: dict[str, Entity] = {}

    def add(self, mention: Mention, entity: Entity) -> None:
        self._recent.appendleft((mention, entity))
        self._last_seen[entity] = mention.sentence.number
        entity.learn(mention)
        if mention.conceiver:
            self._sources[mention.conceiver.id] = entity
        for role in mention.roles:
            if entity not in self._holders[role]:
                self._holders[role].append(entity)
        if mention.roles and len(entity.qualifiers) < _MEMORY:
            entity.qualifiers.add(mention.qualifier.lower())

    def described(self, noun: Mention) -> Entity | None:
        """Who "the minister" is. None if it is nobody who was mentioned before."""
        if not noun.is_definite:
            return None
        [role], here = noun.roles, noun.sentence.number
        wanted = noun.qualifier.lower().split()
        holders = [
            entity
            for entity in self._holders[role]
            if here - self._last_seen[entity] <= _DESCRIPTION_REACH
            and all(any(word in own for own in entity.qualifiers) for word in wanted)
        ]
        nearby = [entity for entity in holders if here - self._last_seen[entity] <= _NEARBY]
        if role in _LOOSE_BODIES and not nearby:
            bodies = [
                entity
                for mention, entity in self._within(noun, _NEARBY)
                if here - mention.sentence.number <= _NEARBY
                if mention.form == "name" and mention.is_subject and entity.fits(noun)
                if not mention.roles and not _is_place(mention)
            ]
            holders = [*holders, *bodies]
        return only(nearby or holders) if holders else None

    def meant_by(self, pronoun: Mention) -> Entity:
        if pronoun.form == "first person":
            source = pronoun.conceiver and pronoun.conceiver.source
            speaker = self._sources.get(source.id) if isinstance(source, Conceiver) else None
            is_own = pronoun.is_quoted and speaker and speaker.kind == "person"
            return speaker if speaker and is_own else Entity(None)
        if pronoun.kind is None or pronoun.is_quoted:
            return Entity(None)
        candidates = [
            (mention, entity)
            for mention, entity in self._within(pronoun, _PRONOUN_REACH[pronoun.kind])
            if _may_mean(pronoun, mention, entity)
        ]
        by_sentence = [
            list(seen) for _, seen in groupby(candidates, lambda s: s[0].sentence.number)
        ]
        return _most_prominent(pronoun, by_sentence) if by_sentence else Entity(None)

    def _within(self, mention: Mention, reach: int) -> list[_Seen]:
        """The mentions outside quotations in the last beats, nearest first."""
        first = mention.sentence.beat - reach
        return [
            (earlier, entity)
            for earlier, entity in self._recent
            if earlier.sentence.beat >= first and not earlier.is_quoted
        ]


def _may_mean(pronoun: Mention, mention: Mention, entity: Entity) -> bool:
    if mention.text.lower() in english_words.QUANTIFIERS:
        return False
    if pronoun.kind == "crowd" and entity.kind == "body":
        return bool(mention.conceiver and mention.roles - _THINGS)
    if not entity.fits(pronoun):
        return False
    if pronoun.kind != "person":
        return mention.is_subject and bool(entity.kind or mention.conceiver)
    distance = pronoun.sentence.number - mention.sentence.number
    # A name that nothing shows to be a person's is more often a place's or a title.
    if distance > (_NEARBY + 1 if entity.kind else 1):
        return _has_the_floor(mention)
    return mention.is_subject or bool(entity.kind)


def _most_prominent(pronoun: Mention, by_sentence: list[list[_Seen]]) -> Entity:
    """The speaker of the nearest sentence that has a candidate, or else its only candidate."""
    nearest, *rest = by_sentence
    if nearest[0][0].sentence is pronoun.sentence and not any(m.is_subject for m, _ in nearest):
        # In "Asked about Lee, he said", he is hardly Lee, but only a speaker is surely meant.
        return only(
            entity for group in rest[:1] for mention, entity in group if _has_the_floor(mention)
        )
    earlier = [seen for group in rest[:2] for seen in group]
    everyone = [entity for _, entity in nearest]
    if any(_is_joined(mention) for mention, _ in nearest if mention.is_subject):
        return Entity(None)
    is_elsewhere = nearest[0][0].sentence is not pronoun.sentence
    if is_elsewhere and _ANSWERS.match(pronoun.sentence.text, pronoun.span[1]):
        return only(everyone)
    if speakers := [entity for mention, entity in nearest if _has_the_floor(mention)]:
        return only(speakers)
    # One who is only spoken of, or may be of the other gender, doesn't outrank an earlier subject.
    is_spoken_of = not any(mention.is_subject for mention, _ in nearest)
    is_guess = is_elsewhere and not any(entity.gender for entity in everyone)
    rivals = [
        entity
        for mention, entity in earlier
        if mention.is_subject and (is_spoken_of or (is_guess and entity.gender))
    ]
    return only([*everyone, *rivals])


def _has_the_floor(mention: Mention) -> bool:
    if mention.conceiver:
        return not isinstance(mention.conceiver.source, Conceiver)
    return mention.form == "pronoun" and mention.is_subject


def _is_joined(mention: Mention) -> bool:
    """Whether a name is one of several that act together."""
    before, after = (
        mention.sentence.before(mention.span[0]),
        mention.sentence.after(mention.span[1]),
    )
    return mention.form == "name" and (after.startswith(_JOINED) or before.endswith(_JOINED))


def _is_place(name: Mention) -> bool:
    text = name.text.lower()
    return text in english_words.PLACES or text in chinese_words.PLACES
