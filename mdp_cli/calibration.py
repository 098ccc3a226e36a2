"""Turning the model's own probabilities into chances of being right."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, log

import numpy as np

Verdict = tuple[float, bool]
"""A confidence, and whether its prediction was right."""

_SUREST = 1 - 1e-6
_NEWTON_STEPS = 25
# Pulls the fit towards no change, which matters only where verdicts are few or all alike.
_PRIOR = 2.0


@dataclass(frozen=True)
class Calibration:
    """Platt's scaling: a line through the log odds. By default it changes nothing."""

    slope: float = 1.0
    intercept: float = 0.0

    def __post_init__(self) -> None:
        if not (0 < self.slope < 20 and abs(self.intercept) < 20):
            raise ValueError("its calibration is out of range")

    def __call__(self, probability: float) -> float:
        return 1 / (1 + exp(-self.slope * _log_odds(probability) - self.intercept))

    @classmethod
    def fit(cls, verdicts: Sequence[Verdict]) -> "Calibration":
        """The likeliest line, by Newton's method. It never reverses the order of predictions."""
        inputs = np.array([(_log_odds(chance), 1) for chance, _ in verdicts]).reshape(-1, 2)
        wanted = np.array([is_right for _, is_right in verdicts])
        # From zero, where the curve is steepest, the steps can't overshoot.
        unchanged, line = np.array([1.0, 0.0]), np.zeros(2)
        for _ in range(_NEWTON_STEPS):
            chances = 1 / (1 + np.exp(-inputs @ line))
            gradient = inputs.T @ (chances - wanted) + _PRIOR * (line - unchanged)
            curvature = (inputs.T * chances * (1 - chances)) @ inputs + _PRIOR * np.eye(2)
            line -= np.linalg.solve(curvature, gradient)
        slope, intercept = line.round(3).tolist()
        return cls(slope, intercept) if slope > 0 else cls()


def _log_odds(probability: float) -> float:
    bounded = min(max(probability, 1 - _SUREST), _SUREST)
    return log(bounded / (1 - bounded))
