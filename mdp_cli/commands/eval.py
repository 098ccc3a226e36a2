"""`mdp eval`."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from mdp_cli.commands import options as cli
from mdp_cli.commands.labelled import FORMATS, Raw
from mdp_cli.commands.messages import report_warning
from mdp_cli.commands.progress import ProgressBar
from mdp_cli.errors import InputError, needing_extra

if TYPE_CHECKING:
    from mdp_cli.scoring.entries import Entry
    from mdp_cli.scoring.pairing import Compared
    from mdp_cli.scoring.parser import ScoringParser

_INTERVALS = "Intervals"


def eval(
    reference: Annotated[
        list[Path],
        typer.Argument(
            metavar="REFERENCE",
            readable=False,
            help=f"Labelled files or folders: {FORMATS}.",
        ),
    ],
    predicted: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            readable=False,
            help="Score these saved results, and run no model. - is standard input.",
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Write JSON, not a table.")] = False,
    errors: Annotated[
        bool, typer.Option("--errors", help="Also list each node or connective that differs.")
    ] = False,
    plot: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Draw the connectives' precision against recall, as .png, .svg or .pdf. "
            "Needs the train extra.",
        ),
    ] = None,
    coverage_plot: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Likewise, draw the edges' precision against the share kept by confidence.",
        ),
    ] = None,
    raw: Raw = None,
    samples: Annotated[
        int,
        typer.Option(
            min=0,
            max=100_000,
            metavar="N",
            help="Bootstrap samples; 0 for no intervals.",
            rich_help_panel=_INTERVALS,
        ),
    ] = 1000,
    seed: Annotated[
        int, typer.Option(min=0, metavar="N", help="Random seed.", rich_help_panel=_INTERVALS)
    ] = 1,
    model: cli.Model = None,
    device: cli.Device = "auto",
    threads: cli.Threads = None,
) -> None:
    """Score a model, or saved results, against labelled documents."""
    if predicted and model:
        raise typer.BadParameter("give --predicted or --model, not both")
    from mdp_cli.scoring.confidence import coverage_curves
    from mdp_cli.scoring.connectives import connective_curve
    from mdp_cli.scoring.entries import Layers, read_entries
    from mdp_cli.scoring.mistakes import find_mistakes
    from mdp_cli.scoring.pairing import compare_files
    from mdp_cli.scoring.report import full_report
    from mdp_cli.writers.scores import write_connective_mistakes, write_mistakes, write_scores

    for picture in filter(None, (plot, coverage_plot)):
        with needing_extra("train", "a plot"):
            from mdp_cli.writers.plot import plot_format, write_plot
        plot_format(picture)  # A bad name fails now, not after the run.
    references = read_entries(reference, report_warning, raw)
    labelled = Layers.of(references)
    if plot and not labelled.connectives:
        raise InputError(f"{reference[0]}: it has no connectives to plot")
    if predicted:
        predictions = read_entries([predicted], report_warning, raw)
        layers = labelled & Layers.of(predictions)
        if not any(layers):
            raise InputError(f"{predicted}: it has no {labelled}, which the reference labels")
        compared = compare_files(references, predictions, layers)
    else:
        from mdp_cli.scoring.parser import ScoringParser

        workload = sum(len(entry.document.text) for entry in references)
        parser = ScoringParser(model, device, threads, workload, labelled)
        layers, compared = parser.layers, _compare_with_progress(references, parser)
    report = full_report(compared, labelled - layers, samples, seed)
    connectives = [own.connectives for own in compared if own.connectives]
    if errors and layers.nodes:
        mistakes = [each for own in compared if own.nodes for each in find_mistakes(own.nodes)]
        if as_json:
            report["errors"] = [mistake.to_dict() for mistake in mistakes]
        else:
            write_mistakes(mistakes, sys.stdout)
    if errors and layers.connectives:
        slips = [each for own in connectives for each in own.mistakes()]
        if as_json:
            report["connective_errors"] = [slip.to_dict() for slip in slips]
        else:
            write_connective_mistakes(slips, sys.stdout)
    if as_json:
        print(json.dumps(report))
    else:
        write_scores(report, sys.stdout)
    if plot:
        if not (curve := connective_curve(connectives)):
            raise InputError(f"{plot}: not drawn: no connectives with confidences were predicted")
        name = f"connectives (average precision {report['average_precision']})"
        write_plot({name: curve}, "Recall", "Precision", plot)
    if coverage_plot:
        if not (curves := coverage_curves([own.nodes for own in compared if own.nodes])):
            raise InputError(f"{coverage_plot}: not drawn: no right node has a confidence")
        write_plot(curves, "Edges kept, surest first", "Precision", coverage_plot)


def _compare_with_progress(references: "list[Entry]", parser: "ScoringParser") -> "list[Compared]":
    from mdp_cli.scoring.pairing import compare_parses

    compared = []
    bar = ProgressBar(len(references), "documents")
    try:
        for own in compare_parses(references, parser):
            compared.append(own)
            bar.count += 1
            bar.show(bar.count)
    finally:
        bar.clear()
    return compared
