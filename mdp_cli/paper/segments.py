"""Segments: the overlapping sequences in which the encoder reads a run of pieces of any length."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mdp_cli.arrays import Floats, Ints
from mdp_cli.network import Network
from mdp_cli.tokenizer import Tokenizer


@dataclass(frozen=True)
class Segment:
    """The sequence `opening + run[covers] + [closing]`."""

    opening: list[int]
    run: Ints
    covers: slice
    closing: int

    @property
    def places(self) -> slice:
        """Where in the sequence the covered pieces are."""
        return slice(len(self.opening), len(self) - 1)

    def __len__(self) -> int:
        return len(self.opening) + int(self.covers.stop - self.covers.start) + 1


def cut(
    tokenizer: Tokenizer, run: Ints, max_length: int, stride: int, prompt: Sequence[int] = ()
) -> list[Segment]:
    """`[CLS] run [SEP]` or `[CLS] prompt [SEP] run [SEP]`, in segments that leave no piece out."""
    opening = [tokenizer.opening, *prompt, tokenizer.closing] if prompt else [tokenizer.opening]
    room = max_length - len(opening) - 1
    step = min(stride, room)
    return [
        Segment(opening, run, slice(start, min(start + room, len(run))), tokenizer.closing)
        for start in range(0, max(len(run) - room, 0) + step, step)
    ]


def encoder_inputs(segments: Sequence[Segment]) -> dict[str, Ints]:
    """An encoder's three inputs, each [segments, pieces], padded to the longest segment."""
    ids, mask, types = np.zeros((3, len(segments), max(map(len, segments))), np.int64)
    for row, segment in enumerate(segments):
        ids[row] = segment.closing
        ids[row, : segment.places.start] = segment.opening
        ids[row, segment.places] = segment.run[segment.covers]
        mask[row, : len(segment)] = 1
        # What follows a prompt is the second text of a pair.
        types[row, segment.places.start :] = len(segment.opening) > 1
    return {"input_ids": ids, "attention_mask": mask, "token_type_ids": types}


def coverage(segments: Sequence[Segment]) -> Floats:
    """[pieces, 1] how many of a run's segments hold each piece."""
    counts = np.zeros((len(segments[0].run), 1), np.float32)
    for segment in segments:
        counts[segment.covers] += 1
    return counts


def read_segments(network: Network, graph: str, segments: Sequence[Segment]) -> list[Floats]:
    """A graph's outputs for each piece of a run, averaged over the segments that hold it."""
    counts = coverage(segments)
    means: list[Floats] = []
    # One at a time: dynamic int8 scales depend on the whole input.
    read = network.run_each(graph, (encoder_inputs([segment]) for segment in segments))
    for segment, outputs in zip(segments, read, strict=True):
        means = means or [np.zeros((len(counts), out.shape[-1]), np.float32) for out in outputs]
        for mean, output in zip(means, outputs, strict=True):
            mean[segment.covers] += output[0, segment.places] / counts[segment.covers]
    return means
