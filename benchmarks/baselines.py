"""What compare.py times beside `mdp parse`. Each runs as a process of its own.

Usage: python benchmarks/baselines.py FUNCTION ARGUMENT...
"""

import json
import os
import sys
import time
from pathlib import Path
from statistics import median
from typing import Any

from mdp_cli.cores import default_threads

# Random weights take the same time as trained ones, and need no download.
PAPER_ENCODERS: dict[str, tuple[int, dict[str, Any]]] = {
    "en": (
        384,
        {
            "model_type": "bert",
            "hidden_size": 1024,
            "num_hidden_layers": 24,
            "num_attention_heads": 16,
            "intermediate_size": 4096,
        },
    ),
    "zh": (512, {"model_type": "xlm-roberta", "max_position_embeddings": 514}),
}
PAPER_PASSES = 5


def texts(path: str) -> list[tuple[str, Any]]:
    records = map(json.loads, Path(path).read_bytes().splitlines())
    return [(record["text"], record["lang"]) for record in records]


def prepare(folder: str, *paths: str) -> None:
    """Untimed: the checkpoint, the fp32 bundle, the bare encoder, and each file's word pieces."""
    import shutil
    from dataclasses import replace

    import onnx

    from mdp_cli.bundle import TOKENIZER, WEIGHTS, graph_file, read_manifest, shipped_bundle
    from mdp_cli.encode_once.windows import WindowMaker
    from mdp_cli.units import find_units
    from mdp_export.exporter import quietly
    from mdp_export.graphs import fused_graph
    from mdp_export.probes import probe
    from mdp_export.rewriting import replace_nodes
    from mdp_training.bundle_weights import load_bundle
    from mdp_training.checkpoint import save_checkpoint

    scratch, bundle = Path(folder), shipped_bundle()
    model = load_bundle(bundle)
    save_checkpoint(scratch / "checkpoint", model, {})

    full = scratch / "fp32"
    full.mkdir()
    for name, call in {call.graph: call for call in reversed(probe(model))}.items():
        with quietly():
            fused_graph(model, call, scratch / graph_file(name)).replace(full / graph_file(name))
    shutil.copy(bundle / TOKENIZER, full)
    replace(read_manifest(bundle), files={}).write(full)

    # The shipped graph, cut off where the encoder's output is laid flat for the heads.
    encoder = onnx.load(bundle / graph_file("event"), load_external_data=False)
    graph = encoder.graph
    last_norm = [node for node in graph.node if "/encoder/" in node.output[0]][-1]
    graph.ClearField("output")
    graph.output.add(name=last_norm.output[0])
    replace_nodes(graph, graph.node)
    (scratch / "encoder.onnx").write_bytes(encoder.SerializeToString())
    shutil.copy(bundle / WEIGHTS, scratch)

    maker = WindowMaker(model.tokenizer, model.layout.window)
    for number, path in enumerate(paths):
        windows = [
            w.pieces.tolist() for text in texts(path) for w in maker.windows(find_units(*text))
        ]
        (scratch / f"pieces{number}.json").write_text(json.dumps(windows))


def encoder(folder: str, number: str) -> None:
    """The limit: no command line, no tokenizer and no heads, with the same threads."""
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    from concurrent.futures import ThreadPoolExecutor

    import numpy as np

    from mdp_cli.sessions import Session

    session = Session(Path(folder, "encoder.onnx"))
    windows = json.loads(Path(folder, f"pieces{number}.json").read_text())
    with ThreadPoolExecutor(default_threads()) as pool:
        for _ in pool.map(session, ({"input_ids": np.array([ids])} for ids in windows)):
            pass


def pytorch(folder: str, path: str) -> None:
    """Also writes its seconds after start-up to a file, since importing PyTorch takes several."""
    import torch

    from mdp_training.checkpoint import load_checkpoint

    torch.set_num_threads(default_threads())
    torch.set_flush_denormal(True)
    pipeline = load_checkpoint(Path(folder, "checkpoint"))[0].pipeline()
    started = time.perf_counter()
    for text, lang in texts(path):
        print(pipeline.parse(text, lang).to_json(), flush=True)
    Path(folder, "seconds").write_text(str(time.perf_counter() - started))


def paper(folder: str, lang: str) -> None:
    """Writes the seconds of one event's encoder pass to a file."""
    import torch
    from transformers import AutoConfig, AutoModel

    torch.set_num_threads(default_threads())
    length, architecture = PAPER_ENCODERS[lang]
    model = AutoModel.from_config(AutoConfig.for_model(**architecture)).eval()
    seconds = []
    with torch.inference_mode():
        for _ in range(1 + PAPER_PASSES):
            started = time.perf_counter()
            model(torch.randint(5, 1000, (1, length)))
            seconds.append(time.perf_counter() - started)
    Path(folder, "seconds").write_text(str(median(seconds[1:])))


if __name__ == "__main__":
    functions: dict[str, Any] = {f.__name__: f for f in (prepare, encoder, pytorch, paper)}
    functions[sys.argv[1]](*sys.argv[2:])
