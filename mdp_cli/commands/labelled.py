"""What the commands that read labelled files share."""

from pathlib import Path
from typing import Annotated

import typer

FORMATS = "JSON, edges, CoNLL-U, UMR, PDTB, CoNLL-2016 or DISRPT"

Raw = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR",
        help="The texts that PDTB's label files point into.",
        show_default="raw/ beside gold/ or Ann/",
    ),
]
