"""`mdp train`."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from mdp_cli.commands.labelled import FORMATS, Raw
from mdp_cli.commands.messages import needing_train_extra, report


def _setting(description: str, **details: Any) -> Any:
    return typer.Option(
        help=description, rich_help_panel="Settings that override the recipe's", **details
    )


def train(
    files: Annotated[list[Path], typer.Argument(help=f"Labelled files or folders: {FORMATS}.")],
    output: Annotated[
        Path,
        typer.Option("--output", "-o", help="Checkpoint folder. A run that stopped there resumes."),
    ],
    dev: Annotated[
        list[Path] | None,
        typer.Option(help="Labelled documents that choose the best epoch. Repeat for more files."),
    ] = None,
    recipe: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|FILE",
            help="encode-once, priming, ranking, paper-en, paper-zh, paper-en-ranking, "
            "paper-zh-ranking, connectives, or a TOML file.",
            show_default="encode-once, or the kind of --from",
        ),
    ] = None,
    start: Annotated[
        Path | None, typer.Option("--from", help="Go on from this bundle, not from --encoder.")
    ] = None,
    device: Annotated[
        Literal["auto", "cpu", "cuda"], typer.Option(help="auto is a GPU, if there is one.")
    ] = "auto",
    raw: Raw = None,
    encoder: Annotated[str | None, _setting("A Hugging Face encoder: name or folder.")] = None,
    word_list: Annotated[
        str | None, _setting("A model whose English words survive pruning; '' for none.")
    ] = None,
    vocabulary_size: Annotated[
        int | None, _setting("Word pieces to keep. The papers' recipes keep all with 0.", min=0)
    ] = None,
    epochs: Annotated[int | None, _setting("Passes over the data.", min=1)] = None,
    encoder_rate: Annotated[
        float | None, _setting("Peak learning rate of the encoder.", min=0)
    ] = None,
    head_rate: Annotated[float | None, _setting("Peak learning rate of the rest.", min=0)] = None,
    seed: Annotated[int | None, _setting("Random seed.", min=0, max=2**32)] = None,
    batch_size: Annotated[
        int | None,
        _setting(
            "Priming: sequences in a step. Ranking: documents. Connectives: candidates.", min=1
        ),
    ] = None,
    max_length: Annotated[
        int | None, _setting("The papers' recipes: pieces in a sequence.")
    ] = None,
    before: Annotated[
        str | None, _setting("Priming and ranking: earlier sentences in reach.", metavar="N|all")
    ] = None,
    after: Annotated[
        str | None, _setting("Priming and ranking: later sentences in reach.", metavar="N|all")
    ] = None,
    stride: Annotated[
        int | None, _setting("Priming: pieces between the starts of segments.")
    ] = None,
    candidates: Annotated[int | None, _setting("Ranking: parents to rank for a node.")] = None,
    embeddings: Annotated[
        str | None,
        _setting(
            "Connectives: the encoder's, or a GloVe or fastText text file.",
            metavar="contextual|input|FILE",
        ),
    ] = None,
    context: Annotated[
        int | None, _setting("Connectives: words on each side of a candidate.", min=0, max=2)
    ] = None,
    task: Annotated[
        Literal["binary", "coarse", "fine"] | None,
        _setting("Connectives: whether a candidate is one, or also its sense."),
    ] = None,
) -> None:
    """Train a model on labelled documents. Needs the train extra."""
    from mdp_cli.kinds import ENCODE_ONCE
    from mdp_training.recipe import read_recipe, recipe_of_bundle

    flags = {
        "encoder": encoder,
        "word_list": word_list,
        "vocabulary_size": vocabulary_size,
        "epochs": epochs,
        "encoder_rate": encoder_rate,
        "head_rate": head_rate,
        "seed": seed,
        "batch_size": batch_size,
        "max_length": max_length,
        "before": int(before) if before and before.isdecimal() else before,
        "after": int(after) if after and after.isdecimal() else after,
        "stride": stride,
        "candidates": candidates,
        "embeddings": embeddings,
        "context": context,
        "task": task,
    }
    overrides = {name: value for name, value in flags.items() if value is not None}
    if start and not recipe:
        settings = recipe_of_bundle(start, **overrides)
    else:
        settings = read_recipe(recipe or ENCODE_ONCE.name, **overrides)
    with needing_train_extra("train"):
        from mdp_training.train import train as run

    run(files, dev or [], output, settings, report, start, device, raw)
