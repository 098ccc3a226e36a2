"""Training with early stopping. Only a small network learns, so a run keeps no resume point."""

import random
import time
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import asdict
from math import inf
from pathlib import Path
from statistics import fmean
from typing import Any

import torch

from mdp_cli.document import Document
from mdp_cli.errors import InputError, ModelError
from mdp_training.checkpoint import CHECKPOINT_FILES, save_checkpoint
from mdp_training.connectives.marks import Marked, mark_units
from mdp_training.connectives.model import ConnectiveModel
from mdp_training.settings import ConnectiveSettings


def train_connectives(
    corpus: Sequence[Document],
    dev: Sequence[Document],
    folder: Path,
    settings: ConnectiveSettings,
    report: Callable[[str], None],
    device: str,
) -> None:
    documents, held_out = marked_documents(corpus), marked_documents(dev)
    if any((folder / name).exists() for name in CHECKPOINT_FILES):
        raise ModelError(f"{folder}: it holds another model; choose a new folder")
    torch.manual_seed(settings.seed)
    model = ConnectiveModel.from_pretrained(settings, documents).to(device)
    folder.mkdir(parents=True, exist_ok=True)  # A folder that can't be made fails now, not later.
    report(
        f"training {settings.kind} on {len(corpus)} documents, choosing on {len(dev)} ({device})"
    )
    save_checkpoint(folder, model, fit(model, documents, held_out, settings, report))


def marked_documents(documents: Sequence[Document]) -> list[Marked]:
    """A document whose connectives are not labelled would teach that it has none."""
    for document in documents:
        if document.connectives is None:
            raise InputError(f"document {document.id}: its connectives are not labelled")
    return list(map(mark_units, documents))


def fit(
    model: ConnectiveModel,
    documents: Sequence[Marked],
    dev: Sequence[Marked],
    settings: ConnectiveSettings,
    report: Callable[[str], None],
) -> dict[str, Any]:
    """Leave the model at the epoch of least dev loss, else the last. Returns the run's record."""
    started = time.monotonic()
    torch.set_flush_denormal(True)  # Denormal numbers slow a CPU many times over.
    rng = random.Random(settings.seed)
    report(f"reading the candidates of {len(model.layout.patterns)} patterns")
    held_out = model.examples(dev, settings.task)
    if dev and not len(held_out.classes):
        raise InputError("the dev files hold no candidates")
    epochs = model.plan(documents, settings, rng)
    optimizer = model.optimizer(model, settings)
    network = model.candidate_model
    least, kept, weights = inf, 0, network.state_dict()
    for epoch, steps in enumerate(epochs, 1):
        losses = []
        for place, step in enumerate(steps, (epoch - 1) * len(steps)):
            loss = model.loss(step, rng)
            loss.backward()
            optimizer.descend(place, len(epochs) * len(steps))
            losses.append(loss.item())
        with torch.no_grad():
            dev_loss = model.loss_on(held_out).item()
        on_dev = f", dev loss {dev_loss:.3f}" if dev else ""
        report(f"epoch {epoch}: loss {fmean(losses):.3f}{on_dev}")
        if dev_loss < least or not dev:
            least, kept, weights = dev_loss, epoch, deepcopy(network.state_dict())
        elif epoch - kept >= settings.patience:
            break
    network.load_state_dict(weights)
    report(f"keeping epoch {kept}")
    return {
        "settings": asdict(settings),
        "minutes": round((time.monotonic() - started) / 60, 1),
        "epoch": kept,
        "dev": {"loss": round(least, 4)} if dev else {},
    }
