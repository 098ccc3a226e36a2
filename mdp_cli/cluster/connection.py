"""A client for a running cluster, or for one on this machine."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from distributed import Client, LocalCluster

from mdp_cli.errors import MdpError, first_line

_LOOPBACK = "127.0.0.1"


def local_cluster(workers: int) -> LocalCluster:
    """Workers that only this machine can reach."""
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host=_LOOPBACK,
        dashboard_address=None,
        # Without a dashboard, the scheduler would still open a status port on every interface.
        scheduler_kwargs={"dashboard_address": f"{_LOOPBACK}:0", "dashboard": False},
        memory_limit=0,
        silence_logs=logging.CRITICAL,
    )


@contextmanager
def connected(scheduler: str | None, workers: int) -> Iterator[Client]:
    if scheduler is None:
        with local_cluster(workers) as cluster, Client(cluster) as client:
            yield client
        return
    try:
        client = Client(scheduler)
    except (OSError, ValueError) as error:
        raise MdpError(f"{scheduler}: no Dask scheduler answers: {first_line(error)}") from error
    with client:
        yield client
