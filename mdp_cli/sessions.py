"""The ONNX graphs of a bundle, run by onnxruntime on the CPU."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from threading import Semaphore
from typing import Any

import onnxruntime

from mdp_cli.arrays import Array
from mdp_cli.bundle import damaged, graph_file
from mdp_cli.network import Feed, Network, Outputs
from mdp_cli.parallel import PerProcess, in_order

CPU = "CPUExecutionProvider"
FATAL_ONLY = 4
# About one block, so that the threads have windows to read while its sources are found.
_AHEAD = 12


class Session:
    """One graph. Each call takes one thread: windows are too small to share among several."""

    def __init__(self, path: Path, providers: Sequence[Any] = (CPU,)) -> None:
        options = onnxruntime.SessionOptions()
        options.log_severity_level = FATAL_ONLY
        options.intra_op_num_threads = 1
        # Plans are kept per input shape, and nearly every window has a new one.
        options.enable_mem_pattern = False
        self._session = onnxruntime.InferenceSession(
            str(path),
            options,
            providers=list(providers),
            enable_fallback=False,  # Its banner would go to standard output.
        )
        self._inputs = [wanted.name for wanted in self._session.get_inputs()]
        self.provider: str = self._session.get_providers()[0]

    def __call__(self, feed: Feed) -> Outputs:
        # A graph lacks the inputs that it has no use for, such as RoBERTa's token types.
        outputs: Outputs = self._session.run(None, {name: feed[name] for name in self._inputs})
        return outputs


class CpuNetwork(Network):
    """Runs up to `threads` calls side by side. No call sees another, so results never vary."""

    def __init__(self, folder: Path, graphs: Iterable[str], threads: int = 1) -> None:
        self._sessions = {}
        for graph in graphs:
            try:
                self._sessions[graph] = Session(folder / graph_file(graph))
            except Exception as error:  # onnxruntime's errors share no base class.
                raise damaged(folder, graph_file(graph), error) from error
        self._threads = threads
        self._cores = PerProcess(partial(Semaphore, threads))
        self._pool = PerProcess(partial(ThreadPoolExecutor, threads))

    def run(self, graph: str, **inputs: Array) -> Outputs:
        with self._cores.get():
            return self._sessions[graph](inputs)

    def run_each(self, graph: str, feeds: Iterable[Feed]) -> Iterator[Outputs]:
        if self._threads == 1:
            return super().run_each(graph, feeds)
        pool = self._pool.get()
        calls = (pool.submit(self.run, graph, **feed) for feed in feeds)
        return in_order(calls, max(_AHEAD, 2 * self._threads))
