"""The stages of an export, in order."""

import logging
import shutil
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from mdp_cli.bundle import BUNDLE_FORMAT, MANIFEST, TOKENIZER, Manifest, read_versioned
from mdp_cli.errors import ModelError
from mdp_cli.sessions import OnnxNetwork
from mdp_export.graphs import fused_graphs
from mdp_export.parity import FP32_DISTANCE, INT8_DISTANCE, check_outputs, check_scores
from mdp_export.quantize import quantized_graph
from mdp_export.weights import write_graphs
from mdp_training.checkpoint import load_checkpoint
from mdp_training.corpus import read_corpus


def export_bundle(
    checkpoint: Path, folder: Path, name: str, version: str, check_files: Sequence[Path] = ()
) -> Manifest:
    """Write a bundle to `folder`, which is left as it was unless every check passes."""
    _refuse_other_files(folder)
    documents = read_corpus(check_files)
    model, training = load_checkpoint(checkpoint)
    model.eval()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent, prefix=".export-") as scratch:
        traced, full, staged = (Path(scratch, stage) for stage in ("traced", "fp32", "int8"))
        for stage in (traced, full, staged):
            stage.mkdir()
        with _quietly():
            fused = fused_graphs(model, traced)
            for graph, path in fused.items():
                shutil.copyfile(path, full / graph)
            graphs = {graph: quantized_graph(path) for graph, path in fused.items()}
        write_graphs(graphs, model, staged)
        (staged / TOKENIZER).write_bytes(model.tokenizer.description.encode())

        int8 = OnnxNetwork(staged)
        parity: dict[str, Any] = {
            "fp32": check_outputs(model, OnnxNetwork(full), FP32_DISTANCE),
            "int8": check_outputs(model, int8, INT8_DISTANCE),
        }
        if documents:
            parity["scores"] = check_scores(model, int8, documents)
        sizes = {path.name: path.stat().st_size for path in sorted(staged.iterdir())}
        provenance = {"training": training, "parity": parity}
        manifest = Manifest(name, version, model.layout, sizes, provenance)
        manifest.write(staged)
        folder.mkdir(exist_ok=True)
        for file in [*sizes, MANIFEST]:
            (staged / file).replace(folder / file)
    return manifest


def _refuse_other_files(folder: Path) -> None:
    if folder.exists() and any(folder.iterdir()):
        try:
            read_versioned(folder, MANIFEST, BUNDLE_FORMAT)
        except ModelError as error:
            raise ModelError(
                f"{folder}: it is not empty and is not a bundle; choose a new folder"
            ) from error


@contextmanager
def _quietly() -> Iterator[None]:
    """Hide the tracer's and the optimizer's remarks; the parity check judges the result."""
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(logging.NOTSET)
