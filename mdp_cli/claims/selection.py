"""Choosing claims by speaker, strength, reporting verb, confidence and words."""

from dataclasses import dataclass, replace

from mdp_cli.claims.claim import Claim, Held, claims_of
from mdp_cli.claims.verbs import is_form_of
from mdp_cli.document import AUTHOR, Document
from mdp_cli.errors import InputError
from mdp_cli.filters import Filter, conceivers_above, folded, has_words, is_held_by
from mdp_cli.speakers import link_speakers


@dataclass(frozen=True)
class Selection:
    """A claim must meet every kind of condition: all of `words`, and any value of the others."""

    events: Filter = Filter()  # noqa: RUF009 (it is frozen)
    speakers: tuple[str, ...] = ()
    verbs: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    include_author: bool = False

    def __post_init__(self) -> None:
        for kind, values in ("speaker", self.speakers), ("verb", self.verbs), ("word", self.words):
            if not all(map(folded, values)):
                raise InputError(f"a {kind} to look for is empty")

    def claims(self, document: Document) -> list[Claim]:
        """A saved parse that has no speakers gets them here."""
        return list(filter(self._has_words, claims_of(link_speakers(document), self._passes)))

    def _passes(self, held: Held) -> bool:
        event, verb = held
        speaker = conceivers_above(event)[:1]
        if not speaker and event.root == AUTHOR and not self._asks_for_author():
            return False
        # Only the speaker counts, not the root of those who relay it.
        root = "" if speaker else event.root
        if self.speakers and not any(is_held_by(name, root, speaker) for name in self.speakers):
            return False
        if self.verbs and not (verb and any(is_form_of(verb, wanted) for wanted in self.verbs)):
            return False
        # The confidence that a claim shows is its weakest link's.
        return self.events.passes(replace(event, confidence=held.confidence))

    def _asks_for_author(self) -> bool:
        names = map(folded, (*self.speakers, *self.events.sources))
        return self.include_author or AUTHOR.lower() in names

    def _has_words(self, claim: Claim) -> bool:
        sentence = claim.document.text[slice(*claim.span)]
        return all(has_words(folded(sentence), folded(word)) for word in self.words)
