import random

import numpy as np
import torch

from mdp_cli.network import OUTSIDE
from mdp_cli.paper.layouts import RankingLayout
from mdp_cli.paper.ranking import Extracted, PairFeature
from mdp_cli.tree import Tree
from mdp_cli.units import find_units
from mdp_training.checkpoint import load_checkpoint
from mdp_training.labels import label_units
from tests import tiny


def test_candidates_are_the_roots_and_the_nearest_conceivers_within_reach():
    units = find_units("Ann fell. " * 9, "en")
    events, conceivers = (np.eye(3)[tags * 9] for tags in ([0, 1, 0], [1, 1, 0]))

    def candidates(child, before, after, most):
        layout = RankingLayout(384, before, after, most)
        parents, features = Extracted(Tree(units), events, conceivers, layout).candidates(child)
        assert parents[:2] == ["AUTHOR", "NULL"]
        return parents[2:], features[2:, PairFeature.SENTENCE_DISTANCE].tolist()

    assert candidates((13, 14), 5, 5, 5) == ([(12, 13), (15, 16), (9, 10)], [0, 1, -1])
    assert candidates((13, 14), 2, 0, 16) == ([(12, 13), (9, 10), (6, 7)], [0, -1, -2])
    assert candidates((12, 13), 1, 1, 16) == ([(9, 10), (15, 16)], [-1, 1])


def test_the_pair_scorer_learns_from_extracted_nodes_and_not_reference_ones(ranking_run):
    model, _ = load_checkpoint(ranking_run.checkpoint)

    def reaches_the_scorer():
        model.zero_grad()
        model.eval().loss([label_units(tiny.DOCUMENTS[0])], random.Random(0)).backward()
        return model.pair_model.score[0].weight.grad is not None

    assert reaches_the_scorer()
    with torch.no_grad():
        for tagger in model.node_model.children():
            tagger[-1].bias[OUTSIDE] = 1000
    assert not reaches_the_scorer()
