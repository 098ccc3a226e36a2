"""The options that several commands share."""

import codecs
from pathlib import Path
from typing import Annotated, Literal

import typer

from mdp_cli.errors import InputError
from mdp_cli.filters import Filter
from mdp_cli.readers.formats import InputFormat

_INPUT, _FILTERS, _MODEL = "Input", "Filters", "Model"


def _known_encoding(name: str | None) -> str | None:
    if name is None:
        return None
    try:
        "a".encode(name)  # Unlike a look-up, this refuses codecs such as base64.
    except (LookupError, ValueError) as error:
        raise typer.BadParameter(f"unknown encoding {name!r}") from error
    return codecs.lookup(name).name


Paths = Annotated[
    list[str] | None,
    typer.Argument(metavar="PATH", help="Files and folders. None, or -, is standard input."),
]
Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", help="Write here, once all is done."),
]
Lang = Annotated[
    Literal["auto", "en", "zh"],
    typer.Option(help="The language; auto detects it for each document.", rich_help_panel=_INPUT),
]
Input = Annotated[
    InputFormat,
    typer.Option(
        "--input",
        metavar="FORMAT",
        help="text (one document a file), lines (one a line), jsonl, conll, edges, html, markdown, "
        "pdf, docx, or parsed (saved --format json). auto goes by suffix, else text.",
        rich_help_panel=_INPUT,
    ),
]
Encoding = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        callback=_known_encoding,
        help="Such as utf-8, gb18030, big5 or cp1252.",
        show_default="detected",
        rich_help_panel=_INPUT,
    ),
]
Reparse = Annotated[
    bool,
    typer.Option(
        "--reparse",
        help="Ignore a tree that a conll, edges or parsed input holds, and run the model.",
        rich_help_panel=_INPUT,
    ),
]
Sources = Annotated[
    list[str] | None,
    typer.Option(
        "--source",
        metavar="NAME",
        help="Only events held or relayed by this source, or by AUTHOR or NULL. Repeatable.",
        rich_help_panel=_FILTERS,
    ),
]
Strengths = Annotated[
    list[str] | None,
    typer.Option(
        "--strength",
        metavar="LIST",
        help="Only these of pos, prt, neut, neutneg, prtneg and neg, with commas between.",
        rich_help_panel=_FILTERS,
    ),
]
MinConfidence = Annotated[
    float | None,
    typer.Option(
        min=0, max=1, metavar="P", help="Only events at least this sure.", rich_help_panel=_FILTERS
    ),
]
IncludeDenied = Annotated[
    bool,
    typer.Option(
        "--include-denied",
        help="Let --source and --strength also find what a source is said never to have held.",
        rich_help_panel=_FILTERS,
    ),
]
Model = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR",
        help="A model bundle.",
        show_default="the shipped one",
        rich_help_panel=_MODEL,
    ),
]
Discourse = Annotated[
    bool,
    typer.Option(
        "--discourse",
        help="Also find connectives (because, however, if … then, 因此) and their senses.",
        rich_help_panel=_MODEL,
    ),
]
Device = Annotated[
    Literal["auto", "cpu", "cuda"],
    typer.Option(help="Where the model runs.", rich_help_panel=_MODEL),
]
Threads = Annotated[
    int | None,
    typer.Option(
        min=1,
        max=256,
        metavar="N",
        help="CPU threads.",
        show_default="up to 8",
        rich_help_panel=_MODEL,
    ),
]


def event_filter(
    sources: Sources, strengths: Strengths, min_confidence: MinConfidence, include_denied: bool
) -> Filter:
    names = tuple(name.strip().lower() for listed in strengths or () for name in listed.split(","))
    try:
        return Filter(tuple(sources or ()), names, min_confidence, include_denied)
    except InputError as error:
        raise typer.BadParameter(str(error)) from error
