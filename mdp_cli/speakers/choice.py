"""Deciding on a pronoun, between the rules' answer and the pronoun head's chances."""

from mdp_cli.speakers.antecedents import Chains, Chances
from mdp_cli.speakers.mention import Entity, Mention
from mdp_cli.speakers.pronouns import is_third_person

# The chance needed to link, and what the rules' agreement adds to it. Both were chosen on dev.
_SURE, _AGREEMENT = 0.55, 0.3
# In sentences, not counting those inside a quotation.
_JUST_MET = 1


def choose(mention: Mention, ruled: Entity, chains: Chains) -> Entity:
    # On dev, half of the head's answers for "I" and "you" are wrong.
    is_asked = mention.conceiver and is_third_person(mention.text)
    chances = chains.chances(mention) if is_asked else None
    if chances is None:
        return ruled
    agreed = ruled.name and ruled.name.casefold()
    scores = {
        entity: chance + _AGREEMENT * (str(entity.name).casefold() == agreed)
        for entity, chance in chances.items()
    }
    sure = [entity for entity, score in scores.items() if score >= _SURE]
    # "The actor" may be likelier than his name, since the way to the name leads through it.
    best = max(sure, key=lambda own: (own in chains.named, scores[own]), default=Entity(None))
    is_agreed = str(best.name).casefold() == agreed
    return best if is_agreed or not _has_twin(mention, best, chances, chains) else Entity(None)


def _has_twin(pronoun: Mention, best: Entity, chances: Chances, chains: Chains) -> bool:
    """After "Tom Reed met Paul Shaw", the head may be sure who "he" is, but no reader is."""
    introduced = chains.named.get(best)
    if not introduced or pronoun.sentence.beat - introduced.sentence.beat > _JUST_MET:
        return False
    others = (chains.named[own] for own in chances if own in chains.named and own is not best)
    return any(
        other.sentence is introduced.sentence and other.kind == pronoun.kind for other in others
    )
