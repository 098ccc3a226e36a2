"""`mdp train`."""

from pathlib import Path
from typing import Annotated

import typer

from mdp_cli.commands.messages import needing_train_extra, report
from mdp_training.settings import Settings


def train(
    files: Annotated[list[Path], typer.Argument(help="Labelled documents, as --format json.")],
    output: Annotated[
        Path,
        typer.Option("--output", "-o", help="Checkpoint folder. A run that stopped there resumes."),
    ],
    dev: Annotated[
        list[Path] | None,
        typer.Option(help="Labelled documents that choose the best epoch. Repeat for more files."),
    ] = None,
    start: Annotated[
        Path | None, typer.Option("--from", help="Go on from this bundle, not from --encoder.")
    ] = None,
    encoder: Annotated[
        str, typer.Option(help="A BERT encoder with a SentencePiece tokenizer: name or folder.")
    ] = Settings.encoder,
    word_list: Annotated[
        str, typer.Option(help="A model whose English words survive pruning; '' for none.")
    ] = Settings.word_list,
    vocabulary_size: Annotated[
        int, typer.Option(min=1, help="Word pieces to keep.")
    ] = Settings.vocabulary_size,
    epochs: Annotated[int, typer.Option(min=1, help="Passes over the data.")] = Settings.epochs,
    encoder_rate: Annotated[
        float, typer.Option(min=0, help="Peak learning rate of the encoder.")
    ] = Settings.encoder_rate,
    head_rate: Annotated[
        float, typer.Option(min=0, help="Peak learning rate of the rest.")
    ] = Settings.head_rate,
    seed: Annotated[int, typer.Option(min=0, max=2**32, help="Random seed.")] = Settings.seed,
) -> None:
    """Train a model on labelled documents. Needs the train extra."""
    with needing_train_extra("train"):
        from mdp_training.train import train as run

    settings = Settings(
        encoder=encoder,
        word_list=word_list,
        vocabulary_size=vocabulary_size,
        epochs=epochs,
        encoder_rate=encoder_rate,
        head_rate=head_rate,
        seed=seed,
    )
    run(files, dev or [], output, settings, report, start)
