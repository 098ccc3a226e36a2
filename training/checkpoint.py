"""A checkpoint folder: a model in full precision, with how it was trained."""

from pathlib import Path
from typing import Any

from safetensors import SafetensorError
from safetensors.torch import load_file, save

from mdp_cli.atomic import replacing
from mdp_cli.bundle import (
    TOKENIZER,
    damaged,
    read_tokenizer,
    read_versioned,
    write_json,
)
from mdp_training.kinds import MODELS
from mdp_training.model import Model

CHECKPOINT_FORMAT = 1
_DESCRIPTION = "checkpoint.json"
_WEIGHTS = "model.safetensors"
CHECKPOINT_FILES = (_DESCRIPTION, _WEIGHTS, TOKENIZER)


def save_checkpoint(folder: Path, model: Model[Any], training: dict[str, Any]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with replacing(folder / _WEIGHTS) as path:
        path.write_bytes(save(model.state_dict()))
    with replacing(folder / TOKENIZER) as path:
        path.write_bytes(model.tokenizer.description.encode())
    record = {
        "format": CHECKPOINT_FORMAT,
        "kind": model.kind.name,
        "architecture": model.architecture(),
        "training": training,
    }
    with replacing(folder / _DESCRIPTION) as path:
        write_json(path, record)


def load_checkpoint(folder: Path) -> tuple[Model[Any], dict[str, Any]]:
    """The model, and the record of its training."""
    record = read_versioned(folder, _DESCRIPTION, CHECKPOINT_FORMAT)
    model_class = MODELS[record["kind"]]
    tokenizer = read_tokenizer(folder, model_class.kind)
    try:
        model = model_class.from_architecture(record["architecture"], tokenizer)
        training = record["training"]
    except (KeyError, TypeError, ValueError) as error:
        raise damaged(folder, _DESCRIPTION, error) from error
    try:
        model.load_state_dict(load_file(folder / _WEIGHTS))
    except (OSError, RuntimeError, SafetensorError) as error:
        raise damaged(folder, _WEIGHTS, error) from error
    return model, training
