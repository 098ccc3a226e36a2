"""A training run from files to a checkpoint."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from mdp_cli.bundle import read_manifest
from mdp_cli.errors import DeviceError, InputError, ModelError
from mdp_training.bundle_weights import load_bundle
from mdp_training.corpus import read_corpus
from mdp_training.kinds import MODELS
from mdp_training.labels import label_units
from mdp_training.settings import Settings
from mdp_training.trainer import Trainer


def train(
    train_files: Sequence[Path],
    dev_files: Sequence[Path],
    folder: Path,
    settings: Settings,
    report: Callable[[str], None],
    start: Path | None = None,
    device: str = "auto",
) -> None:
    """Train from the settings' encoder, or go on from the bundle `start`."""
    device = _usable(device)
    documents = [each for each in map(label_units, read_corpus(train_files)) if len(each.units)]
    dev = read_corpus(dev_files)
    if not any(document.labels for document in documents):
        raise InputError("the training files hold no labelled nodes")
    torch.manual_seed(settings.seed)
    if start is None:
        model = MODELS[settings.kind].from_pretrained(settings, documents)
    else:
        manifest = read_manifest(start)
        if manifest.kind.name != settings.kind:
            raise ModelError(f"{start}: its kind is {manifest.kind.name}, not {settings.kind}")
        model = load_bundle(start, spread=np.random.default_rng(settings.seed))
        settings = replace(settings, encoder=manifest.title, word_list="")
    report(
        f"training {settings.kind} on {len(documents)} documents, choosing on {len(dev)} ({device})"
    )
    try:
        Trainer(model, documents, dev, settings, folder, report, device).run()
    except torch.OutOfMemoryError as error:
        raise DeviceError(
            "the GPU ran out of memory: use a smaller encoder, batch or length, or --device cpu"
        ) from error


def _usable(device: str) -> str:
    has_gpu = device != "cpu" and torch.cuda.is_available()
    if device == "cuda" and not has_gpu:
        raise DeviceError(
            "CUDA is not available: it needs an NVIDIA GPU and a CUDA build of PyTorch; "
            "or use --device cpu"
        )
    return "cuda" if has_gpu else "cpu"
