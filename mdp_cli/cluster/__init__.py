"""Parsing a corpus of shards on a Dask cluster. Needs the cluster extra."""

from collections.abc import Iterable, Iterator
from typing import Any

from distributed import Client, KilledWorker, as_completed

from mdp_cli.atomic import remove_leftovers
from mdp_cli.cluster.shards import Job, Shard, ShardResult, earlier_result, plan_shards
from mdp_cli.cluster.worker import parse_shard

__all__ = ["Job", "ShardResult", "parse_shards", "plan_shards"]


def parse_shards(client: Client, shards: Iterable[Shard], job: Job) -> Iterator[ShardResult]:
    """Parse the shards that aren't finished, and yield each one's result as it comes.

    Dask gives a dead worker's shard to another, and a shard's output appears only when whole.
    """
    running: dict[Any, Shard] = {}
    for shard in shards:
        if result := earlier_result(shard):
            yield result
        else:
            running[client.submit(parse_shard, shard, job, pure=False)] = shard
    outputs = [shard.output for shard in running.values()]
    for future in as_completed(list(running)):
        # Dropping the future keeps Dask from running it again if its worker dies later.
        shard = running.pop(future)
        try:
            yield future.result()
        except KilledWorker:
            yield ShardResult(shard, errors=[f"{shard.name}: every worker that tried it died"])
        future.release()
    for output in outputs:
        remove_leftovers(output)
