"""The `mdp` command."""

import gc
import io
import os
import signal
import sys
from importlib import import_module
from typing import Annotated

import typer

from mdp_cli.commands.messages import report_error
from mdp_cli.errors import MdpError, first_line
from mdp_cli.version import VERSION

# Each is the function of that name, in the module of that name.
_COMMANDS = ("parse", "claims", "batch", "eval", "train", "export", "bench", "info")
# Start-up makes many objects and no garbage, so the default of 700 collects in vain.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"mdp {VERSION}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Show who claims what, and how surely, in English or Chinese text."""


def _app(arguments: list[str]) -> typer.Typer:
    """With only the command that is run, since building the others' options takes time."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, callback=_options)
    for name in [arguments[0]] if arguments[0] in _COMMANDS else _COMMANDS:
        app.command()(getattr(import_module(f"{__package__}.{name}"), name))
    return app


def main() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    arguments = sys.argv[1:] or ["--help"]
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A lone surrogate comes out as its escape, which JSON reads back.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    # Unwind as for Ctrl-C, so that no partial file stays behind.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        sys.exit(_app(arguments)(args=None if sys.argv[1:] else arguments, standalone_mode=False))
    except typer.TyperException as error:
        report_error(f"{error.format_message()} (see --help)")
        sys.exit(error.exit_code)
    except KeyboardInterrupt:  # Before Typer is there to catch it.
        sys.exit(130)
    except ImportError as error:  # How a compiled module that is loading passes Ctrl-C on.
        if not isinstance(error.__cause__, KeyboardInterrupt):
            raise
        sys.exit(130)
    except MdpError as error:
        report_error(str(error))
        sys.exit(1)
    except OSError as error:
        report_error(f"{error.filename or 'output'}: {first_line(error)}")
        # Python would try the failed output again on its way out, and print that failure too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    finally:
        gc.freeze()  # Or Python would collect everything once more on its way out.
