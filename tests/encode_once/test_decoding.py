import random
import re
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from mdp_cli.calibration import Calibration
from mdp_cli.encode_once.blocks import Block, Layout
from mdp_cli.encode_once.decoding import attach_events
from mdp_cli.encode_once.pipeline import MOST_PRIMES, EncodeOncePipeline, PronounPipeline
from mdp_cli.encode_once.pronouns import Cue
from mdp_cli.encode_once.scores import EventScores, PromptScores, PronounScores
from mdp_cli.network import BEGIN, INSIDE, OUTSIDE, Network
from mdp_cli.tagging import best_spans
from mdp_cli.tree import Tree
from mdp_cli.units import find_units
from tests.support import assert_well_formed, messy_text


def test_best_spans_equal_brute_force():
    rng = np.random.default_rng(0)
    for _ in range(200):
        logits = rng.normal(size=(rng.integers(1, 7), 3))
        taggings = ("".join(tags) for tags in product("OBI", repeat=len(logits)))
        best = max(
            (tags for tags in taggings if "OI" not in f"O{tags}"),
            key=lambda tags: sum(logits[at, "OBI".index(tag)] for at, tag in enumerate(tags)),
        )
        assert best_spans(logits.tolist()) == [span.span() for span in re.finditer("BI*", best)]


class RandomScores(Network):
    """Scores with no sense in them, which would form cycles and overlaps if they could."""

    def __init__(self, seed):
        self.rng = np.random.default_rng(seed)
        self.largest_block = self.pronoun_calls = 0

    def noise(self, *shape):
        return self.rng.normal(scale=3, size=shape).astype(np.float32)

    def run(self, graph, **inputs):
        return getattr(self, graph)(**inputs)

    def event(self, input_ids, attention_mask, features):
        states, tags = self.noise(len(features), 2), self.noise(len(features), 3)
        return *EventScores(states, np.add(tags, [3, 0, 0])), states

    def pronoun(self, states, middle_states, cues):
        assert len(states) == len(middle_states) == len(cues)
        self.pronoun_calls += 1
        mentions = np.flatnonzero(cues[:, Cue.SERIES] | (self.noise(len(cues)) > 0))
        earlier = self.rng.integers(len(mentions), size=(len(mentions), 4))
        links = self.noise(len(mentions), 5)
        links[:, 1:][earlier >= np.arange(len(mentions))[:, None]] = -1e4
        return PronounScores(mentions, earlier, links)

    def prompt(self, states, sentence_ids, primes):
        assert len(states) == len(sentence_ids) > primes.max()
        assert len(primes) <= MOST_PRIMES
        self.largest_block = max(self.largest_block, len(states))
        candidates = self.rng.permutation(len(states))[:30]
        shape = len(primes) + len(candidates), 2 + len(candidates)
        parents = self.noise(*shape)
        parents[:, :2] -= 10
        return PromptScores(self.noise(len(states), 3), candidates, parents, self.noise(*shape, 6))


@pytest.mark.parametrize("give_tokens", [False, True])
def test_any_scores_give_a_tree(tokenizer, give_tokens):
    layout = Layout(window=24, block=50, look_back=20, look_ahead=5)
    for seed in range(80):
        rng, network = random.Random(seed), RandomScores(seed)
        text = messy_text(rng, 400)
        tokens = [match.span() for match in re.finditer(r"\S+", text)] if give_tokens else None
        document = EncodeOncePipeline(network, tokenizer, layout).parse(text, "en", tokens=tokens)
        assert_well_formed(document)
        assert network.largest_block <= layout.block
        assert all(len(event.sources) <= 8 for event in document.events)


def test_any_antecedents_give_speakers_from_the_text(tokenizer):
    layout = Layout(window=24, block=50, look_back=20, look_ahead=5)
    network, linked = RandomScores(0), 0
    for seed in range(30):
        rng = random.Random(seed)
        words = ["He", "she", "they", "it", "you", "Ann", "Lee", "pilots", ".", '"', "US"]
        text = " ".join(rng.choices([*words, messy_text(rng, 3)], k=200))
        document = PronounPipeline(network, tokenizer, layout).parse(text, "en")
        assert_well_formed(document)
        for conceiver in document.conceivers:
            if conceiver.text == "it" and conceiver.speaker:
                linked += 1
                assert conceiver.speaker.lower() not in ("he", "she", "they", "it", "you")
    assert linked and network.pronoun_calls


def test_a_block_dense_with_events_loses_none(tokenizer):
    class AllEvents(RandomScores):
        def event(self, input_ids, attention_mask, features):
            states = self.noise(len(features), 2)
            return *EventScores(states, np.eye(3)[[BEGIN] * len(features)]), states

    pipeline = EncodeOncePipeline(AllEvents(0), tokenizer, Layout())
    assert len(pipeline.parse("go " * 500, "en").events) == 500


def decode(text, event, candidates, tags, parents):
    units = find_units(text, "en")
    tree = Tree(units)
    event_tags = [BEGIN if unit == event else OUTSIDE for unit in range(len(units))]
    tree.tag_events(0, np.eye(3, dtype=np.float32)[event_tags] * 50)
    strengths = np.zeros((*np.shape(parents), 6), np.float32)
    strengths[..., 0] = 50
    scores = PromptScores(
        np.eye(3, dtype=np.float32)[tags] * 9, np.array(candidates), np.log(parents), strengths
    )
    attach_events(tree, Block(0, len(units), range(len(units))), [(event, event + 1)], scores)
    return {node.text: node for node in tree.nodes(text, Calibration())}


def test_candidates_inside_one_name_pool_their_probability():
    nodes = decode(
        "Red Cross says left",
        event=3,
        candidates=[0, 1],
        tags=[BEGIN, INSIDE, OUTSIDE, OUTSIDE],
        parents=[[0.39, 0.01, 0.3, 0.3], [0.7, 0.1, 0.1, 0.1], [0.7, 0.1, 0.1, 0.1]],
    )
    assert nodes["left"].source is nodes["Red Cross"]
    assert nodes["left"].confidence == 0.6


def test_a_cycle_is_broken_by_the_next_best_parent():
    nodes = decode(
        "Ann Bob left",
        event=2,
        candidates=[0, 1],
        tags=[BEGIN, BEGIN, OUTSIDE],
        parents=[[0.1, 0.1, 0.7, 0.1], [0.1, 0.1, 0.1, 0.7], [0.1, 0.2, 0.6, 0.1]],
    )
    assert [source.text for source in nodes["left"].sources] == ["Ann", "Bob"]
    assert nodes["left"].root == "NULL"


def test_a_layout_must_leave_blocks_a_core():
    with pytest.raises(ValueError, match="overlap"):
        replace(Layout(), block=600)
