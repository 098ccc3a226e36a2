"""Tracing a model's networks to ONNX and fusing their operators, with optimum."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch
from optimum.exporters.onnx import OnnxConfig, export
from optimum.onnxruntime import ORTOptimizer
from optimum.onnxruntime.configuration import OptimizationConfig
from optimum.onnxruntime.utils import ORTConfigManager
from optimum.utils import NormalizedTextConfig
from torch import Tensor

from mdp_cli.errors import ModelError
from mdp_export.probes import Call
from mdp_training.model import Model

Axes = Mapping[str, Mapping[int, str]]

_ENCODER_INPUTS = ("input_ids", "attention_mask", "token_type_ids")
# An ONNX file holds at most 2 GiB, at four bytes a parameter.
_MOST_PARAMETERS = 530_000_000


class _GraphConfig(OnnxConfig):  # type: ignore[misc]
    """Describes a graph to optimum by one call that the parser made of it."""

    NORMALIZED_CONFIG_CLASS = NormalizedTextConfig
    DEFAULT_ONNX_OPSET = 18

    def __init__(self, config: Any, call: Call) -> None:
        super().__init__(config)
        self._call = call

    @property
    def inputs(self) -> Axes:
        return {
            name: {0: "batch", 1: "pieces"} if name in _ENCODER_INPUTS else {0: f"{name}_rows"}
            for name in self._call.inputs
        }

    @property
    def outputs(self) -> Axes:
        return {
            name: {axis: f"{name}_{axis}" for axis in range(output.ndim)}
            for name, output in self._call.outputs.items()
        }

    def generate_dummy_inputs(self, framework: str = "pt", **_: Any) -> dict[str, Tensor]:
        return {name: torch.tensor(array) for name, array in self._call.inputs.items()}


def fused_graph(model: Model[Any], call: Call, path: Path) -> Path:
    """Write the graph of a call in full precision, at `path` or beside it."""
    network = model.graph(call.graph)
    if sum(parameter.numel() for parameter in network.parameters()) > _MOST_PARAMETERS:
        raise ModelError(
            f"export failed: the encoder has more than {_MOST_PARAMETERS:,} parameters; "
            "train with a smaller one, or with --vocabulary-size"
        )
    network.config = model.config  # optimum expects a Hugging Face model.
    export(network, _GraphConfig(model.config, call), path, disable_dynamic_axes_fix=True)
    try:
        ORTConfigManager.check_optimization_supported_model(model.config.model_type, None)
        optimizer = ORTOptimizer([path], model.config)
    except NotImplementedError:  # optimum has no fusions for this family of encoders.
        return path
    fusion = OptimizationConfig(
        # Higher levels would bake in choices that suit only this machine.
        optimization_level=1,
        enable_transformers_specific_optimizations=True,
        # Fused, the embeddings could only be quantized with one scale for all rows.
        disable_embed_layer_norm_fusion=True,
        disable_shape_inference=True,
    )
    optimizer.optimize(fusion, path.parent, file_suffix="fused")
    return path.with_stem(f"{path.stem}_fused")
