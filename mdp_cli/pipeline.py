"""The path from text to tree. Parsing, dev scoring and the export check all take it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from mdp_cli.calibration import Calibration
from mdp_cli.document import Document, Language, Span
from mdp_cli.network import Network
from mdp_cli.speakers import link_speakers
from mdp_cli.speakers.antecedents import Antecedents
from mdp_cli.tokens import fit_to_tokens
from mdp_cli.tree import Progress, Tree
from mdp_cli.units import Units, find_units

TokenizerT = TypeVar("TokenizerT")
LayoutT = TypeVar("LayoutT")


@dataclass(frozen=True)
class Pipeline(ABC, Generic[TokenizerT, LayoutT]):
    """It keeps nothing of a document, so threads can share it."""

    network: Network
    tokenizer: TokenizerT
    layout: LayoutT
    discourse: bool = False
    """Whether connectives are looked for. The network must have been trained to find them."""
    calibration: Calibration = field(default_factory=Calibration)

    def parse(
        self,
        text: str,
        lang: Language,
        sentences: Sequence[Span] | None = None,
        tokens: Sequence[Span] | None = None,
        events: Sequence[Span] | None = None,
        progress: Progress | None = None,
    ) -> Document:
        units = find_units(text, lang, sentences, tokens, events=events or ())
        document, antecedents = self.parse_units(text, lang, units, events, progress)
        if tokens is not None:
            document = fit_to_tokens(document, tuple(tokens), widen_events=events is None)
        return link_speakers(document, units, antecedents)

    def parse_units(
        self,
        text: str,
        lang: Language,
        units: Units,
        events: Sequence[Span] | None = None,
        progress: Progress | None = None,
    ) -> tuple[Document, Antecedents]:
        """The document without its speakers, and what the model knows of its pronouns."""
        tree = Tree(units, events, progress)
        if len(tree.units):
            self._fill(tree)
        connectives = tree.connectives(text) if self.discourse else None
        nodes = tree.nodes(text, self.calibration)
        document = Document("", lang, text, units.sentences, nodes, connectives=connectives)
        return document, tree.antecedents

    @abstractmethod
    def _fill(self, tree: Tree) -> None:
        """Find the events, if the tree needs them, and attach each one."""
