"""How many cores this process may really use."""

import os
from collections.abc import Iterator
from contextlib import suppress
from math import ceil
from pathlib import Path

_MOST_DEFAULT_THREADS = 8


def default_threads() -> int:
    return min(usable_cores(), _MOST_DEFAULT_THREADS)


def usable_cores(root: Path = Path("/")) -> int:
    """The CPU set, as taskset restricts it, or fewer under a container's quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min([cores or 1, *_quotas(root)])


def _quotas(root: Path) -> Iterator[int]:
    top = root / "sys/fs/cgroup"
    own = Path()
    with suppress(OSError):
        own = Path((root / "proc/self/cgroup").read_text().rpartition("::/")[2].strip())
    limits = [[top / group / "cpu.max"] for group in (own, *own.parents)]
    limits.append([top / "cpu/cpu.cfs_quota_us", top / "cpu/cpu.cfs_period_us"])  # cgroup v1
    for files in limits:
        with suppress(OSError, ValueError):  # No quota is "max" in one version and -1 in the other.
            quota, period = map(int, " ".join(file.read_text() for file in files).split())
            if quota > 0:
                yield ceil(quota / period)
