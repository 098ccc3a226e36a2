"""The `mdp` command."""

import io
import os
import signal
import sys
from typing import Annotated

import typer

from mdp_cli.commands.batch import batch
from mdp_cli.commands.eval import evaluate
from mdp_cli.commands.export import export
from mdp_cli.commands.messages import report_error
from mdp_cli.commands.parse import parse
from mdp_cli.commands.train import train
from mdp_cli.errors import MdpError, first_line
from mdp_cli.version import VERSION

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
app.command()(parse)
app.command()(batch)
app.command("eval")(evaluate)
app.command()(train)
app.command()(export)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"mdp {VERSION}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Show who claims what, and how surely, in English or Chinese text."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A lone surrogate comes out as its escape, which JSON reads back.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    # Unwind as for Ctrl-C, so that no partial file stays behind.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        sys.exit(app(args=None if sys.argv[1:] else ["--help"], standalone_mode=False))
    except typer.TyperException as error:
        report_error(f"{error.format_message()} (see --help)")
        sys.exit(error.exit_code)
    except MdpError as error:
        report_error(str(error))
        sys.exit(1)
    except OSError as error:
        report_error(f"{error.filename or 'output'}: {first_line(error)}")
        # Python would try the failed output again on its way out, and print that failure too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
