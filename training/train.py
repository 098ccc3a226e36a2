"""A training run from files to a checkpoint."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from mdp_cli.bundle import read_manifest
from mdp_cli.document import Document
from mdp_cli.errors import DeviceError, InputError, ModelError
from mdp_training.bundle_weights import load_bundle
from mdp_training.connectives.trainer import train_connectives
from mdp_training.corpus import read_corpus
from mdp_training.kinds import MODELS
from mdp_training.labels import label_units
from mdp_training.settings import ConnectiveSettings, Settings
from mdp_training.trainer import Trainer


def train(
    train_files: Sequence[Path],
    dev_files: Sequence[Path],
    folder: Path,
    settings: Settings,
    report: Callable[[str], None],
    start: Path | None = None,
    device: str = "auto",
    raw: Path | None = None,
) -> None:
    """Train from the settings' encoder, or go on from the bundle `start`."""
    device = _usable(device)
    corpus, dev = read_corpus(train_files, raw=raw), read_corpus(dev_files, raw=raw)
    try:
        if not isinstance(settings, ConnectiveSettings):
            _train_parser(corpus, dev, folder, settings, report, start, device)
        elif start:
            raise ModelError(f"{start}: the connectives recipe can't go on from a bundle")
        else:
            train_connectives(corpus, dev, folder, settings, report, device)
    except torch.OutOfMemoryError as error:
        raise DeviceError(
            "the GPU ran out of memory: use a smaller encoder, batch or length, or --device cpu"
        ) from error


def _train_parser(
    corpus: Sequence[Document],
    dev: Sequence[Document],
    folder: Path,
    settings: Settings,
    report: Callable[[str], None],
    start: Path | None,
    device: str,
) -> None:
    documents = [each for each in map(label_units, corpus) if len(each.units)]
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
    Trainer(model, documents, dev, settings, folder, report, device).run()


def _usable(device: str) -> str:
    has_gpu = device != "cpu" and torch.cuda.is_available()
    if device == "cuda" and not has_gpu:
        raise DeviceError(
            "CUDA is not available: it needs an NVIDIA GPU and a CUDA build of PyTorch; "
            "or use --device cpu"
        )
    return "cuda" if has_gpu else "cpu"
