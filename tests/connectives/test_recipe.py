"""The connectives recipe, through training, export and scoring."""

import json
import random
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import torch

from mdp_cli import InputError, ModelError, Parser
from mdp_cli.connectives.patterns import lower_words
from mdp_cli.records import document_from_record
from mdp_cli.senses import coarse_sense, fine_sense
from mdp_cli.units import find_units
from mdp_export.exporter import export_bundle
from mdp_training.checkpoint import load_checkpoint
from mdp_training.connectives.trainer import marked_documents
from mdp_training.recipe import read_recipe
from mdp_training.train import train
from tests import tiny
from tests.connectives.support import BOTH, DOCUMENTS, bracketed, listed
from tests.support import LABELLED, assert_one_line_error, messy_text, run_mdp

WORDS = sorted({w for each in DOCUMENTS for w in lower_words(find_units(each.text, each.lang))})
SMALL = {"hidden_size": 64, "head_rate": 0.01, "epochs": 150, "max_length": 16, "context": 1}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("connectives")
    tiny.write_corpus(folder / "corpus.jsonl", DOCUMENTS)
    tiny.save_encoder(folder / "encoder", "bert", tiny.wordpiece([*WORDS, "If"]))
    # Enough rows that the table is stored as int8.
    words = [*WORDS, *map(str, range(1000))]
    rows = zip(words, np.random.default_rng(1).normal(size=(len(words), 24)), strict=True)
    lines = (" ".join([word, *map(str, vector)]) for word, vector in rows)
    (folder / "vectors.txt").write_text("\n".join(lines), encoding="utf-8")
    return folder


def trained(folder, checkpoint, dev=(), report=print, **overrides):
    settings = read_recipe("connectives", encoder=str(folder / "encoder"), **SMALL | overrides)
    train([folder / "corpus.jsonl"], dev, checkpoint, settings, report)
    return checkpoint


@pytest.fixture(scope="module")
def bundle(folder):
    export_bundle(trained(folder, folder / "checkpoint"), folder / "bundle", "tiny", "1")
    return folder / "bundle"


def assert_fits(bundle, level):
    parser = Parser(bundle, discourse=True)
    for known in DOCUMENTS:
        wanted = [(text, level(sense)) for text, sense in listed(known)]
        assert listed(parser.parse(known.text)) == wanted


def test_the_recipe_has_the_papers_settings():
    settings = read_recipe("connectives")
    assert settings.encoder.endswith("bert-base-uncased")
    assert (settings.hidden_size, settings.batch_size, settings.head_rate) == (2048, 128, 0.001)
    assert (settings.epochs, settings.patience) == (50, 10)


def test_contextual_embeddings_fit_and_stay_frozen(folder, bundle):
    from transformers import AutoModel

    assert_fits(bundle, fine_sense)
    encoder = load_checkpoint(folder / "checkpoint")[0].word_model.encoder
    pretrained = AutoModel.from_pretrained(folder / "encoder", add_pooling_layer=False)
    torch.testing.assert_close(encoder.state_dict(), pretrained.state_dict(), rtol=0, atol=0)


@pytest.mark.parametrize(
    ("embeddings", "task", "level"),
    [("input", "coarse", coarse_sense), ("vectors.txt", "binary", lambda sense: None)],
)
def test_static_embeddings_fit(folder, tmp_path, monkeypatch, embeddings, task, level):
    monkeypatch.chdir(folder)
    checkpoint = trained(folder, tmp_path / "out", embeddings=embeddings, task=task, context=2)
    manifest = export_bundle(checkpoint, tmp_path / "b", "tiny", "1", [folder / "corpus.jsonl"])
    assert manifest.provenance["parity"]["fp32"]["classes"] < 1e-4
    assert_fits(tmp_path / "b", level)


def test_any_text_gives_sound_connectives(bundle):
    parser, rng = Parser(bundle, discourse=True), random.Random(6)
    for _ in range(40):
        parts = (messy_text(rng, 8) + rng.choice([" since ", " If ", " then "]) for _ in range(6))
        document = parser.parse("".join(parts) if rng.random() < 0.9 else "")
        assert document_from_record(document.to_dict()) == document


def test_training_stops_early_and_keeps_the_least_dev_loss(folder, tmp_path):
    contrary = bracketed("He ran and she hid. The cat is black [and] white.", BOTH)
    dev, lines = tiny.write_corpus(tmp_path / "dev.jsonl", [contrary]), []
    trained(folder, tmp_path / "out", [dev], lines.append, patience=3)
    model, training = load_checkpoint(tmp_path / "out")
    losses = [float(line.split()[-1]) for line in lines if "dev loss" in line]
    assert len(losses) == training["epoch"] + 3
    kept = model.loss_on(model.examples(marked_documents([contrary]), "fine")).item()
    assert kept == pytest.approx(min(losses), abs=1e-3)


def test_a_bundle_is_scored_without_pytorch_and_with_its_rejected_candidates(bundle, tmp_path):
    odd = bracketed("He ran [and] she hid. The cat is black [and] white. [Yet] so.")
    reference = tiny.write_corpus(tmp_path / "odd.jsonl", [odd])
    code = "import sys; sys.modules['torch'] = None; from mdp_cli.commands.app import main; main()"
    command = [sys.executable, "-c", code, "eval", reference, "--model", bundle, "--json"]
    scores = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert (scores["connectives"], scores["average_precision"]) == (50, 66.7)
    assert "triples" not in scores


def test_it_finds_no_events(bundle):
    with pytest.raises(ModelError, match="finds only connectives"):
        Parser(bundle)
    result = run_mdp("eval", LABELLED, "--model", bundle)
    assert_one_line_error(result, "not trained to find events")


def test_runs_that_cannot_be_made_are_refused(folder, bundle, tmp_path):
    settings = read_recipe("connectives", encoder=str(folder / "encoder"))
    corpus = folder / "corpus.jsonl"
    senseless = tiny.write_corpus(tmp_path / "a.jsonl", [bracketed("He ran [and] hid.")])
    bare = tiny.write_corpus(tmp_path / "b.jsonl", [bracketed("He ran.")])
    for files, dev, own, cause in [
        ([LABELLED], [], settings, "its connectives are not labelled"),
        ([senseless], [], settings, "use --task binary"),
        ([bare], [], replace(settings, task="binary"), "hold no connective"),
        ([corpus], [bare], settings, "dev files hold no candidates"),
        ([corpus], [], replace(settings, embeddings="none.txt"), "none.txt: no such file"),
    ]:
        with pytest.raises(InputError, match=cause):
            train(files, dev, tmp_path / "out", own, print)
    with pytest.raises(ModelError, match="holds another model"):
        train([corpus], [], folder / "checkpoint", settings, print)
    with pytest.raises(ModelError, match="can't go on from a bundle"):
        train([corpus], [], tmp_path / "out", settings, print, bundle)


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ({"context": 3}, "context must be 0, 1 or 2"),
        ({"task": "senses"}, "task must be one of"),
        ({"encoder_rate": 0.1}, "encoder_rate is not a setting of connectives"),
    ],
)
def test_bad_settings_are_named(setting, cause):
    with pytest.raises(InputError, match=cause):
        read_recipe("connectives", **setting)
