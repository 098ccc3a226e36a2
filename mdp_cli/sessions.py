"""The ONNX graphs of a bundle, run by onnxruntime."""

import contextlib
import io
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import onnxruntime

from mdp_cli.arrays import Array
from mdp_cli.bundle import damaged, graph_file
from mdp_cli.errors import DeviceError

_CPU = "CPUExecutionProvider"
_CUDA = "CUDAExecutionProvider"
_FATAL_ONLY = 4
_MOST_DEFAULT_THREADS = 8


class OnnxNetwork:
    def __init__(
        self, folder: Path, graphs: Iterable[str], device: str = "auto", threads: int | None = None
    ) -> None:
        # "auto" is the CPU: int8 operators have no CUDA kernels, so a GPU would gain little.
        cuda = device == "cuda"
        if cuda:
            _prepare_cuda()
        self._sessions = {name: _open(folder, graph_file(name), cuda, threads) for name in graphs}

    def run(self, graph: str, **inputs: Array) -> list[Array]:
        session = self._sessions[graph]
        # Tracing drops an input that the encoder has no use for, such as RoBERTa's token types.
        feed = {wanted.name: inputs[wanted.name] for wanted in session.get_inputs()}
        outputs: list[Array] = session.run(None, feed)
        return outputs


def _prepare_cuda() -> None:
    if _CUDA not in onnxruntime.get_available_providers():
        raise _no_cuda()
    onnxruntime.set_default_logger_severity(_FATAL_ONLY)
    with contextlib.redirect_stdout(io.StringIO()):
        onnxruntime.preload_dlls()


def _open(folder: Path, graph: str, cuda: bool, threads: int | None) -> Any:
    options = onnxruntime.SessionOptions()
    options.log_severity_level = _FATAL_ONLY
    options.intra_op_num_threads = threads or min(_usable_cores(), _MOST_DEFAULT_THREADS)
    # Each graph has its own threads; one's must not spin while the other works.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    # Plans are kept per input shape, and nearly every window has a new one.
    options.enable_mem_pattern = False
    try:
        session = onnxruntime.InferenceSession(
            str(folder / graph),
            options,
            providers=[_CUDA, _CPU] if cuda else [_CPU],
            enable_fallback=False,  # Its banner would go to standard output.
        )
    except Exception as error:  # onnxruntime's errors share no base class.
        raise (_no_cuda() if cuda else damaged(folder, graph, error)) from error
    # The GPU build lists CUDA even where it can't load it; only the session knows.
    if cuda and _CUDA not in session.get_providers():
        raise _no_cuda()
    return session


def _no_cuda() -> DeviceError:
    return DeviceError(
        "CUDA is not available: it needs an NVIDIA GPU with its driver and "
        "`pip install 'onnxruntime-gpu[cuda,cudnn]'`; or use --device cpu"
    )


def _usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
