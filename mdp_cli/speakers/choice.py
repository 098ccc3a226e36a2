"""Deciding on a pronoun, between the rules' answer and the ranker's chances."""

from mdp_cli.speakers.cues import Antecedent, Chances, Track
from mdp_cli.speakers.mention import Mention

# The chance needed to link where the rules don't, to put a name for their noun, and to agree.
SURE, LIKELY, PLAUSIBLE = 0.7, 0.5, 0.4
# In sentences, not counting those inside a quotation.
_RIVAL_REACH = 2


def choose(
    pronoun: Mention, antecedents: list[Antecedent], chances: Chances, ruled: Track | None
) -> tuple[Track | None, Chances]:
    """Who is meant, if that is sure enough, and the chances that later pronouns inherit."""
    best = max(chances, key=chances.__getitem__, default=None)
    # "The actor" is often just another word for the person whom the text is about.
    is_named = best and best.share and chances[best] >= LIKELY
    if is_named and ruled and not ruled.share and pronoun.kind == "person":
        return best, chances
    # The rules know better who goes on speaking: the training texts have little speech.
    if ruled and (pronoun.conceiver or _is_subject_beside(pronoun, ruled, antecedents)):
        return ruled, _halved(chances) | {ruled: (1 + chances.get(ruled, 0)) / 2}
    if ruled and chances.get(ruled, 0) >= PLAUSIBLE:
        return ruled, chances
    if best and _has_rival(pronoun, best, antecedents):
        return None, _halved(chances)
    return best if best and chances[best] >= SURE else None, chances


def _is_subject_beside(pronoun: Mention, track: Track, antecedents: list[Antecedent]) -> bool:
    beside = [own.mention for own in antecedents if own.track is track]
    return any(own.is_subject and own.sentence.beat == pronoun.sentence.beat for own in beside)


def _has_rival(pronoun: Mention, best: Track, antecedents: list[Antecedent]) -> bool:
    """Whether another has been a subject since the best was named, or came in together with it."""
    audible = [own for own in antecedents if pronoun.is_quoted or not own.mention.is_quoted]
    last = next((own.mention.sentence.number for own in audible if own.track is best), -1)
    others = [
        own.mention
        for own in audible
        if own.track and own.track is not best and own.track.kind == pronoun.kind
        if pronoun.sentence.beat - own.mention.sentence.beat <= _RIVAL_REACH
    ]
    return any(
        (other.is_subject and other.sentence.number >= last)
        or (other.form == "name" and other.sentence.number == last and best.names == 1)
        for other in others
    )


def _halved(chances: Chances) -> Chances:
    return {track: chance / 2 for track, chance in chances.items()}
