"""`mdp parse`."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import typer

from mdp_cli.commands.messages import report, report_error
from mdp_cli.errors import InputError
from mdp_cli.readers import STDIN, read_documents
from mdp_cli.writers import WRITERS


def parse(
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="PATH", help="Files to read. None, or -, is standard input."),
    ] = None,
    lang: Annotated[
        Literal["auto", "en", "zh"],
        typer.Option(help="The language; auto detects it for each document."),
    ] = "auto",
    output_format: Annotated[
        Literal["tree", "json", "conll"], typer.Option("--format", help="How to write results.")
    ] = "tree",
    input_format: Annotated[
        Literal["auto", "text", "jsonl"],
        typer.Option(
            "--input", help="text is one document a file, jsonl one a line; auto goes by suffix."
        ),
    ] = "auto",
    model: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="A model bundle.", show_default="the shipped one"),
    ] = None,
    device: Annotated[
        Literal["auto", "cpu", "cuda"], typer.Option(help="Where the model runs.")
    ] = "auto",
    threads: Annotated[
        int | None,
        typer.Option(min=1, max=256, metavar="N", help="CPU threads.", show_default="up to 8"),
    ] = None,
) -> None:
    """Show each event under its source, with how surely the source holds it."""
    from mdp_cli.parser import Parser

    parser = Parser(model, device, threads)
    write = WRITERS[output_format](sys.stdout)
    failed = False
    for path in paths or [STDIN]:
        if path == STDIN and sys.stdin and sys.stdin.isatty():
            report("Type or paste the text, then press Ctrl-D (on Windows, Ctrl-Z and Enter).")
        for raw in read_documents(path, input_format):
            if isinstance(raw, InputError):
                report_error(str(raw))
                failed = True
                continue
            document = parser.parse(raw.text, raw.lang or lang, id=raw.id)
            write(replace(document, meta=raw.meta))
            sys.stdout.flush()
    if failed:
        raise typer.Exit(1)
