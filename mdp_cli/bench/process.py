"""Timing a whole process, start-up included."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from mdp_cli.document import Event
from mdp_cli.errors import MdpError

MDP = (sys.executable, "-m", "mdp_cli")


@dataclass(frozen=True)
class Timing:
    seconds: float
    first_answer: float
    """Seconds until the first line of output."""
    peak_megabytes: float | None
    """The largest resident set; None on Windows."""
    events: int


def time_process(command: Sequence[str]) -> Timing:
    """Run a command, and count the events if it writes `--format json`.

    A child's peak memory starts at its parent's, so call this before loading a model.
    """
    started = time.perf_counter()
    first_answer, events, peak = None, 0, None
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as process:
        for line in process.stdout or ():
            first_answer = first_answer or time.perf_counter() - started
            if line.startswith(b"{"):
                events += sum(node["type"] == Event.type for node in json.loads(line)["nodes"])
        if hasattr(os, "wait4"):
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    seconds = time.perf_counter() - started
    if process.returncode:
        raise MdpError(f"a timed run failed with exit code {process.returncode}")
    return Timing(seconds, first_answer or seconds, peak, events)


def typical(timings: Sequence[Timing]) -> Timing:
    """The median times, with the highest memory."""
    peaks = [timing.peak_megabytes for timing in timings if timing.peak_megabytes]
    return Timing(
        median(timing.seconds for timing in timings),
        median(timing.first_answer for timing in timings),
        max(peaks, default=None),
        timings[0].events,
    )
