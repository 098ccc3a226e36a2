"""The pronoun head's input, and the antecedents in its scores."""

from collections.abc import Iterable
from enum import IntEnum
from functools import cache

import numpy as np

from mdp_cli.arrays import Ints
from mdp_cli.encode_once.scores import PronounScores
from mdp_cli.speakers import english_words as known
from mdp_cli.speakers.antecedents import Antecedents
from mdp_cli.speakers.pronouns import SERIES, series_of
from mdp_cli.tagging import softmax
from mdp_cli.units import Units

_PRONOUNS = [pronoun for series in SERIES for pronoun in series]
_WORD_LISTS = 8
WORD_CLASSES = 1 + len(_PRONOUNS) + _WORD_LISTS
_NEGLIGIBLE = 0.01


class Cue(IntEnum):
    """The columns of `pronoun_cues`."""

    WORD_CLASS = 0
    """Which pronoun it is, or which word list has it."""
    SERIES = 1
    SPELLING = 2
    """Equal for equal words, in any case."""
    CAPITAL = 3
    SENTENCE = 4
    QUOTED = 5
    PASSAGE = 6
    """Goes up at each quotation mark."""


def pronoun_cues(units: Units, first: int, stop: int) -> Ints:
    words = units.words(first, stop)
    lowered = [word.lower() for word in words]
    classes, spellings = _word_classes(), {word: at for at, word in enumerate(lowered)}
    quoted = units.quoted[first:stop].astype(np.int64)
    cues = np.zeros((len(words), len(Cue)), np.int64)
    cues[:, Cue.WORD_CLASS] = [classes.get(word, 0) for word in lowered]
    cues[:, Cue.SERIES] = list(map(series_of, words))
    cues[:, Cue.SPELLING] = [spellings[word] for word in lowered]
    cues[:, Cue.CAPITAL] = [word[0].isupper() for word in words]
    cues[:, Cue.SENTENCE] = units.sentence_ids[first:stop]
    cues[:, Cue.QUOTED] = quoted
    cues[:, Cue.PASSAGE] = np.cumsum(np.diff(quoted, prepend=0) != 0)
    return cues


@cache
def _word_classes() -> dict[str, int]:
    crowds = known.CROWDS | {f"{role}s" for role in known.ROLES}
    groups: list[Iterable[str]] = [
        *(known.PLACES, known.BODIES, crowds, known.ROLES),
        *(known.FEMALE_ROLES, known.MALE_ROLES, known.FEMALE_NAMES, known.MALE_NAMES),
        *([pronoun] for pronoun in _PRONOUNS),
    ]
    return {word: number for number, group in enumerate(groups, 1) for word in group}


def add_antecedents(
    antecedents: Antecedents, pronouns: list[int], first: int, scores: PronounScores
) -> None:
    """Add those of `pronouns`, and theirs in turn, from the scores of the units from `first` on.

    What an earlier block found stays, since that block saw further back.
    """
    mentions = (scores.mentions + first).tolist()
    rows = {unit: row for row, unit in enumerate(mentions)}
    chances = softmax(scores.links)[:, 1:]
    waiting = list(pronouns)
    while waiting:
        unit = waiting.pop()
        if unit not in antecedents:
            row = rows[unit]
            options = zip(scores.earlier[row].tolist(), chances[row].tolist(), strict=True)
            antecedents[unit] = {mentions[at]: own for at, own in options if own > _NEGLIGIBLE}
            waiting += antecedents[unit]
