"""Failures that a user can mend. Each message is one line that names its cause."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

Warn = Callable[[str], None]
"""Takes a one-line remark on something that is no failure. The library itself prints nothing."""

_EXTRAS = {
    "train": {"matplotlib", "onnx", "optimum", "safetensors", "torch", "transformers"},
    "documents": {"docx", "pdfminer"},
    "cluster": {"dask", "distributed", "pyarrow"},
}


class MdpError(Exception):
    """Base of the errors that the command line shows without a traceback."""


class InputError(MdpError, ValueError):
    """A file, a document or a label is not what its format asks for."""


class ModelError(MdpError):
    """A bundle or checkpoint is missing, damaged or too new, or failed its export check."""


class DeviceError(MdpError):
    """The device that was asked for can't run the model."""


def first_line(error: BaseException) -> str:
    """The gist of another library's error, for a one-line message."""
    if isinstance(error, OSError) and error.strerror:
        return error.strerror.lower()
    return str(error).strip().partition("\n")[0] or type(error).__name__


def ignore(message: str) -> None:
    """A `Warn` for callers that want none."""


@contextmanager
def needing_extra(extra: str, task: str) -> Iterator[None]:
    """Turn a failed import of one of an extra's packages into advice."""
    try:
        yield
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in _EXTRAS[extra]:
            raise
        raise MdpError(
            f"{task} needs the {extra} extra: run `pip install '.[{extra}]'` in the project"
        ) from error
