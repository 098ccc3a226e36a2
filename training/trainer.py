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

import torch

from mdp_cli.bundle import damaged
from mdp_cli.document import Document
from mdp_cli.errors import InputError, ModelError
from mdp_cli.scoring import f1_by_language
from mdp_cli.windows import WindowMaker
from mdp_training.checkpoint import CHECKPOINT_FILES, CHECKPOINT_FORMAT, replacing, save_checkpoint
from mdp_training.examples import Example, Labelled, plan_epoch
from mdp_training.loss import step_loss
from mdp_training.model import ModalModel
from mdp_training.settings import Settings

RESUME = "resume.pt"
_STEPS_PER_SAVE = 200
_LARGEST_GRADIENT = 5.0


@dataclass
class _Progress:
    step: int = 0
    seconds: float = 0.0
    best: float = -1.0


class Trainer:
    """Trains `model`, and keeps in `folder` the epoch with the best dev triples (else the last)."""

    def __init__(
        self,
        model: ModalModel,
        documents: Sequence[Labelled],
        dev: Sequence[Document],
        settings: Settings,
        folder: Path,
        report: Callable[[str], None],
    ) -> None:
        if not any(document.labels for document in documents):
            raise InputError("the training files hold no labelled nodes")
        self._model = model
        self._dev = dev
        self._settings = settings
        self._folder = folder
        self._report = report
        rng = random.Random(settings.seed)
        self._epochs = [plan_epoch(documents, model.layout, rng) for _ in range(settings.epochs)]
        self._total = sum(map(len, self._epochs))
        self._window_maker = WindowMaker(model.tokenizer, model.layout.window)
        self._optimizer = _optimizer(model, settings)
        self._fingerprint = _fingerprint(model, documents, dev, settings)
        self._progress = _Progress()

    def run(self) -> None:
        torch.set_flush_denormal(True)  # Denormal numbers slow a CPU many times over.
        self._resume()
        progress = self._progress
        started = time.monotonic() - progress.seconds
        losses = []
        epoch_start = 0
        for epoch, steps in enumerate(self._epochs, 1):
            epoch_stop = epoch_start + len(steps)
            for examples in steps[progress.step - epoch_start :]:
                losses.append(self._learn(examples))
                progress.step += 1
                progress.seconds = time.monotonic() - started
                if progress.step == epoch_stop or progress.step % _STEPS_PER_SAVE == 0:
                    self._report(
                        f"epoch {epoch}, step {progress.step}/{self._total}: "
                        f"loss {fmean(losses):.3f}, {progress.seconds / 60:.1f} min"
                    )
                    losses = []
                    if progress.step == epoch_stop:
                        self._finish_epoch(epoch)
                    self._save_resume_point()
            epoch_start = epoch_stop

    def _learn(self, examples: list[Example]) -> float:
        step = self._progress.step
        # Seeding each step makes a resumed run equal an unbroken one.
        rng = random.Random(f"{self._settings.seed}:{step}")
        torch.manual_seed(rng.getrandbits(32))
        warmup = max(1.0, self._settings.warmup * self._total)
        share = min((step + 1) / warmup, 1 - step / self._total)
        for group in self._optimizer.param_groups:
            group["lr"] = group["peak_rate"] * share
        self._model.train()
        loss = step_loss(self._model, self._window_maker, examples, rng)
        self._optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self._model.parameters(), _LARGEST_GRADIENT)
        self._optimizer.step()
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

    def _resume(self) -> None:
        if not (self._folder / RESUME).exists():
            if any((self._folder / name).exists() for name in CHECKPOINT_FILES):
                raise ModelError(f"{self._folder}: it holds another model; choose a new folder")
            self._save_resume_point()  # A folder that can't be written fails now, not later.
            return
        try:
            state = torch.load(self._folder / RESUME, weights_only=True)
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


def _optimizer(model: ModalModel, settings: Settings) -> torch.optim.Optimizer:
    groups: dict[tuple[float, float], list[torch.Tensor]] = {}
    for name, parameter in model.named_parameters():
        if parameter.requires_grad:
            pretrained = name.startswith("event_model.encoder.")
            rate = settings.encoder_rate if pretrained else settings.head_rate
            decay = settings.weight_decay if parameter.dim() > 1 else 0.0
            groups.setdefault((rate, decay), []).append(parameter)
    return torch.optim.AdamW(
        [
            {"params": parameters, "peak_rate": rate, "weight_decay": decay}
            for (rate, decay), parameters in groups.items()
        ],
        betas=(0.9, 0.99),
        fused=True,
    )


def _fingerprint(
    model: ModalModel, documents: Sequence[Labelled], dev: Sequence[Document], settings: Settings
) -> str:
    """Tells whether a folder's saved run is the one that is being asked for."""
    digest = hashlib.sha256(json.dumps(asdict(settings)).encode())
    for document in documents:
        digest.update(ascii((document.units.spelling, document.labels)).encode())
    digest.update(ascii([document.text for document in dev]).encode())
    for parameter in model.parameters():
        digest.update(parameter.detach().numpy().tobytes())
    return digest.hexdigest()
