"""What the ranker knows of an entity, and the cues that a pronoun points back to a mention."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import log

from mdp_cli.speakers import english_words as known
from mdp_cli.speakers.discourse import ANSWERS, has_the_floor, is_joined, is_place
from mdp_cli.speakers.mention import Entity, Gender, Kind, Mention, any_of

Cues = dict[str, float]

_DECAY = 0.8
_AFTER_PREPOSITION = re.compile(rf"\b{any_of(known.PREPOSITIONS)}(?: the| an?)? \Z", re.IGNORECASE)
_FEMALE_ENDINGS = ("a", "ie", "ine", "elle")


@dataclass(eq=False, slots=True)
class Track:
    """An entity so far. Its kind and gender are those that names and nouns show, never a guess."""

    entity: Entity
    kind: Kind | None
    gender: Gender | None
    share: float
    """How often the whole document names it, against the most named."""
    names: int = 0
    has_spoken: bool = False
    called: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    """How often it was probably "he", "she" or "they"."""
    _salience: float = 0
    _sentence: int = 0

    def add(self, mention: Mention, chance: float) -> None:
        self._salience = self.salience(mention) + chance * (1 if mention.is_subject else 0.5)
        self._sentence = mention.sentence.number
        if mention.form == "pronoun":
            self.called[series(mention)] += chance
        else:
            self.names += 1
            self.has_spoken |= bool(mention.conceiver)

    def salience(self, at: Mention) -> float:
        return self._salience * _DECAY ** (at.sentence.number - self._sentence)


Chances = dict[Track, float]


@dataclass(eq=False, slots=True)
class Antecedent:
    """A name or a noun with its track, or a pronoun with the chance of each that it may mean."""

    mention: Mention
    track: Track | None
    chances: Chances
    role: str = field(init=False)
    traits: list[str] = field(init=False)
    """The cues that are the same for any pronoun."""

    def __post_init__(self) -> None:
        self.role = _role(self.mention)
        self.traits = list(_traits(self.mention, self.track, self.role))


def series(pronoun: Mention) -> str:
    return {"male": "he", "female": "she", None: "they"}[pronoun.gender]


def cues_of(pronoun: Mention, antecedents: list[Antecedent]) -> list[Cues]:
    """For each antecedent, nearest first, and last for none of them."""
    own, case = series(pronoun), _role(pronoun)
    is_quoted = pronoun.is_quoted
    answers = ANSWERS.match(pronoun.sentence.text, pronoun.span[1])
    found: list[Cues] = []
    subjects = speakers = pronouns = 0
    for rank, antecedent in enumerate(antecedents):
        mention, track, role = antecedent.mention, antecedent.track, antecedent.role
        distance = pronoun.sentence.number - mention.sentence.number
        if distance and not (is_quoted or mention.is_quoted):
            distance = max(1, pronoun.sentence.beat - mention.sentence.beat)
        where = "here" if distance == 0 else "before" if distance == 1 else "earlier"
        flags = [*antecedent.traits, where, f"{role} {where}"]
        cues = {"rank": log(1 + rank), "distance": log(1 + distance)}
        if distance == 0:
            is_close = pronoun.span[0] - mention.span[1] < 25
            flags.append(f"{role} {'close to' if is_close else 'far from'} {case}")
        if is_quoted or mention.is_quoted:
            flags.append(f"quoted {mention.is_quoted}, then {is_quoted}")
        if mention.is_subject and mention.is_quoted == is_quoted:
            flags += ["last subject", f"last subject, {case}"] * (not subjects)
            subjects += 1
        if mention.conceiver and has_the_floor(mention):
            if is_quoted:
                flags.append("speaker of the quotation")
            elif not speakers:
                flags.append("answered" if answers else "last speaker")
                flags += ["speaks on"] * bool(pronoun.conceiver and not answers)
            speakers += 1
        if track:
            if track.kind != "crowd" and not track.gender:
                is_female = mention.text.partition(" ")[0].endswith(_FEMALE_ENDINGS)
                flags.append(f"{'female ending' if is_female else 'no gender'}, {own}")
            cues |= {
                "salience": log(1 + track.salience(pronoun)),
                "names": log(track.names),
                "share": track.share,
                "so called": log(1 + min(track.called[own], 8)),
                "called otherwise": min(sum(track.called.values()) - track.called[own], 2),
            }
        else:
            flags += [f"pronoun {where}", "older pronoun" if pronouns else "last pronoun"]
            cues |= {"pronoun's distance": cues["distance"], "pronoun's rank": cues["rank"]}
            pronouns += 1
        found.append(cues | dict.fromkeys(flags, 1.0))
    nobody = ["nobody", f"nobody, {case}"]
    nobody += ["nobody, quoted"] * is_quoted + ["nobody, source"] * bool(pronoun.conceiver)
    return [*found, dict.fromkeys(nobody, 1.0)]


def _role(mention: Mention) -> str:
    start, end = mention.span
    if mention.is_subject:
        return "subject"
    if mention.form == "pronoun":
        return "object" if mention.text.endswith("m") else "owner"
    if mention.sentence.text.startswith("'", end):
        return "owner"
    return (
        "oblique" if _AFTER_PREPOSITION.search(mention.sentence.before(start)[-14:]) else "object"
    )


def _traits(mention: Mention, track: Track | None, role: str) -> Iterator[str]:
    yield role
    if track is None:
        return
    before, after = (
        mention.sentence.before(mention.span[0]),
        mention.sentence.after(mention.span[1]),
    )
    yield mention.form
    yield f"{mention.form} of {track.kind}"
    signs = {
        "has a gender": track.gender,
        "has spoken": track.has_spoken,
        "opens": mention.span[0] < 16,
        "joined": is_joined(mention),
        "in brackets": before.rfind("(") > before.rfind(")"),
    }
    yield from (sign for sign, holds in signs.items() if holds)
    if mention.form == "noun":
        word = mention.text.lower()
        stem = word.removesuffix("s")
        is_human = word in known.CROWDS or not known.ROLES.isdisjoint((word, stem))
        yield "human noun" if is_human else "thing" if stem in known.THINGS else "other noun"
        return
    if is_place(mention):
        yield "place"
    if not track.kind:
        yield f"{min((track.entity.name or '').count(' '), 2) + 1} words"
    if mention.text.endswith("s") and not track.gender:
        yield "ends in s"
    if before.lower().endswith("the "):
        yield "after the"
    next_word = after[1:].partition(" ")[0] if after.startswith(" ") else ""
    if role != "subject" and next_word.islower() and next_word not in known.AFTER_NOUNS:
        yield "may modify"
