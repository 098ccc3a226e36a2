"""From BIO scores to spans."""

from collections.abc import Sequence

import numpy as np

from mdp_cli.arrays import Floats
from mdp_cli.document import Span
from mdp_cli.network import BEGIN, INSIDE, OUTSIDE
from mdp_cli.units import Units


def softmax(logits: Floats) -> Floats:
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True), np.float32)


def tagged_spans(units: Units, first: int, tags: Floats) -> list[Span]:
    """The best spans under the BIO logits of the units from `first` on. None leaves a sentence."""
    logits = tags.tolist()
    return [
        (start + begin, start + end)
        for start, stop in units.sentence_ranges(first, first + len(logits))
        for begin, end in best_spans(logits[start - first : stop - first])
    ]


def span_chance(chances: Floats, start: int, stop: int) -> float:
    """How likely exactly these rows of BIO probabilities are a span: its least sure tag decides."""
    ends = 1 - chances[stop : stop + 1, INSIDE]
    return float(min(chances[start, BEGIN], *chances[start + 1 : stop, INSIDE], *ends, 1))


def best_spans(logits: Sequence[Sequence[float]]) -> list[Span]:
    """The spans of one sentence's best tagging in which INSIDE only continues a span.

    >>> best_spans([[0, 2, 0], [0, 0, 2], [2, 0, 0], [0, 1, 2]])
    [(0, 2), (3, 4)]
    """
    # Viterbi over two states: the last unit was outside a span, or in one.
    outside, within = 0.0, float("-inf")
    steps = []
    for scores in logits:
        free = max(outside, within)
        began, continued = free + scores[BEGIN], within + scores[INSIDE]
        steps.append((within > outside, continued > began))
        outside, within = free + scores[OUTSIDE], max(began, continued)

    spans = []
    in_span, stop = within > outside, len(steps)
    for unit in reversed(range(len(steps))):
        was_within, continues = steps[unit]
        if in_span and continues:
            continue
        if in_span:
            spans.append((unit, stop))
        in_span, stop = was_within, unit
    return spans[::-1]
