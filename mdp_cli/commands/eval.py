"""`mdp eval`."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from mdp_cli.commands import options as cli
from mdp_cli.commands.messages import report_warning
from mdp_cli.commands.progress import ProgressBar

_INTERVALS = "Intervals"


def eval(
    reference: Annotated[
        Path,
        typer.Argument(
            metavar="REFERENCE",
            readable=False,
            help="Labelled documents as JSON, edges, CoNLL-U or UMR: a file or a folder.",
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
        bool, typer.Option("--errors", help="Also list each node that differs.")
    ] = False,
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
    from mdp_cli.scoring.entries import read_entries
    from mdp_cli.scoring.mistakes import find_mistakes
    from mdp_cli.scoring.pairing import compare_files, compare_parses
    from mdp_cli.scoring.report import score_report
    from mdp_cli.writers.scores import write_mistakes, write_scores

    references = read_entries(reference, report_warning)
    if predicted:
        comparisons = compare_files(references, read_entries(predicted, report_warning))
    else:
        from mdp_cli.parser import Parser

        workload = sum(len(entry.document.text) for entry in references)
        parser = Parser(model, device, threads, workload=workload)
        comparisons = []
        bar = ProgressBar(len(references), "documents")
        try:
            for comparison in compare_parses(references, parser):
                comparisons.append(comparison)
                bar.count += 1
                bar.show(bar.count)
        finally:
            bar.clear()
    report = score_report(comparisons, samples, seed)
    if errors:
        mistakes = [mistake for own in comparisons for mistake in find_mistakes(own)]
        if as_json:
            report["errors"] = [mistake.to_dict() for mistake in mistakes]
        else:
            write_mistakes(mistakes, sys.stdout)
    if as_json:
        print(json.dumps(report))
    else:
        write_scores(report, sys.stdout)
