"""Choosing where a model runs."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from mdp_cli.cores import default_threads
from mdp_cli.errors import DeviceError
from mdp_cli.kinds import Kind
from mdp_cli.network import Network
from mdp_cli.sessions import CPU, CpuNetwork

Device = Literal["auto", "cpu", "cuda"]

# Some five seconds of a core's work, about what CUDA is expected to take to start.
CUDA_BYTES_PER_THREAD = 50_000
# Enough short documents to fill a batch.
_CUDA_DOCUMENTS = 32


@dataclass(frozen=True)
class Placement:
    network: Network
    provider: str
    reason: str
    documents: int
    """How many documents keep it busy, when parsed side by side."""


def place(
    folder: Path, kind: Kind, device: Device, threads: int | None, workload: int
) -> Placement:
    """`workload` is the bytes of text that are known to be coming."""
    if device not in get_args(Device):
        raise DeviceError(f"unknown device {device!r}: use auto, cpu or cuda")
    if threads is not None and threads < 1:
        raise DeviceError("threads must be at least 1")
    threads = threads or default_threads()
    worthwhile = CUDA_BYTES_PER_THREAD * threads
    reason = "it was asked for"
    if device == "auto" and workload < worthwhile:
        reason = f"CUDA is not worth its start-up for less than {worthwhile // 1000} kB"
    elif device != "cpu":
        from mdp_cli.cuda import CUDA, open_cuda

        try:
            reason = reason if device == "cuda" else "it loads, and is worth its start-up"
            return Placement(open_cuda(folder, kind), CUDA, reason, _CUDA_DOCUMENTS)
        except DeviceError as error:
            if device == "cuda":
                raise
            reason = str(error)
    # One more than the threads, so that they have work while a document is decoded.
    documents = threads + 1 if threads > 1 else 1
    return Placement(CpuNetwork(folder, kind.graphs, threads), CPU, reason, documents)
