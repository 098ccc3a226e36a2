"""Who an English pronoun may mean, by the chances that the model's pronoun head gives."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from mdp_cli.speakers.english_words import OPENERS, QUANTIFIERS
from mdp_cli.speakers.mention import Entity, Gender, Mention
from mdp_cli.speakers.pronouns import series_of
from mdp_cli.units import Units

Antecedents = dict[int, dict[int, float]]
"""For a mention's unit, the chance of each earlier one that it may point back to."""

Chances = dict[Entity, float]

# No entity goes by one of these, such as "others".
_EMPTY_WORDS = QUANTIFIERS | OPENERS
_NEGLIGIBLE = 0.01
# One pronoun that the rules gave somebody may be a mistake; this many show a gender.
_HABIT = 2


class Chains:
    """Follows mentions back to names. Each inherits the doubts of those that it points to.

    `linked` are the rules' mentions, which tell the variants of a name.
    """

    def __init__(
        self, units: Units, antecedents: Antecedents, linked: Mapping[Mention, Entity]
    ) -> None:
        self._units = units
        self._at: dict[int, Entity] = {}
        self._by_name: dict[str, Entity] = {}
        self._genders: dict[Entity, Gender] = {}
        self.named: dict[Entity, Mention] = {}
        """Each entity that has a name, with the first mention of it."""
        called: Counter[Entity] = Counter()
        for mention, entity in linked.items():
            if mention.form in ("name", "noun"):
                self._note(mention, entity)
            elif mention.gender:
                called[entity] += 1
        for entity, count in called.items():
            if entity.gender and count >= _HABIT:
                self._genders.setdefault(entity, entity.gender)
        self._chances: dict[int, Chances] = {}
        for unit in sorted(antecedents):
            self._chances[unit] = self._meanings(unit, antecedents[unit])

    def chances(self, pronoun: Mention) -> Chances | None:
        """None if the head has not read it. A name and a noun for one person each get a chance."""
        chances = self._chances.get(self._units_of(pronoun).start)
        if chances is None:
            return None
        return {entity: own for entity, own in chances.items() if self._fits(pronoun, entity)}

    def _note(self, mention: Mention, entity: Entity) -> None:
        if entity.name:
            entity = self._by_name.setdefault(entity.name.casefold(), entity)
            if mention.form == "name":
                self.named.setdefault(entity, mention)
        if mention.gender:
            self._genders.setdefault(entity, mention.gender)
        self._at.update(dict.fromkeys(self._units_of(mention), entity))

    def _meanings(self, unit: int, antecedents: dict[int, float]) -> Chances:
        own = self._entity(unit)
        if own in self.named:
            return {own: 1}
        sums: Chances = defaultdict(float)
        for antecedent, chance in antecedents.items():
            for entity, share in self._chances[antecedent].items():
                sums[entity] += chance * share
        if own.name:
            sums[own] = 1
        return {entity: chance for entity, chance in sums.items() if chance > _NEGLIGIBLE}

    def _entity(self, unit: int) -> Entity:
        """The head knows more nouns than the rules do."""
        [word] = self._units.words(unit, unit + 1)
        if series_of(word) or word.lower() in _EMPTY_WORDS or not word[0].isalpha():
            return Entity(None)
        return self._at.get(unit) or self._by_name.setdefault(word.casefold(), Entity(word))

    def _fits(self, pronoun: Mention, entity: Entity) -> bool:
        gender = self._genders.get(entity)
        if pronoun.gender:
            return gender in (None, pronoun.gender)
        is_somebody = gender and entity in self.named and entity.kind == "person"
        return not (is_somebody and pronoun.kind in ("crowd", "body"))

    def _units_of(self, mention: Mention) -> range:
        start, end = (mention.sentence.start + at for at in mention.span)
        return range(*self._units.from_spelled(start, end))
