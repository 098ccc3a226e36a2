"""From candidates to connectives."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from mdp_cli.connectives.features import WordTokenizer, candidate_features
from mdp_cli.connectives.layout import ConnectiveLayout
from mdp_cli.connectives.patterns import apart, find_candidates
from mdp_cli.errors import ModelError
from mdp_cli.pipeline import Pipeline
from mdp_cli.tagging import softmax
from mdp_cli.tree import Tie, Tree

NO_CONNECTIVE = 0
THRESHOLD = 0.5
_CANDIDATES_PER_CALL = 64


@dataclass(frozen=True)
class ConnectivePipeline(Pipeline[WordTokenizer, ConnectiveLayout]):
    """A connective's confidence is its chance of being one, whatever the sense."""

    threshold: float = THRESHOLD
    """The least confidence that is reported."""

    def __post_init__(self) -> None:
        if not self.discourse:
            raise ModelError("this model finds only connectives, and no events: use --discourse")

    def _fill(self, tree: Tree) -> None:
        units, layout = tree.units, self.layout
        candidates = find_candidates(units, layout.patterns)
        rows = candidate_features(self.network, self.tokenizer, layout, units, candidates)
        scored: list[tuple[float, int]] = []
        while batch := list(islice(rows, _CANDIDATES_PER_CALL)):
            [logits] = self.network.run("candidate", features=np.stack(batch))
            chances = 1 - softmax(logits)[:, NO_CONNECTIVE]
            scored += zip(chances.tolist(), logits[:, 1:].argmax(axis=1).tolist(), strict=True)
            tree.report_progress(candidates[len(scored) - 1].parts[0][0])
        ranked = sorted(zip(scored, candidates, strict=True), key=lambda pair: -pair[0][0])
        for rank, parts in apart(units, (each.parts for _, each in ranked), layout.modified):
            chance, sense = ranked[rank][0]
            # Rounded as results are, so that a cut of those by confidence gives the same set.
            if round(chance, 3) >= self.threshold:
                tree.ties.append(Tie(parts, layout.senses[sense], chance))
        tree.ties.sort(key=lambda tie: tie.parts)
