"""The training loop: seeded, scored on dev after each epoch, and resumable."""

import hashlib
import json
import pickle
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

import torch

from mdp_cli.atomic import remove_leftovers, replacing
from mdp_cli.bundle import damaged
from mdp_cli.document import Document
from mdp_cli.errors import ModelError
from mdp_cli.scoring import f1_by_language
from mdp_training.checkpoint import CHECKPOINT_FILES, CHECKPOINT_FORMAT, save_checkpoint
from mdp_training.labels import Labelled
from mdp_training.model import Model
from mdp_training.settings import Settings

RESUME = "resume.pt"
_STEPS_PER_REPORT = 200
_SECONDS_PER_REPORT = 60
# A large model's state takes long to write, so it is written less often than progress is shown.
_WORK_PER_SAVE = 10


@dataclass
class _Progress:
    step: int = 0
    seconds: float = 0.0
    best: float = -1.0


class Trainer:
    """Trains `model`, and keeps in `folder` the epoch with the best dev triples (else the last)."""

    def __init__(
        self,
        model: Model[Any],
        documents: Sequence[Labelled],
        dev: Sequence[Document],
        settings: Settings,
        folder: Path,
        report: Callable[[str], None],
        device: str,
    ) -> None:
        self._model = model
        self._dev = dev
        self._settings = settings
        self._folder = folder
        self._report = report
        self._fingerprint = _fingerprint(model, documents, dev, settings)
        self._epochs = model.plan(documents, settings, random.Random(settings.seed))
        self._total = sum(map(len, self._epochs))
        self._optimizer = model.optimizer(model.to(device), settings)
        self._progress = _Progress()
        self._next_save = 0.0
        torch.set_flush_denormal(True)  # Denormal numbers slow a CPU many times over.
        if device == "cuda":
            torch.set_float32_matmul_precision("high")  # TensorFloat-32, where the GPU has it.

    def run(self) -> None:
        self._resume()
        progress = self._progress
        started = time.monotonic() - progress.seconds
        reported = progress.seconds
        losses = []
        epoch_start = 0
        for epoch, steps in enumerate(self._epochs, 1):
            epoch_stop = epoch_start + len(steps)
            for step in steps[progress.step - epoch_start :]:
                losses.append(self._learn(step))
                progress.step += 1
                progress.seconds = time.monotonic() - started
                ends_epoch = progress.step == epoch_stop
                if (
                    ends_epoch
                    or progress.step % _STEPS_PER_REPORT == 0
                    or progress.seconds > reported + _SECONDS_PER_REPORT
                ):
                    self._report(
                        f"epoch {epoch}, step {progress.step}/{self._total}: "
                        f"loss {fmean(losses):.3f}, {progress.seconds / 60:.1f} min"
                    )
                    losses, reported = [], progress.seconds
                    if ends_epoch:
                        self._finish_epoch(epoch)
                    if ends_epoch or time.monotonic() > self._next_save:
                        self._save_resume_point()
            epoch_start = epoch_stop

    def _learn(self, step: object) -> float:
        # Seeding each step makes a resumed run equal an unbroken one.
        rng = random.Random(f"{self._settings.seed}:{self._progress.step}")
        torch.manual_seed(rng.getrandbits(32))
        loss = self._model.train().loss(step, rng)
        loss.backward()
        self._optimizer.descend(self._progress.step, self._total)
        return loss.item()

    def _finish_epoch(self, epoch: int) -> None:
        scores = f1_by_language(self._dev, self._model.pipeline().parse)
        for lang, measures in scores.items():
            self._report(f"  dev {lang}: " + ", ".join(f"{k} {v}" for k, v in measures.items()))
        progress = self._progress
        quality = fmean([measures["triples"] or 0.0 for measures in scores.values()] or [0.0])
        if quality >= progress.best:
            progress.best = quality
            training = {
                "settings": asdict(self._settings),
                "minutes": round(progress.seconds / 60, 1),
                "epoch": epoch,
                "dev": scores,
            }
            save_checkpoint(self._folder, self._model, training)

    def _save_resume_point(self) -> None:
        started = time.monotonic()
        self._folder.mkdir(parents=True, exist_ok=True)
        state = {
            "format": CHECKPOINT_FORMAT,
            "fingerprint": self._fingerprint,
            "progress": asdict(self._progress),
            "model": self._model.state_dict(),
            "optimizer": self._optimizer.state_dict(),
        }
        with replacing(self._folder / RESUME) as path:
            torch.save(state, path)
        self._next_save = started + _WORK_PER_SAVE * (time.monotonic() - started)

    def _resume(self) -> None:
        for name in (RESUME, *CHECKPOINT_FILES):
            remove_leftovers(self._folder / name)
        if not (self._folder / RESUME).exists():
            if any((self._folder / name).exists() for name in CHECKPOINT_FILES):
                raise ModelError(f"{self._folder}: it holds another model; choose a new folder")
            self._save_resume_point()  # A folder that can't be written fails now, not later.
            return
        try:
            state = torch.load(self._folder / RESUME, map_location="cpu", weights_only=True)
        except (RuntimeError, EOFError, pickle.UnpicklingError) as error:
            raise damaged(self._folder, RESUME, error) from error
        if state["format"] > CHECKPOINT_FORMAT:
            raise ModelError(f"{self._folder}: model format {state['format']} needs a newer mdp")
        if state["fingerprint"] != self._fingerprint:
            raise ModelError(
                f"{self._folder}: it holds a run with other data or settings; choose a new folder"
            )
        self._model.load_state_dict(state["model"])
        self._optimizer.load_state_dict(state["optimizer"])
        self._progress = _Progress(**state["progress"])
        self._report(f"resuming at step {self._progress.step}/{self._total}")


def _fingerprint(
    model: Model[Any], documents: Sequence[Labelled], dev: Sequence[Document], settings: Settings
) -> str:
    """Tells whether a folder's saved run is the one that is being asked for."""
    # The weights tell the kind, and runs that were saved without one must still match.
    stated = {name: value for name, value in asdict(settings).items() if name != "kind"}
    digest = hashlib.sha256(json.dumps(stated).encode())
    for document in documents:
        digest.update(ascii((document.units.spelling, document.labels)).encode())
        digest.update(ascii(document.connectives or "").encode())
    digest.update(ascii([document.text for document in dev]).encode())
    for parameter in model.parameters():
        digest.update(parameter.detach().numpy().tobytes())
    return digest.hexdigest()
