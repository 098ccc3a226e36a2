"""`mdp claims`."""

from typing import Annotated

import typer

from mdp_cli.claims import ClaimFormat, write_claims
from mdp_cli.commands import options as cli
from mdp_cli.commands.run import Run
from mdp_cli.errors import InputError
from mdp_cli.processing import Options
from mdp_cli.readers.formats import plain_suffix
from mdp_cli.writers import SUFFIXES

_FILTERS = "Filters"
_FORMATS: dict[str | None, ClaimFormat] = {"json": "json", "csv": "csv", "html": "html"}


def claims(
    paths: cli.Paths = None,
    output_format: Annotated[
        ClaimFormat | None,
        typer.Option(
            "--format",
            metavar="FORMAT",
            help="table, json, csv or html.",
            show_default="by the suffix of -o, else table",
        ),
    ] = None,
    output: cli.Output = None,
    lang: cli.Lang = "auto",
    input_format: cli.Input = "auto",
    encoding: cli.Encoding = None,
    reparse: cli.Reparse = False,
    speakers: Annotated[
        list[str] | None,
        typer.Option(
            "--speaker",
            metavar="NAME",
            help="Only this speaker's own claims, not those that they relay. Repeatable.",
            rich_help_panel=_FILTERS,
        ),
    ] = None,
    sources: cli.Sources = None,
    strengths: cli.Strengths = None,
    verbs: Annotated[
        list[str] | None,
        typer.Option(
            "--verb",
            metavar="LIST",
            help="Only these reporting verbs, with commas between: deny finds denied and 否认.",
            rich_help_panel=_FILTERS,
        ),
    ] = None,
    words: Annotated[
        list[str] | None,
        typer.Option(
            "--contains",
            metavar="WORDS",
            help="Only sentences with this word or phrase. Repeat it to ask for several.",
            rich_help_panel=_FILTERS,
        ),
    ] = None,
    min_confidence: cli.MinConfidence = None,
    include_author: Annotated[
        bool,
        typer.Option(
            "--include-author", help="List the author's narration too.", rich_help_panel=_FILTERS
        ),
    ] = False,
    discourse: cli.Discourse = False,
    model: cli.Model = None,
    device: cli.Device = "auto",
    threads: cli.Threads = None,
) -> None:
    """List what each speaker claims, sentence by sentence, with what is needed to cite it."""
    # Here, so that `mdp --help` loads neither numpy nor the rules for speakers.
    from mdp_cli.claims.selection import Selection

    events = cli.event_filter(sources, strengths, min_confidence, include_denied=False)
    listed = tuple(verb for given in verbs or () for verb in given.replace("，", ",").split(","))
    try:
        wanted = Selection(
            events, tuple(speakers or ()), listed, tuple(words or ()), include_author
        )
    except InputError as error:
        raise typer.BadParameter(str(error)) from error
    output_format = output_format or _FORMATS.get(SUFFIXES.get(plain_suffix(output or "")), "table")
    # No filter yet: it would drop the reporting verbs, which are the level above's events.
    options = Options(lang, input_format, encoding, reparse, discourse=discourse)
    run = Run(paths, options, model, device, threads)
    with run.writing(output) as stream:
        write_claims(map(wanted.claims, run.documents(stream)), output_format, stream)
