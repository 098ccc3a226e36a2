"""What the rules of each language find, and what linking makes of it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from mdp_cli.document import Conceiver, Span
from mdp_cli.speakers.sentence import EVENT, Sentence

Form = Literal["name", "noun", "pronoun", "first person"]
# A body is whatever is called "it": an organisation, a country, a report.
Kind = Literal["person", "body", "crowd"]
Gender = Literal["male", "female"]

_QUOTATION_ENDS = re.compile(r"""[,.?!。] ?["'“”]+,? ?\Z""")
_SAID = re.compile(f" ?{EVENT}+[.,。:]")


@dataclass(eq=False, slots=True)
class Mention:
    """A name, a common noun or a pronoun. A pronoun with no kind is never linked."""

    sentence: Sentence
    span: Span
    form: Form
    kind: Kind | None = None
    gender: Gender | None = None
    roles: frozenset[str] = frozenset()
    """The nouns that can stand for it: "minister" for a name with that title, a noun's own."""
    qualifier: str = ""
    """What narrows those nouns down: "health" in "health minister"."""
    is_definite: bool = False
    """Whether a noun points back, as "the minister" does."""
    is_subject: bool = False
    conceiver: Conceiver | None = None

    @property
    def text(self) -> str:
        return self.sentence.text[slice(*self.span)]

    @property
    def is_quoted(self) -> bool:
        start, end = self.span
        if not self.sentence.quoted[start]:
            return False
        # One stray mark turns all that follows inside out, but `," he said.` is never quoted.
        before, after = self.sentence.before(start)[-6:], self.sentence.after(end)
        return not (_QUOTATION_ENDS.search(before) and _SAID.match(after))


@dataclass(eq=False, slots=True)
class Entity:
    """What the mentions of one source have in common. With no name, it is not known who it is."""

    name: str | None
    kind: Kind | None = None
    gender: Gender | None = None
    qualifiers: set[str] = field(default_factory=set)

    def learn(self, mention: Mention) -> None:
        self.kind = self.kind or mention.kind
        self.gender = self.gender or mention.gender

    def fits(self, other: "Mention | Entity") -> bool:
        pairs = (self.kind, other.kind), (self.gender, other.gender)
        return all(own is None or theirs in (None, own) for own, theirs in pairs)


def only(entities: Iterable[Entity]) -> Entity:
    """The one entity among these. Of none or several, it is not known who is meant."""
    distinct = set(entities)
    return distinct.pop() if len(distinct) == 1 else Entity(None)


def words(listed: str) -> frozenset[str]:
    """A word list. An underscore stands for a space."""
    return frozenset(word.replace("_", " ") for word in listed.split())


def any_of(listed: frozenset[str]) -> str:
    """A pattern for plain words, which prefers the longest."""
    return f"(?:{'|'.join(sorted(listed, key=lambda word: (-len(word), word)))})"
