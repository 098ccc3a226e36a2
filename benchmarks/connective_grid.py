"""The grid of Knaebel and Stede (2020): embedding × context × task. Prints one JSON line a cell.

Usage: python benchmarks/connective_grid.py EMBEDDINGS TRAIN DEV [TEST...]

EMBEDDINGS is as for `mdp train --embeddings`; the rest are labelled files or folders. Each cell
is what `mdp train --recipe connectives` trains, scored in PyTorch as `mdp eval` scores. The cells
share the encoder's work.
"""

import json
import sys
from dataclasses import replace
from itertools import product
from pathlib import Path

import torch
from torch import Tensor

from mdp_cli.connectives.layout import CONTEXTS
from mdp_cli.connectives.pipeline import THRESHOLD, ConnectivePipeline
from mdp_cli.errors import ignore
from mdp_cli.scoring import parse_again
from mdp_cli.scoring.connectives import ConnectiveComparison, connective_report
from mdp_training.connectives.model import ConnectiveModel
from mdp_training.connectives.trainer import fit, marked_documents
from mdp_training.corpus import read_corpus
from mdp_training.model import Graph
from mdp_training.recipe import read_recipe
from mdp_training.settings import TASKS, ConnectiveSettings


class Remembering(Graph):
    """A frozen graph that reads each sequence once."""

    def __init__(self, graph: Graph) -> None:
        super().__init__()
        self.graph = graph
        self._read: dict[bytes, tuple[Tensor, ...]] = {}

    def forward(self, **inputs: Tensor) -> tuple[Tensor, ...]:
        key = inputs["input_ids"].numpy().tobytes()
        if key not in self._read:
            self._read[key] = self.graph(**inputs)
        return self._read[key]


def main(embeddings: str, train: str, dev: str, *tests: str) -> None:
    corpora = {path: read_corpus([Path(path)]) for path in (train, dev, *tests)}
    documents, held_out = marked_documents(corpora[train]), marked_documents(corpora[dev])
    words = None
    for context, task in product(CONTEXTS, TASKS):
        cell = {"embeddings": embeddings, "context": context, "task": task}
        settings = read_recipe("connectives", **cell)
        assert isinstance(settings, ConnectiveSettings)
        torch.manual_seed(settings.seed)
        model = ConnectiveModel.from_pretrained(settings, documents)
        model.word_model = words = words or Remembering(model.word_model)
        cell["epoch"] = fit(model, documents, held_out, settings, ignore)["epoch"]
        pipeline = model.pipeline()
        assert isinstance(pipeline, ConnectivePipeline)
        parse = replace(pipeline, threshold=0).parse
        for path in (dev, *tests):
            comparisons = [
                ConnectiveComparison.of(each, parse_again(each, parse).connectives or (), THRESHOLD)
                for each in corpora[path]
            ]
            cell[path] = connective_report(comparisons, samples=1000, seed=1)
        print(json.dumps(cell), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
