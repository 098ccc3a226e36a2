"""How well the nodes' confidence tells right edges from wrong ones."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from mdp_cli.calibration import Verdict
from mdp_cli.document import LANGUAGES
from mdp_cli.scoring.comparison import Comparison
from mdp_cli.scoring.curves import Curve, precision_curve

_BINS = 10


def verdicts(comparisons: Iterable[Comparison]) -> list[Verdict]:
    """For each predicted node with a confidence. It is right if its whole triple is."""
    return [
        (confidence, edge in comparison.reference.edges)
        for comparison in comparisons
        for edge, confidence in comparison.predicted.confidences.items()
    ]


def calibration_error(judged: Sequence[Verdict]) -> float | None:
    """The mean gap between confidence and precision, over ten bins of equal width, from 0 to 1."""
    gaps: dict[int, float] = defaultdict(float)
    for confidence, is_right in judged:
        gaps[min(int(confidence * _BINS), _BINS - 1)] += confidence - is_right
    return round(sum(map(abs, gaps.values())) / len(judged), 3) if judged else None


def coverage_curves(comparisons: Sequence[Comparison]) -> dict[str, Curve]:
    """For each language, precision against the share of predicted nodes that a threshold keeps."""
    curves = {}
    for lang in LANGUAGES:
        judged = verdicts(own for own in comparisons if own.document and own.document.lang == lang)
        # Precision times the share kept is the share that is kept and right.
        curve = precision_curve(judged, len(judged))
        if points := [(100 * right / precision, precision) for right, precision in curve if right]:
            curves[f"{lang} (calibration error {calibration_error(judged)})"] = points
    return curves
