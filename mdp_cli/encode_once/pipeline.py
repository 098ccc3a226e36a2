"""Windows go through the event graph, and blocks of their states through the prompt graph."""

import numpy as np

from mdp_cli.arrays import Floats
from mdp_cli.encode_once.batches import window_feed
from mdp_cli.encode_once.blocks import Layout, plan_blocks
from mdp_cli.encode_once.connectives import find_ties
from mdp_cli.encode_once.decoding import attach_events
from mdp_cli.encode_once.pieces import PieceTokenizer
from mdp_cli.encode_once.scores import PromptScores
from mdp_cli.encode_once.windows import WindowMaker
from mdp_cli.pipeline import Pipeline
from mdp_cli.tree import Tree

# The pointer's memory grows with its primes, so a block dense with events is asked in parts.
MOST_PRIMES = 192


class EncodeOncePipeline(Pipeline[PieceTokenizer, Layout]):
    def _fill(self, tree: Tree) -> None:
        """Encode each window once, and hold states only while a block still needs them."""
        units = tree.units
        windows = WindowMaker(self.tokenizer, self.layout.window).windows(units)
        read = self.network.run_each("event", map(window_feed, windows))
        held: list[Floats] = []
        held_from = encoded = 0
        for block in plan_blocks(units, self.layout):
            while encoded < block.stop:
                states, event_tags, *connective_scores = next(read)
                tree.tag_events(encoded, event_tags)
                if self.discourse:
                    tree.ties += find_ties(units, encoded, *connective_scores)
                held.append(states)
                encoded += len(states)
            states = np.concatenate(held)[block.first - held_from :]
            held, held_from = [states], block.first
            in_core = tree.events_in(block.core)
            for start in range(0, len(in_core), MOST_PRIMES):
                events = in_core[start : start + MOST_PRIMES]
                outputs = self.network.run(
                    "prompt",
                    states=states[: block.stop - block.first],
                    sentence_ids=units.sentence_ids[block.first : block.stop],
                    primes=np.array([first - block.first for first, _ in events], np.int64),
                )
                attach_events(tree, block, events, PromptScores(*outputs))
            tree.report_progress(block.core.stop)
