import random

import numpy as np
import pytest

from mdp_cli.network import Network
from mdp_cli.paper.layouts import PrimingLayout, RankingLayout
from mdp_cli.paper.priming import PrimingPipeline
from mdp_cli.paper.ranking import RankingPipeline
from tests.support import assert_well_formed, messy_text


class RandomScores(Network):
    """Scores with no sense in them, which would form cycles and overlaps if they could."""

    def __init__(self, seed):
        self.rng = np.random.default_rng(seed)

    def noise(self, *shape):
        return self.rng.normal(scale=3, size=shape).astype(np.float32)

    def run(self, graph, input_ids=None, states=None, features=None, **_):
        if graph == "node":
            return self.noise(2, len(states), 3)
        if graph == "pair":
            shuns_roots = 20 * (np.arange(len(features)) > 1)
            return self.noise(len(features)) + shuns_roots, self.noise(len(features), 6)
        assert input_ids.shape[1] <= 48
        widths = {"event": [3], "prompt": [5, 7], "segment": [4]}[graph]
        return [self.noise(*input_ids.shape, width) for width in widths]


@pytest.mark.parametrize(
    ("pipeline", "layout"),
    [(PrimingPipeline, PrimingLayout(48, 1, 1, 24)), (RankingPipeline, RankingLayout(48, 2, 2, 6))],
)
def test_any_scores_give_a_tree(unit_tokenizer, pipeline, layout):
    conceivers = 0
    for seed in range(25):
        text = messy_text(random.Random(seed), 150)
        document = pipeline(RandomScores(seed), unit_tokenizer, layout).parse(text, "en")
        assert_well_formed(document)
        assert all(len(event.sources) <= 8 for event in document.events)
        conceivers += len(document.conceivers)
    assert conceivers > 25
