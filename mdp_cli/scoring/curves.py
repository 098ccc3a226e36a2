"""How precision falls as less confident predictions are accepted."""

from collections.abc import Iterable
from itertools import groupby, pairwise

Curve = list[tuple[float, float]]
"""Points (x, y), in percent."""


def precision_curve(predictions: Iterable[tuple[float, bool]], wanted: int) -> Curve:
    """(recall, precision) at each threshold, from (confidence, is right) pairs.

    Predictions of equal confidence are accepted together.
    """
    curve = []
    right = accepted = 0
    for _, tied in groupby(sorted(predictions, reverse=True), key=lambda pair: pair[0]):
        verdicts = [is_right for _, is_right in tied]
        right, accepted = right + sum(verdicts), accepted + len(verdicts)
        curve.append((100 * right / max(wanted, 1), 100 * right / accepted))
    return curve


def average_precision(curve: Curve) -> float | None:
    """The area under the curve's steps, with no interpolation. Recall never reached adds 0."""
    steps = pairwise([(0.0, 0.0), *curve])
    area = sum((recall - last) * precision for (last, _), (recall, precision) in steps)
    return round(area / 100, 1) if curve else None
