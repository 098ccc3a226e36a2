"""The fp16 graphs of a bundle on a GPU, with windows batched across documents."""

import contextlib
import ctypes
import io
import sys
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from queue import SimpleQueue
from typing import Any

import onnxruntime

from mdp_cli.arrays import Array
from mdp_cli.bundle import cuda_graph_file
from mdp_cli.errors import DeviceError, first_line
from mdp_cli.kinds import Kind
from mdp_cli.network import Feed, Network, Outputs
from mdp_cli.parallel import in_order
from mdp_cli.sessions import CPU, FATAL_ONLY, Session

CUDA = "CUDAExecutionProvider"
BATCH_SIZE = 64

_INSTALL = "`pip install 'onnxruntime-gpu[cuda,cudnn]'`"


class CudaNetwork(Network):
    """One thread feeds the GPU. A batch is whatever gathered while it ran the last one."""

    def __init__(
        self, folder: Path, kind: Kind, providers: Sequence[Any], batch_size: int = BATCH_SIZE
    ) -> None:
        self.sessions = {
            graph: Session(folder / cuda_graph_file(graph), providers) for graph in kind.graphs
        }
        self._batching = kind.batching
        self._batch_size = batch_size
        self._waiting: dict[str, SimpleQueue[tuple[Feed, Future[Outputs]]]] = {
            graph: SimpleQueue() for graph in kind.graphs
        }
        self._gpu = ThreadPoolExecutor(1)

    def run(self, graph: str, **inputs: Array) -> Outputs:
        return self._submit(graph, inputs).result()

    def run_each(self, graph: str, feeds: Iterable[Feed]) -> Iterator[Outputs]:
        return in_order((self._submit(graph, feed) for feed in feeds), self._batch_size)

    def _submit(self, graph: str, feed: Feed) -> Future[Outputs]:
        session = self.sessions[graph]
        if graph not in self._batching:
            return self._gpu.submit(session, feed)
        future: Future[Outputs] = Future()
        future.set_running_or_notify_cancel()
        self._waiting[graph].put((feed, future))
        self._gpu.submit(self._run_waiting, graph)
        return future

    def _run_waiting(self, graph: str) -> None:
        waiting = self._waiting[graph]
        batch = [waiting.get() for _ in range(min(waiting.qsize(), self._batch_size))]
        if not batch:  # An earlier batch took this call along.
            return
        try:
            results = self._batching[graph](self.sessions[graph], [feed for feed, _ in batch])
        except Exception as error:
            for _, future in batch:
                future.set_exception(error)
        else:
            for (_, future), outputs in zip(batch, results, strict=True):
                future.set_result(outputs)


def open_cuda(folder: Path, kind: Kind) -> CudaNetwork:
    """Raises `DeviceError` with the cause and the cure, and prints nothing."""
    if CUDA not in onnxruntime.get_available_providers():
        raise _unavailable(f"this onnxruntime is the CPU build; uninstall it, then run {_INSTALL}")
    if not _has_gpu():
        raise _unavailable(f"no NVIDIA GPU was found; it needs one, its driver and {_INSTALL}")
    if not all((folder / cuda_graph_file(graph)).is_file() for graph in kind.graphs):
        raise _unavailable(f"{folder} has no graphs for it; export the model again")
    onnxruntime.set_default_logger_severity(FATAL_ONLY)
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            onnxruntime.preload_dlls()
        network = CudaNetwork(folder, kind, [CUDA, CPU])
    except Exception as error:  # onnxruntime's errors share no base class.
        raise _unavailable(f"it did not load ({first_line(error)}); run {_INSTALL}") from error
    # The GPU build lists CUDA even where it can't load it; only a session knows.
    if any(session.provider != CUDA for session in network.sessions.values()):
        raise _unavailable(f"its libraries did not load; run {_INSTALL}")
    return network


def _has_gpu() -> bool:
    """Ask the driver, which is far quicker than loading CUDA's libraries to see them fail."""
    count = ctypes.c_int(0)
    with contextlib.suppress(OSError, AttributeError):
        driver = ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
        if driver.cuInit(0) == 0:
            driver.cuDeviceGetCount(ctypes.byref(count))
    return count.value > 0


def _unavailable(cause: str) -> DeviceError:
    return DeviceError(f"CUDA is not available: {cause}")
