"""Give an encode-once checkpoint a pronoun head, or a new one. Its parser stays as it is.

Usage: python scripts/train_pronouns.py CHECKPOINT OUT [CORPORA]

CORPORA holds `modal/` and `discourse/`, as docs/training.md describes. Without it, the head learns
from the written text alone.
"""

import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from build_corpus import DATA, open_gum_names

from mdp_cli.cores import default_threads
from mdp_cli.encode_once.windows import WindowMaker
from mdp_cli.sessions import CpuNetwork
from mdp_export.exporter import export_bundle
from mdp_training.checkpoint import load_checkpoint, save_checkpoint
from mdp_training.corpus import read_corpus
from mdp_training.encode_once.model import EncodeOnceModel
from mdp_training.pronouns.corpus import Coreference, read_gum, read_offsets, read_tagged
from mdp_training.pronouns.examples import example_of, read_states
from mdp_training.pronouns.trainer import train_head

# Chosen on dev: more epochs, or less of GUM, fit the written text's style too closely.
EPOCHS, GUM_REPEATS = 4, 3


def training_documents(corpora: Path | None) -> Iterator[Coreference]:
    for path in sorted(DATA.glob("speakers/written/*.txt")):
        yield from read_tagged(path)
    if corpora:
        news = read_corpus([corpora / "modal/en.train.jsonl"])
        yield from read_offsets(DATA / "speakers/en.train.jsonl", news)
        gum = corpora / "discourse/gum"
        for name in open_gum_names(gum):
            yield read_gum(gum / "dep" / f"{name}.conllu")


def main(checkpoint: Path, out: Path, corpora: Path | None = None) -> None:
    started = time.monotonic()
    model, training = load_checkpoint(checkpoint)
    if not isinstance(model, EncodeOnceModel):
        sys.exit(f"{checkpoint}: its kind is {model.kind.name}, not encode-once")
    documents = list(training_documents(corpora))
    maker = WindowMaker(model.tokenizer, model.layout.window)
    # The int8 graph's states are those that the head gets in use, and are read far sooner.
    with TemporaryDirectory() as bundle:
        export_bundle(checkpoint, Path(bundle), "", "")
        network = CpuNetwork(Path(bundle), ["event"], default_threads())
        examples = [example_of(own, read_states(own.units, maker, network)) for own in documents]
    gum = [example for example, own in zip(examples, documents, strict=True) if own.types]
    model.set_pronoun_head(train_head(examples + gum * (GUM_REPEATS - 1), EPOCHS, print))
    minutes = round((time.monotonic() - started) / 60, 1)
    record = {"documents": len(examples), "epochs": EPOCHS, "minutes": minutes}
    save_checkpoint(out, model, {**training, "pronoun_head": record})


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    main(*map(Path, sys.argv[1:]))
