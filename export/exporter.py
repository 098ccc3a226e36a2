"""The stages of an export, in order."""

import logging
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from mdp_cli.bundle import (
    BUNDLE_FORMAT,
    MANIFEST,
    TOKENIZER,
    Manifest,
    cuda_graph_file,
    graph_file,
    read_versioned,
)
from mdp_cli.calibration import Calibration
from mdp_cli.cores import default_threads
from mdp_cli.cuda import CudaNetwork
from mdp_cli.errors import ModelError
from mdp_cli.kinds import ENCODE_ONCE, KINDS, WITH_PRONOUNS
from mdp_cli.sessions import CPU, CpuNetwork
from mdp_export.confidence import fit_calibration, parse_references
from mdp_export.connectives import probe_patterns
from mdp_export.graphs import fused_graph
from mdp_export.parity import FP32_DISTANCE, INT8_DISTANCE, check_outputs, check_scores
from mdp_export.probes import Call, probe
from mdp_export.quantize import quantized_graph
from mdp_export.weights import write_graphs
from mdp_training.checkpoint import load_checkpoint
from mdp_training.connectives.model import ConnectiveModel
from mdp_training.corpus import read_corpus
from mdp_training.model import Model


def export_bundle(
    checkpoint: Path,
    folder: Path,
    name: str,
    version: str,
    check_files: Sequence[Path] = (),
    raw: Path | None = None,
) -> Manifest:
    """Write a bundle to `folder`, which is left as it was unless every check passes."""
    old_graphs = _replaceable_graphs(folder)
    documents = read_corpus(check_files, raw=raw)
    model, training = load_checkpoint(checkpoint)
    calls = probe_patterns(model) if isinstance(model, ConnectiveModel) else probe(model)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent, prefix=".export-") as scratch:
        traced, full, staged = (Path(scratch, stage) for stage in ("traced", "fp32", "int8"))
        for stage in (traced, full, staged):
            stage.mkdir()
        _write_graphs(model, calls, traced, full, staged)
        (staged / TOKENIZER).write_bytes(model.tokenizer.description.encode())

        # Each network lives only for its own check: together they may not fit in memory.
        graphs = model.kind.graphs
        int8 = partial(CpuNetwork, staged, graphs, default_threads())
        parity: dict[str, Any] = {
            "fp32": check_outputs(calls, CpuNetwork(full, graphs), FP32_DISTANCE),
            "int8": check_outputs(calls, int8(), INT8_DISTANCE),
            "cuda": check_outputs(calls, CudaNetwork(staged, model.kind, [CPU]), INT8_DISTANCE),
        }
        calibration = Calibration()
        if documents:
            pairs = parse_references(model, int8(), documents)
            parity["scores"], calibration = check_scores(model, pairs), fit_calibration(pairs)
        sizes = {path.name: path.stat().st_size for path in sorted(staged.iterdir())}
        provenance = {"training": training, "parity": parity}
        manifest = Manifest(
            model.kind, name, version, model.layout, sizes, provenance, model.discourse, calibration
        )
        manifest.write(staged)
        folder.mkdir(exist_ok=True)
        for file in [*sizes, MANIFEST]:
            (staged / file).replace(folder / file)
    for graph in old_graphs - set(graphs):
        for file in (graph_file(graph), cuda_graph_file(graph)):
            (folder / file).unlink(missing_ok=True)
    return manifest


def _write_graphs(
    model: Model[Any], calls: Sequence[Call], traced: Path, full: Path, staged: Path
) -> None:
    """The fp32 graphs go to `full`, and the int8 and CUDA ones to `staged`."""
    graphs = {}
    for graph in model.kind.graphs:
        sample = next(call for call in calls if call.graph == graph)
        with quietly():
            fused = fused_graph(model, sample, traced / graph_file(graph))
            graphs[graph] = quantized_graph(fused)
        fused.replace(full / graph_file(graph))
    write_graphs(graphs, model, staged)


def _replaceable_graphs(folder: Path) -> set[str]:
    """The graphs of the bundle that is in a folder now, which may be of another kind."""
    if not folder.exists() or not any(folder.iterdir()):
        return set()
    try:
        kind = KINDS[read_versioned(folder, MANIFEST, BUNDLE_FORMAT)["kind"]]
    except ModelError as error:
        raise ModelError(
            f"{folder}: it is not empty and is not a bundle; choose a new folder"
        ) from error
    return set((WITH_PRONOUNS if kind is ENCODE_ONCE else kind).graphs)


@contextmanager
def quietly() -> Iterator[None]:
    """Hide the tracer's and the optimizer's remarks; the parity check judges the result."""
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(logging.NOTSET)
