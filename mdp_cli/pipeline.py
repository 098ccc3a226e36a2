"""The path from text to tree. Parsing, dev scoring and the export check all take it."""

from collections.abc import Sequence

import numpy as np

from mdp_cli.arrays import Floats
from mdp_cli.blocks import Layout, plan_blocks
from mdp_cli.decoding import TreeBuilder
from mdp_cli.document import Document, Language, Span
from mdp_cli.network import Network
from mdp_cli.pieces import PieceTokenizer
from mdp_cli.units import Units, find_units
from mdp_cli.windows import WindowMaker

# The pointer's memory grows with its primes, so a block dense with events is asked in parts.
MOST_PRIMES = 192


class Pipeline:
    def __init__(self, network: Network, tokenizer: PieceTokenizer, layout: Layout) -> None:
        self._network = network
        self._layout = layout
        self._window_maker = WindowMaker(tokenizer, layout.window)

    def parse(
        self,
        text: str,
        lang: Language,
        sentences: Sequence[Span] | None = None,
        tokens: Sequence[Span] | None = None,
    ) -> Document:
        units = find_units(text, lang, sentences, tokens)
        return Document("", lang, text, units.sentences, self._decode(units).nodes(text))

    def _decode(self, units: Units) -> TreeBuilder:
        """Encode each window once, and hold states only while a block still needs them."""
        tree = TreeBuilder(units)
        windows = self._window_maker.windows(units)
        held: list[Floats] = []
        held_from = encoded = 0
        for block in plan_blocks(units, self._layout):
            while encoded < block.stop:
                window = next(windows)
                scores = self._network.encode(window.pieces, window.features)
                tree.add_events(window.first, scores.event_tags)
                held.append(scores.states)
                encoded = window.stop
            states = np.concatenate(held)[block.first - held_from :]
            held, held_from = [states], block.first
            in_core = tree.events_in(block.core)
            for start in range(0, len(in_core), MOST_PRIMES):
                events = in_core[start : start + MOST_PRIMES]
                sources = self._network.prompt(
                    states[: block.stop - block.first],
                    units.sentence_ids[block.first : block.stop],
                    np.array([first - block.first for first, _ in events], np.int64),
                )
                tree.attach(block, events, sources)
        return tree
