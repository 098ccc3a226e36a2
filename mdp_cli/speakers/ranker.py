"""Who an English "he", "she" or "they" means, by learned weights over the mentions before it."""

import json
from collections import Counter, defaultdict, deque
from collections.abc import Mapping
from functools import cache
from itertools import islice
from math import exp
from pathlib import Path

from mdp_cli.speakers.choice import choose
from mdp_cli.speakers.cues import Antecedent, Chances, Cues, Track, cues_of, series
from mdp_cli.speakers.english_words import QUANTIFIERS
from mdp_cli.speakers.mention import Entity, Mention

# The weight of each cue, for a "person" and for a "crowd".
Weights = Mapping[str, Mapping[str, float]]

WEIGHTS = Path(__file__).with_name("weights.json")
# These keep the cost of a pronoun the same in any document.
_MEMORY, _CANDIDATES, _PRONOUNS = 80, 10, 2
# In sentences.
_CROWD_REACH = 6
_NEGLIGIBLE = 0.01


@cache
def shipped_weights() -> Weights:
    """Fitted by benchmarks/fit_speakers.py."""
    return dict(json.loads(WEIGHTS.read_bytes()))


class Ranker:
    """Takes a document's mentions in order.

    A pronoun that points back to another inherits its doubts, so no guess hardens by repeating.
    """

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._shares: dict[Entity, float] = {}
        self._sources: dict[str, Entity] = {}
        self._last_speaker: Entity | None = None
        self._tracks: dict[Entity, Track] = {}
        # An entity's last name or noun, inside quotations and outside. The latest comes last.
        self._named: dict[tuple[Track, bool], Antecedent] = {}
        self._pronouns: dict[str, deque[Antecedent]] = defaultdict(lambda: deque(maxlen=_MEMORY))

    def expect(self, named: Mapping[Mention, Entity]) -> None:
        """Takes the entity of each name in the document."""
        counts = Counter(named.values())
        most = max(counts.values(), default=1)
        self._shares = {entity: count / most for entity, count in counts.items()}
        self._sources = {name.conceiver.id: own for name, own in named.items() if name.conceiver}

    def read(self, mention: Mention, ruled: Entity) -> Entity:
        """A mention's entity, given the rules' choice."""
        entity = ruled
        if mention.form in ("name", "noun"):
            self._note(mention, ruled)
        elif mention.form == "pronoun" and mention.kind in ("person", "crowd"):
            entity = self._choose(mention, ruled)
        if mention.conceiver:
            self._sources[mention.conceiver.id] = entity
            if entity.name and not mention.is_quoted:
                self._last_speaker = entity
        return entity

    def _choose(self, pronoun: Mention, ruled: Entity) -> Entity:
        antecedents = self._antecedents(pronoun)
        chances = self._meanings(pronoun, antecedents)
        best, chances = choose(pronoun, antecedents, chances, self._tracks.get(ruled))
        for track, chance in chances.items():
            track.add(pronoun, chance)
        self._pronouns[series(pronoun)].appendleft(Antecedent(pronoun, None, chances))
        return best.entity if best else Entity(None)

    def weigh(
        self, pronoun: Mention, antecedents: list[Antecedent], options: list[Cues]
    ) -> list[float]:
        """The chance of each antecedent, and last of none."""
        weight = self._weights[str(pronoun.kind)].get
        odds = [exp(sum([weight(cue, 0) * size for cue, size in cues.items()])) for cues in options]
        total = sum(odds)
        return [own / total for own in odds]

    def _note(self, mention: Mention, entity: Entity) -> None:
        if entity not in self._tracks:
            kind, gender = entity.kind or mention.kind, entity.gender or mention.gender
            self._tracks[entity] = Track(entity, kind, gender, self._shares.get(entity, 0))
        track = self._tracks[entity]
        track.add(mention, 1)
        last = self._named.pop((track, mention.is_quoted), None)
        # In "Lee said that Lee's plan works", the subject is the one to point back to.
        if not (last and last.mention.is_subject and last.mention.sentence is mention.sentence):
            last = Antecedent(mention, track, {track: 1})
        self._named[track, mention.is_quoted] = last

    def _meanings(self, pronoun: Mention, antecedents: list[Antecedent]) -> Chances:
        weighed = self.weigh(pronoun, antecedents, cues_of(pronoun, antecedents))
        sums: Chances = defaultdict(float)
        for antecedent, chance in zip(antecedents, weighed, strict=False):
            for track, share in antecedent.chances.items():
                sums[track] += chance * share
        # Whoever is quoted would say "I" or "we".
        quoted = self._quoted(pronoun) if pronoun.is_quoted else None
        return {
            track: chance
            for track, chance in sums.items()
            if chance > _NEGLIGIBLE and track.entity is not quoted
        }

    def _quoted(self, pronoun: Mention) -> Entity | None:
        source = pronoun.conceiver.parent if pronoun.conceiver else ""
        return self._sources.get(source, self._last_speaker)

    def _antecedents(self, pronoun: Mention) -> list[Antecedent]:
        """Nearest first."""
        # The "he" of "he said" is not one of those whom a quotation names.
        is_reported = pronoun.conceiver and not pronoun.is_quoted
        fitting = (
            named
            for (track, is_quoted), named in islice(reversed(self._named.items()), _MEMORY)
            if _may_mean(pronoun, track) and not (is_quoted and is_reported)
        )
        found = list(islice(fitting, _CANDIDATES))
        alike = self._pronouns[series(pronoun)]
        found += islice((a for a in alike if not (is_reported and a.mention.is_quoted)), _PRONOUNS)
        if pronoun.kind == "crowd":
            first = pronoun.sentence.number - _CROWD_REACH
            found = [own for own in found if own.mention.sentence.number >= first]
        return sorted(found, key=lambda a: (a.mention.sentence.number, a.mention.span))[::-1]


def _may_mean(pronoun: Mention, track: Track) -> bool:
    if pronoun.kind == "crowd":
        return track.kind != "person" and str(track.entity.name).lower() not in QUANTIFIERS
    return track.kind in (None, "person") and track.gender in (None, pronoun.gender)
