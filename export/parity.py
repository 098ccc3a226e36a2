"""Checking exported graphs against the PyTorch model that they came from."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from mdp_cli.arrays import Floats, Ints
from mdp_cli.document import Document, Language
from mdp_cli.errors import ModelError
from mdp_cli.network import ROOTS, EventScores, Network, PromptScores
from mdp_cli.pipeline import Pipeline
from mdp_cli.scoring import f1_by_language
from mdp_cli.tagging import softmax
from mdp_training.model import ModalModel

# Bounds on the mean distance between the two sides' distributions, from 0 to 1.
FP32_DISTANCE = 1e-4
INT8_DISTANCE = 0.05
LARGEST_TRIPLE_LOSS = 1.0

_ENGLISH = (
    "Officials said on Monday that the bridge may not reopen before June. "
    '"We never promised an earlier date," the mayor told reporters. '
    "A contractor, who reportedly missed two inspections, denied hiding any cracks. "
)
_CHINESE = (
    "交通局周一表示，大桥可能无法在六月前通车。“我们从未承诺提前完工。”市长说。"
    "據悉，承包商曾兩次缺席檢查，但否認隱瞞裂縫。"
)
# Several lengths, up to more than one block, show that no shape was frozen by tracing.
_PROBES: list[tuple[str, Language]] = [
    ("It fell.", "en"),
    (_ENGLISH, "en"),
    (_CHINESE, "zh"),
    (_ENGLISH * 36, "en"),
]


class _SideBySide:
    """Answers as PyTorch does, and notes how far the graphs are from it on the same inputs."""

    def __init__(self, reference: Network, exported: Network) -> None:
        self._reference = reference
        self._exported = exported
        self.distances: dict[str, list[Floats]] = {}

    def encode(self, pieces: Ints, features: Ints) -> EventScores:
        wanted = self._reference.encode(pieces, features)
        found = self._exported.encode(pieces, features)
        self._note("event_tags", wanted.event_tags, found.event_tags)
        change = np.linalg.norm(wanted.states - found.states, axis=1)
        # Squared and halved, this is the cosine distance of vectors of equal length.
        self._add("states", (change / np.linalg.norm(wanted.states, axis=1)) ** 2 / 2)
        # Its first unit always primes, so that even an untrained model reaches the prompt graph.
        self.prompt(wanted.states, np.zeros(len(features), np.int64), np.zeros(1, np.int64))
        return wanted

    def prompt(self, states: Floats, sentence_ids: Ints, primes: Ints) -> PromptScores:
        wanted = self._reference.prompt(states, sentence_ids, primes)
        found = self._exported.prompt(states, sentence_ids, primes)
        self._note("conceiver_tags", wanted.conceiver_tags, found.conceiver_tags)
        # The two sides may rank the candidates differently, and differ in the last few.
        _, left, right = np.intersect1d(wanted.candidates, found.candidates, return_indices=True)
        cells = [
            np.ix_(
                np.r_[: len(primes), len(primes) + shared], np.r_[: len(ROOTS), len(ROOTS) + shared]
            )
            for shared in (left, right)
        ]
        self._note("parents", wanted.parents[cells[0]], found.parents[cells[1]])
        self._note("strengths", wanted.strengths[cells[0]], found.strengths[cells[1]])
        return wanted

    def _note(self, output: str, wanted: Floats, found: Floats) -> None:
        self._add(output, np.abs(softmax(wanted) - softmax(found)).sum(axis=-1).ravel() / 2)

    def _add(self, output: str, distances: Floats) -> None:
        self.distances.setdefault(output, []).append(distances)


def check_outputs(model: ModalModel, graphs: Network, limit: float) -> dict[str, float]:
    """Each output's mean distance from PyTorch's on built-in texts. Fails past `limit`."""
    both = _SideBySide(model.eval(), graphs)
    pipeline = Pipeline(both, model.tokenizer, model.layout)
    for text, lang in _PROBES:
        pipeline.parse(text, lang)
    distances = {name: float(np.concatenate(all_).mean()) for name, all_ in both.distances.items()}
    for name, distance in distances.items():
        if not distance <= limit:
            raise ModelError(
                f"export failed: {name} is {distance:.2g} from PyTorch's, past the limit of {limit}"
            )
    return {name: float(f"{distance:.2g}") for name, distance in distances.items()}


def check_scores(
    model: ModalModel, graphs: Network, documents: Sequence[Document]
) -> dict[str, Any]:
    """Both sides' F1 on labelled documents. Fails if int8 loses too many triples in a language."""
    pytorch, int8 = (
        f1_by_language(documents, pipeline.parse)
        for pipeline in (model.pipeline(), Pipeline(graphs, model.tokenizer, model.layout))
    )
    for lang in pytorch:
        loss = round((pytorch[lang]["triples"] or 0) - (int8[lang]["triples"] or 0), 1)
        if loss > LARGEST_TRIPLE_LOSS:
            raise ModelError(f"export failed: int8 loses {loss} points of triple F1 in {lang}")
    return {"pytorch": pytorch, "int8": int8}
