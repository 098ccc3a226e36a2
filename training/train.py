"""A training run from files to a checkpoint."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import torch

from mdp_cli.bundle import read_manifest
from mdp_training.bundle_weights import load_bundle
from mdp_training.corpus import read_corpus
from mdp_training.examples import label_units
from mdp_training.pretrained import new_model
from mdp_training.settings import Settings
from mdp_training.trainer import Trainer


def train(
    train_files: Sequence[Path],
    dev_files: Sequence[Path],
    folder: Path,
    settings: Settings,
    report: Callable[[str], None],
    start: Path | None = None,
) -> None:
    """Train from the settings' encoder, or go on from the bundle `start`."""
    documents = [label_units(document) for document in read_corpus(train_files)]
    dev = read_corpus(dev_files)
    torch.manual_seed(settings.seed)
    if start is None:
        model = new_model(settings, (document.units.spelling for document in documents))
    else:
        model, manifest = load_bundle(start), read_manifest(start)
        settings = replace(settings, encoder=manifest.title, word_list="")
    report(f"training on {len(documents)} documents, choosing on {len(dev)}")
    Trainer(model, documents, dev, settings, folder, report).run()
