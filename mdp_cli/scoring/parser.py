"""A parser for scoring: a whole precision-recall curve needs the candidates that are rejected."""

from dataclasses import replace
from pathlib import Path

from mdp_cli.bundle import read_manifest, shipped_bundle
from mdp_cli.connectives.pipeline import ConnectivePipeline
from mdp_cli.devices import Device
from mdp_cli.errors import ModelError
from mdp_cli.kinds import CONNECTIVES
from mdp_cli.parser import Parser
from mdp_cli.scoring.entries import Layers


class ScoringParser(Parser):
    """It finds those of the `wanted` layers that the model can, which are its `layers`.

    A connective whose confidence is under `threshold` is one that the model would not report.
    """

    def __init__(
        self, model: Path | None, device: Device, threads: int | None, workload: int, wanted: Layers
    ) -> None:
        folder = model or shipped_bundle()
        manifest = read_manifest(folder)
        self.layers = wanted & Layers(manifest.kind is not CONNECTIVES, manifest.discourse)
        if not any(self.layers):
            raise ModelError(f"{folder}: this model was not trained to find {wanted}")
        super().__init__(
            model, device, threads, workload=workload, discourse=self.layers.connectives
        )
        self.threshold = 0.0
        if isinstance(self._pipeline, ConnectivePipeline):
            self.threshold = self._pipeline.threshold
            self._pipeline = replace(self._pipeline, threshold=0)
