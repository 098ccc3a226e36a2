"""Tracing the two networks to ONNX and fusing their operators, with optimum."""

from pathlib import Path
from typing import Any, ClassVar

import torch
from optimum.exporters.onnx import OnnxConfig, export
from optimum.onnxruntime import ORTOptimizer
from optimum.onnxruntime.configuration import OptimizationConfig
from optimum.utils import NormalizedTextConfig
from torch import Tensor, nn

from mdp_cli.bundle import EVENT_GRAPH, PROMPT_GRAPH
from mdp_cli.windows import Feature
from mdp_training.model import ModalModel

Axes = dict[str, dict[int, str]]


class _GraphConfig(OnnxConfig):  # type: ignore[misc]
    NORMALIZED_CONFIG_CLASS = NormalizedTextConfig
    DEFAULT_ONNX_OPSET = 18


class _EventConfig(_GraphConfig):
    inputs: ClassVar[Axes] = {
        "input_ids": {0: "batch", 1: "pieces"},
        "attention_mask": {0: "batch", 1: "pieces"},
        "features": {0: "units"},
    }
    outputs: ClassVar[Axes] = {"states": {0: "units"}, "event_tags": {0: "units"}}

    def generate_dummy_inputs(self, framework: str = "pt", **_: Any) -> dict[str, Tensor]:
        pieces = torch.ones(1, 7, dtype=torch.long)
        features = torch.ones(5, len(Feature), dtype=torch.long)
        return {"input_ids": pieces, "attention_mask": pieces.clone(), "features": features}


class _PromptConfig(_GraphConfig):
    inputs: ClassVar[Axes] = {
        "states": {0: "units"},
        "sentence_ids": {0: "units"},
        "primes": {0: "events"},
    }
    outputs: ClassVar[Axes] = {
        "conceiver_tags": {0: "units"},
        "candidates": {0: "candidate_count"},
        "parents": {0: "rows", 1: "columns"},
        "strengths": {0: "rows", 1: "columns"},
    }

    def generate_dummy_inputs(self, framework: str = "pt", **_: Any) -> dict[str, Tensor]:
        return {
            "states": torch.zeros(40, self._config.hidden_size),
            "sentence_ids": torch.arange(40) // 10,
            "primes": torch.tensor([1, 12, 30]),
        }


def fused_graphs(model: ModalModel, scratch: Path) -> dict[str, Path]:
    """Write both graphs in full precision; return their paths by their names in a bundle."""
    config = model.event_model.encoder.config
    return {
        EVENT_GRAPH: _fused(model.event_model, _EventConfig(config), config, scratch / EVENT_GRAPH),
        PROMPT_GRAPH: _fused(
            model.prompt_model, _PromptConfig(config), config, scratch / PROMPT_GRAPH
        ),
    }


def _fused(network: nn.Module, graph_config: _GraphConfig, config: Any, path: Path) -> Path:
    network.config = config  # optimum expects a Hugging Face model.
    export(network, graph_config, path, disable_dynamic_axes_fix=True)
    fusion = OptimizationConfig(
        # Higher levels would bake in choices that suit only this machine.
        optimization_level=1,
        enable_transformers_specific_optimizations=True,
        # Fused, the embeddings could only be quantized with one scale for all rows.
        disable_embed_layer_norm_fusion=True,
        disable_shape_inference=True,
    )
    ORTOptimizer([path], config).optimize(fusion, path.parent, file_suffix="fused")
    return path.with_stem(f"{path.stem}_fused")
