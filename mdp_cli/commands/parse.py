"""`mdp parse`."""

from typing import Annotated

import typer

from mdp_cli.commands import options as cli
from mdp_cli.commands.run import Run
from mdp_cli.processing import Options
from mdp_cli.readers.formats import plain_suffix
from mdp_cli.umr_labels import UMR_LABELS
from mdp_cli.writers import RELABELLED, SUFFIXES, OutputFormat, write_documents


def parse(
    paths: cli.Paths = None,
    output_format: Annotated[
        OutputFormat | None,
        typer.Option(
            "--format",
            metavar="FORMAT",
            help="tree, json, conll, csv, html or edges.",
            show_default="by the suffix of -o, else tree",
        ),
    ] = None,
    output: cli.Output = None,
    umr: Annotated[
        bool, typer.Option("--umr", help="Write UMR's labels as strengths: json, conll or edges.")
    ] = False,
    lang: cli.Lang = "auto",
    input_format: cli.Input = "auto",
    encoding: cli.Encoding = None,
    reparse: cli.Reparse = False,
    given_events: Annotated[
        bool,
        typer.Option(
            "--given-events",
            help="Attach just the events of the input's tree, or of a JSONL record's \"events\".",
            rich_help_panel="Input",
        ),
    ] = False,
    sources: cli.Sources = None,
    strengths: cli.Strengths = None,
    min_confidence: cli.MinConfidence = None,
    include_denied: cli.IncludeDenied = False,
    discourse: cli.Discourse = False,
    model: cli.Model = None,
    device: cli.Device = "auto",
    threads: cli.Threads = None,
) -> None:
    """Show each event under its source, with how surely the source holds it."""
    wanted = cli.event_filter(sources, strengths, min_confidence, include_denied)
    options = Options(lang, input_format, encoding, reparse, given_events, wanted, discourse)
    output_format = output_format or SUFFIXES.get(plain_suffix(output or ""), "tree")
    if umr and output_format not in RELABELLED:
        raise typer.BadParameter("--umr needs --format json, conll or edges")
    run = Run(paths, options, model, device, threads)
    with run.writing(output) as stream:
        documents = run.documents(stream)
        if wanted and output_format in ("tree", "html"):
            # People look for matches; programs expect a result for each document.
            documents = (document for document in documents if document.nodes)
        write_documents(documents, output_format, stream, run.warn, UMR_LABELS if umr else None)
