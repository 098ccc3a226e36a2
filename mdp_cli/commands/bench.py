"""`mdp bench`."""

import json
import re
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import typer

from mdp_cli.bench.process import MDP, time_process, typical
from mdp_cli.commands import options as cli
from mdp_cli.commands.messages import report_warning
from mdp_cli.cores import default_threads
from mdp_cli.errors import InputError, ignore
from mdp_cli.language import HAN
from mdp_cli.processing import Options, prepare
from mdp_cli.readers import read_documents
from mdp_cli.readers.files import STDIN, file_size, find_files
from mdp_cli.readers.raw import RawDocument

_REPORT_FORMAT = 1
_SAMPLE_COPIES = 40
_WORD = re.compile(rf"[{HAN}]|[^\s{HAN}]*[^\W{HAN}][^\s{HAN}]*")
_ROWS = {
    "threads": "Threads",
    "documents": "Documents",
    "words": "Words (each Han character is one)",
    "events": "Events",
    "seconds": "Seconds, start-up included",
    "words_per_second": "Words a second",
    "events_per_second": "Events a second",
    "first_answer_seconds": "Seconds to the first answer",
    "peak_megabytes": "Peak memory, MB",
}


def bench(
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="PATH", help="Files and folders.", show_default="a built-in text"),
    ] = None,
    runs: Annotated[int, typer.Option(min=1, metavar="N", help="Runs to take the median of.")] = 3,
    as_json: Annotated[bool, typer.Option("--json", help="Write the figures as JSON.")] = False,
    input_format: cli.Input = "auto",
    encoding: cli.Encoding = None,
    discourse: cli.Discourse = False,
    model: cli.Model = None,
    device: cli.Device = "auto",
    threads: cli.Threads = None,
) -> None:
    """Time whole runs of `mdp parse` on this machine, and show where the time goes."""
    options = Options(
        input_format=input_format, encoding=encoding, reparse=True, discourse=discourse
    )
    with TemporaryDirectory() as scratch:
        inputs = find_files(paths, input_format, report_warning) if paths else _sample(scratch)
        report = _measure(inputs, options, runs, model, device, threads or default_threads())
    if as_json:
        print(json.dumps(report))
        return
    for key, title in _ROWS.items():
        if report[key] is not None:
            print(f"{title:<36}{report[key]:>10,}")
    print("\nShare of the time after start-up, on one thread")
    for stage, share in sorted(report["stages"].items(), key=lambda pair: -pair[1]):
        print(f"  {stage:<34}{share:>9}%")


def _sample(folder: str) -> list[str]:
    text = files("mdp_cli.bench").joinpath("sample.txt").read_bytes()
    paths = [Path(folder, f"{number}.txt") for number in range(_SAMPLE_COPIES)]
    for path in paths:
        path.write_bytes(text)
    return list(map(str, paths))


def _documents(inputs: list[str], options: Options) -> Iterator[RawDocument]:
    for path in inputs:
        if path == STDIN or file_size(path) is None:
            raise InputError(f"{path}: a benchmark reads its input several times, so give a file")
        for read in read_documents(path, options.input_format, options.encoding):
            item = prepare(read, options, ignore)
            if isinstance(item, InputError):
                raise item
            if isinstance(item, RawDocument):
                yield item


def _measure(
    inputs: list[str],
    options: Options,
    runs: int,
    model: cli.Model,
    device: cli.Device,
    threads: int,
) -> dict[str, Any]:
    words = [len(_WORD.findall(raw.text)) for raw in _documents(inputs, options)]
    if not any(words):
        raise InputError(f"{inputs[0] if inputs else 'the input'}: there is no text to time")
    chosen = {"input": options.input_format, "encoding": options.encoding, "model": model}
    chosen |= {"device": device, "threads": str(threads), "format": "json"}
    flags = [f"--{name}={value}" for name, value in chosen.items() if value]
    flags += ["--discourse"] * options.discourse
    command = [*MDP, "parse", "--reparse", *flags, "--", *inputs]
    timing = typical([time_process(command) for _ in range(runs)])

    from mdp_cli.bench.stages import stage_shares
    from mdp_cli.bundle import shipped_bundle

    # Shares are taken on one thread, so scale the workload to keep the same device.
    workload = sum(filter(None, map(file_size, inputs))) // threads
    return {
        "format": _REPORT_FORMAT,
        "threads": threads,
        "documents": len(words),
        "words": sum(words),
        "events": timing.events,
        "seconds": round(timing.seconds, 2),
        "words_per_second": round(sum(words) / timing.seconds),
        "events_per_second": round(timing.events / timing.seconds),
        "first_answer_seconds": round(timing.first_answer, 2),
        "peak_megabytes": timing.peak_megabytes and round(timing.peak_megabytes),
        "stages": stage_shares(
            _documents(inputs, options),
            model or shipped_bundle(),
            device,
            workload,
            options.discourse,
        ),
    }
