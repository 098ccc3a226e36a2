"""What the commands say on standard error."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from mdp_cli.errors import MdpError
from mdp_cli.writers.plain import one_line

_TRAINING_PACKAGES = {"onnx", "optimum", "safetensors", "torch", "transformers"}


def report(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def report_error(message: str) -> None:
    report(f"mdp: {one_line(message)}")


@contextmanager
def needing_train_extra(command: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in _TRAINING_PACKAGES:
            raise
        raise MdpError(
            f"`mdp {command}` needs the train extra: run `pip install '.[train]'` in the project"
        ) from error
