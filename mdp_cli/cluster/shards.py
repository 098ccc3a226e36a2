"""Which shard goes to which file, and whether it is finished."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from mdp_cli.devices import Device
from mdp_cli.errors import InputError, Warn, ignore
from mdp_cli.processing import Options
from mdp_cli.readers.files import STDIN, find_files
from mdp_cli.readers.formats import InputFormat

ShardFormat = Literal["json", "parquet"]

_SUFFIXES = {"json": ".jsonl", "parquet": ".parquet"}


@dataclass(frozen=True)
class Job:
    """How every shard is parsed. `model` must be at the same path on every worker."""

    options: Options = Options()  # noqa: RUF009 (it is frozen)
    model: Path | None = None
    device: Device = "auto"
    threads: int = 1


@dataclass(frozen=True)
class Shard:
    name: str
    """The path as it was given, which ids and messages use."""
    base: Path
    """The folder that `name` is relative to: a worker has a working folder of its own."""
    output: Path

    @property
    def error_log(self) -> Path:
        """Hidden, so that the output folder reads as one data set."""
        return self.output.with_name(f".{self.output.name}.errors")


@dataclass
class ShardResult:
    shard: Shard
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    skipped: bool = False


def plan_shards(
    paths: Iterable[str | os.PathLike[str]],
    folder: str | os.PathLike[str],
    output_format: ShardFormat = "json",
    input_format: InputFormat = "auto",
    warn: Warn = ignore,
) -> list[Shard]:
    """A shard for each file, written under `folder` by the same name and subfolder."""
    shards: dict[Path, Shard] = {}
    for path in (os.fspath(path) for path in paths):
        if path == STDIN:
            raise InputError("shards must be files that the workers can open")
        is_inside = Path(path).resolve() in Path(folder).resolve().parents
        for name in find_files([path], input_format, warn):
            if is_inside and Path(folder).resolve() in Path(name).resolve().parents:
                continue  # An earlier run's result.
            relative = Path(name).relative_to(path) if name != path else Path(Path(name).name)
            plain = relative.with_name(relative.name.removesuffix(".gz"))
            output = Path(folder, plain.with_suffix(_SUFFIXES[output_format])).resolve()
            if output in shards:
                raise InputError(f"{shards[output].name} and {name} would both go to {output}")
            shards[output] = Shard(name, Path.cwd(), output)
    for shard in shards.values():
        if Path(shard.name).resolve() in shards:
            raise InputError(f"{shard.name} is an input, and a result would replace it")
    return list(shards.values())


def earlier_result(shard: Shard) -> ShardResult | None:
    """The result of a shard that was finished after its last change, with its errors again."""
    try:
        if shard.output.stat().st_mtime < (shard.base / shard.name).stat().st_mtime:
            return None
    except OSError:
        return None
    log = shard.error_log.read_text(encoding="utf-8") if shard.error_log.exists() else ""
    return ShardResult(shard, errors=log.splitlines(), skipped=True)
