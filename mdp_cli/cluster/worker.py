"""What a worker does with one shard."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from threading import Lock

from mdp_cli.atomic import replacing
from mdp_cli.cluster.shards import Job, Shard, ShardResult
from mdp_cli.document import Document
from mdp_cli.errors import InputError
from mdp_cli.parser import Parser
from mdp_cli.processing import finish, prepare
from mdp_cli.readers import read_file
from mdp_cli.readers.formats import read_source
from mdp_cli.writers import write_documents
from mdp_cli.writers.plain import one_line

_loading = Lock()
_load = lru_cache(maxsize=1)(Parser)


class _Unreadable(Exception):
    """Nothing came out of the shard, so it must not count as finished."""


def parse_shard(shard: Shard, job: Job) -> ShardResult:
    result = ShardResult(shard)
    shard.output.parent.mkdir(parents=True, exist_ok=True)
    with suppress(_Unreadable), replacing(shard.output) as path:
        _write(_documents(shard, job, result), path, shard.output.suffix, result)
        shard.error_log.unlink(missing_ok=True)
        if result.errors:
            shard.error_log.write_text("\n".join(result.errors), encoding="utf-8")
    return result


def _parser(job: Job) -> Parser:
    """One model for the worker, whatever its number of threads and shards."""
    with _loading:
        return _load(
            job.model,
            job.device,
            job.threads,
            workload=sys.maxsize,
            discourse=job.options.discourse,
        )


def _documents(shard: Shard, job: Job, result: ShardResult) -> Iterator[Document]:
    options, warn = job.options, result.warnings.append
    reader = partial(read_source, input_format=options.input_format)
    any_read = False
    for read in read_file(shard.name, reader, options.encoding, warn, shard.base):
        try:
            item = prepare(read, options, warn)
            if isinstance(item, InputError):
                raise item
            yield finish(item, options, partial(_parser, job))
            any_read = True
        except InputError as error:
            result.errors.append(one_line(str(error)))
    if result.errors and not any_read:
        raise _Unreadable


def _write(documents: Iterator[Document], path: Path, suffix: str, result: ShardResult) -> None:
    if suffix == ".parquet":
        from mdp_cli.cluster.parquet import write_parquet

        write_parquet(documents, path)
    else:
        with path.open("w", encoding="utf-8", newline="\n") as stream:
            write_documents(documents, "json", stream, result.warnings.append)
