"""The network's input: a candidate's mean vector, between those of the words around it."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice

import numpy as np

from mdp_cli.arrays import Floats
from mdp_cli.connectives.layout import ConnectiveLayout
from mdp_cli.connectives.patterns import Candidate, Parts, covered
from mdp_cli.network import Network
from mdp_cli.paper.pieces import UnitTokenizer
from mdp_cli.paper.segments import cut, encoder_inputs
from mdp_cli.units import Units


class WordTokenizer(UnitTokenizer):
    def _unit_ids(self, unit: str, spaced: bool) -> list[int]:
        # As in the paper: an encoder would cut a treebank's "n't" into three pieces.
        return super()._unit_ids(*(("not", True) if unit == "n't" else (unit, spaced)))


def candidate_features(
    network: Network,
    tokenizer: UnitTokenizer,
    layout: ConnectiveLayout,
    units: Units,
    candidates: Sequence[Candidate],
) -> Iterator[Floats]:
    """[(2 * context + 1) * H] for each candidate. Only their sentences are read, each alone."""
    pieces = tokenizer.encode(units)
    ranges = {
        int(units.sentence_ids[span[0]]): span for span in units.sentence_ranges(0, len(units))
    }
    grouped = groupby(candidates, lambda each: ranges[int(units.sentence_ids[each.parts[0][0]])])
    sentences = [
        (span, list(own), cut(tokenizer, pieces.of(*span), layout.max_length, layout.max_length))
        for span, own in grouped
    ]
    feeds = (encoder_inputs([segment]) for *_, segments in sentences for segment in segments)
    read = network.run_each("word", feeds)
    for (first, stop), own, segments in sentences:
        outputs = islice(read, len(segments))
        states = np.concatenate([states[0] for [states] in outputs])
        words = states[pieces.starts[first:stop] - pieces.starts[first]]
        for parts, _ in own:
            in_sentence = tuple((start - first, end - first) for start, end in parts)
            yield joined(words, in_sentence, layout.context)


def joined(words: Floats, parts: Parts, context: int) -> Floats:
    """From a sentence's vectors [U, H]. Context past either end of it is zeros."""
    first, stop = parts[0][0], parts[-1][1]
    before, after = words[max(0, first - context) : first], words[stop : stop + context]
    rows = np.zeros((2 * context + 1, words.shape[1]), np.float32)
    rows[context - len(before) : context] = before
    rows[context] = words[covered(parts)].mean(axis=0)
    rows[context + 1 : context + 1 + len(after)] = after
    return rows.ravel()
