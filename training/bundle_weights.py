"""Reading a bundle's int8 weights back as the parameters of a trainable model."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from math import prod
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors import SafetensorError
from safetensors.numpy import load_file

from mdp_cli.arrays import Array, Floats
from mdp_cli.bundle import PARAMETERS, WEIGHTS, damaged, read_manifest, read_tokenizer
from mdp_training.kinds import MODELS
from mdp_training.model import Model

Tensors = Mapping[str, Array]


@dataclass(frozen=True)
class View:
    """A stored tensor as a flat run of floats."""

    tensor: str
    scale: str | None = None
    """For int8, the tensor to multiply by, once reshaped to `scale_shape`."""
    scale_shape: tuple[int, ...] = ()
    transposed: bool = False
    """Whether the last two axes are swapped before flattening."""

    def read(self, tensors: Tensors) -> Floats:
        values = tensors[self.tensor].astype(np.float32)
        if self.scale is not None:
            values *= tensors[self.scale].reshape(self.scale_shape)
        return (values.swapaxes(-1, -2) if self.transposed else values).ravel()


@dataclass(frozen=True)
class Location:
    """Where a parameter lies in a view: its equal parts begin at `starts`.

    Fusion joins query, key and value in one tensor, and ONNX orders an LSTM's gates its own way.
    """

    view: View
    starts: tuple[int, ...]

    def read(self, tensors: Tensors, shape: tuple[int, ...]) -> Floats:
        values, length = self.view.read(tensors), prod(shape) // len(self.starts)
        parts = [values[start : start + length] for start in self.starts]
        return np.concatenate(parts).reshape(shape)


def load_bundle(folder: Path, spread: np.random.Generator | None = None) -> Model[Any]:
    """A PyTorch model with the bundle's weights. It needs no checkpoint and no download.

    To train it, give `spread`, which moves each int8 weight to a random place within its rounding
    step. From the middle of their steps, the next export would round small updates all back.
    """
    kind = read_manifest(folder).kind
    tokenizer = read_tokenizer(folder, kind)
    try:
        tensors = load_file(folder / WEIGHTS)
    except (OSError, SafetensorError) as error:
        raise damaged(folder, WEIGHTS, error) from error
    if spread:
        tensors = {name: _spread(values, spread) for name, values in tensors.items()}
    try:
        record = json.loads((folder / PARAMETERS).read_bytes())
        model = MODELS[kind.name].from_architecture(record["architecture"], tokenizer)
        for name, parameter in model.state_dict().items():
            entry = record["parameters"][name]
            location = Location(View(**entry["view"]), entry["starts"])
            parameter.copy_(torch.from_numpy(location.read(tensors, tuple(parameter.shape))))
    except (OSError, KeyError, TypeError, ValueError) as error:
        raise damaged(folder, PARAMETERS, error) from error
    return model


def _spread(values: Array, rng: np.random.Generator) -> Array:
    if values.dtype != np.int8:
        return values
    noise = rng.random(values.shape, np.float32) - np.float32(0.5)
    # The peaks stay, since they set the size of the steps.
    return np.where(np.abs(values) == np.abs(values).max(), values, values + noise)
