"""Windows go through the event graph, and blocks of their states through the prompt graph."""

import numpy as np

from mdp_cli.arrays import Floats
from mdp_cli.encode_once.batches import window_feed
from mdp_cli.encode_once.blocks import Block, Layout, plan_blocks
from mdp_cli.encode_once.connectives import find_ties
from mdp_cli.encode_once.decoding import attach_events
from mdp_cli.encode_once.pieces import PieceTokenizer
from mdp_cli.encode_once.pronouns import add_antecedents, pronoun_cues
from mdp_cli.encode_once.scores import PromptScores, PronounScores
from mdp_cli.encode_once.windows import WindowMaker
from mdp_cli.pipeline import Pipeline
from mdp_cli.speakers.pronouns import is_third_person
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
        held_middle: list[Floats] = []
        held_from = encoded = 0
        for block in plan_blocks(units, self.layout):
            while encoded < block.stop:
                outputs = next(read)
                states, event_tags, *connective_scores = outputs[:4]
                tree.tag_events(encoded, event_tags)
                if self.discourse:
                    tree.ties += find_ties(units, encoded, *connective_scores)
                held.append(states)
                held_middle.append(outputs[-1])
                encoded += len(states)
            states = np.concatenate(held)[block.first - held_from :]
            middle = np.concatenate(held_middle)[block.first - held_from :]
            held, held_middle, held_from = [states], [middle], block.first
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
            self._trace_pronouns(tree, block, states, middle)
            tree.report_progress(block.core.stop)

    def _trace_pronouns(self, tree: Tree, block: Block, states: Floats, middle: Floats) -> None:
        """That takes a pronoun head."""


class PronounPipeline(EncodeOncePipeline):
    def _trace_pronouns(self, tree: Tree, block: Block, states: Floats, middle: Floats) -> None:
        """The head runs only where a source is "he" or its like, and stops at the last one."""
        units = tree.units
        pronouns = [
            first
            for first, _ in tree.conceivers_in(block.first, block.stop)
            if first not in tree.antecedents and is_third_person(*units.words(first, first + 1))
        ]
        if pronouns:
            stop = units.sentence_ranges(pronouns[-1], block.stop)[0][1]
            outputs = self.network.run(
                "pronoun",
                states=states[: stop - block.first],
                middle_states=middle[: stop - block.first],
                cues=pronoun_cues(units, block.first, stop),
            )
            add_antecedents(tree.antecedents, pronouns, block.first, PronounScores(*outputs))
