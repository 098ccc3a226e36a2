"""`mdp batch`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from mdp_cli.commands import options as cli
from mdp_cli.commands.messages import report_error, report_warning
from mdp_cli.commands.progress import ProgressBar
from mdp_cli.errors import needing_extra
from mdp_cli.processing import Options


def batch(
    paths: Annotated[
        list[str], typer.Argument(metavar="SHARD", help="JSONL files, or folders of them.")
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="Gets a file for each shard.")
    ],
    output_format: Annotated[
        Literal["json", "parquet"], typer.Option("--format", help="How to write results.")
    ] = "json",
    scheduler: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="A Dask scheduler.", show_default="a local cluster"),
    ] = None,
    workers: Annotated[
        int, typer.Option(min=1, metavar="N", help="Workers of the local cluster.")
    ] = 2,
    threads: Annotated[int, typer.Option(min=1, metavar="N", help="CPU threads a worker.")] = 1,
    lang: cli.Lang = "auto",
    input_format: cli.Input = "auto",
    encoding: cli.Encoding = None,
    discourse: cli.Discourse = False,
    model: cli.Model = None,
    device: cli.Device = "auto",
) -> None:
    """Parse shards on a Dask cluster, skipping finished ones. Needs the cluster extra."""
    with needing_extra("cluster", "`mdp batch`"):
        from mdp_cli.cluster import Job, parse_shards, plan_shards
        from mdp_cli.cluster.connection import connected

    shards = plan_shards(paths, output, output_format, input_format, report_warning)
    options = Options(lang, input_format, encoding, discourse=discourse)
    job = Job(options, model and model.resolve(), device, threads)
    bar = ProgressBar(len(shards), "shards")
    failed = False
    try:
        with connected(scheduler, workers) as client:
            for result in parse_shards(client, shards, job):
                bar.clear()
                for warning in result.warnings:
                    report_warning(warning)
                for error in result.errors:
                    report_error(error)
                failed = failed or bool(result.errors)
                bar.count += 1
                bar.show(bar.count)
    finally:
        bar.clear()
    if failed:
        raise typer.Exit(1)
