import random
from itertools import pairwise

from mdp_cli.tokens import fit_to_tokens
from tests.support import assert_well_formed, example, labelled


def test_nodes_widen_unless_they_share_a_token():
    nodes = (
        ("c1", "他", "AUTHOR", "pos"),
        ("e1", "说", "AUTHOR", "pos"),
        ("e2", "逃跑", "c1", "pos"),
    )
    fitted = fit_to_tokens(labelled("他说司机逃跑了", *nodes), ((0, 2), (2, 4), (4, 7)))
    assert [(node.text, node.parent) for node in fitted.nodes] == [
        ("他", "AUTHOR"),
        ("说", "AUTHOR"),
        ("逃跑了", "c1"),
    ]


def test_any_tokens_keep_every_node_and_edge(parser):
    document, rng = parser.parse(example("zh")), random.Random(1)
    for _ in range(50):
        tokens = tuple(
            token
            for start, end in document.sentences
            for token in pairwise(
                [start, *(at for at in range(start + 1, end) if rng.random() < 0.3), end]
            )
        )
        fitted = fit_to_tokens(document, tokens)
        assert_well_formed(fitted)
        for before, after in zip(document.nodes, fitted.nodes, strict=True):
            assert after.start <= before.start < before.end <= after.end
            assert (after.id, after.parent) == (before.id, before.parent)
