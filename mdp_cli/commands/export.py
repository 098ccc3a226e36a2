"""`mdp export`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from mdp_cli.commands.labelled import Raw
from mdp_cli.commands.messages import needing_train_extra


def export(
    checkpoint: Annotated[Path, typer.Argument(help="A folder that `mdp train` wrote.")],
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where the bundle goes.")],
    check: Annotated[
        list[Path] | None,
        typer.Option(
            help="Held-out labelled documents. They calibrate confidence, and int8 may lose "
            "one point of F1 on them."
        ),
    ] = None,
    name: Annotated[
        str | None, typer.Option(help="The model's name in results.", show_default="DIR's name")
    ] = None,
    model_version: Annotated[str, typer.Option(help="The model's version in results.")] = "1",
    raw: Raw = None,
) -> None:
    """Turn a checkpoint into an int8 bundle, checked against PyTorch. Needs the train extra."""
    with needing_train_extra("export"):
        from mdp_export.exporter import export_bundle

    manifest = export_bundle(
        checkpoint, folder, name or folder.resolve().name, model_version, check or [], raw
    )
    print(json.dumps(manifest.provenance["parity"], indent=1))
