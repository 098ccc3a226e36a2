"""Fitting a bundle's calibration to its own parses of labelled documents."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from mdp_cli.calibration import Calibration
from mdp_cli.document import Document
from mdp_cli.network import Network
from mdp_cli.scoring import parse_again
from mdp_cli.scoring.comparison import Comparison
from mdp_cli.scoring.confidence import verdicts
from mdp_training.model import Model

Pairs = Sequence[tuple[Document, Document]]

# Results round their confidence, and most would be 1. Squeezed first, they stay apart.
_SQUEEZE = 4


def parse_references(model: Model[Any], graphs: Network, references: Sequence[Document]) -> Pairs:
    pipeline = replace(model.pipeline(graphs), calibration=Calibration(1 / _SQUEEZE))
    return [(reference, parse_again(reference, pipeline.parse)) for reference in references]


def fit_calibration(pairs: Pairs) -> Calibration:
    """From the pairs of `parse_references`."""
    judged = verdicts(Comparison.of(*pair) for pair in pairs if pair[0].has_tree)
    restored = Calibration(_SQUEEZE)
    return Calibration.fit([(restored(chance), is_right) for chance, is_right in judged])
