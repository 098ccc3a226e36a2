import json
import random
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import torch
from tokenizers import Tokenizer

from mdp_cli import DeviceError, InputError, ModelError
from mdp_cli.encode_once.blocks import Layout
from mdp_cli.encode_once.pieces import PieceTokenizer
from mdp_cli.encode_once.windows import WindowMaker
from mdp_cli.scoring import f1_scores
from mdp_training.checkpoint import load_checkpoint
from mdp_training.corpus import read_corpus
from mdp_training.encode_once.examples import Example, plan_epoch
from mdp_training.labels import Label, label_units
from mdp_training.train import train
from mdp_training.vocabulary import prune_vocabulary
from tests.support import LABELLED, labelled
from tests.tiny import write_corpus

CORPUS = read_corpus([LABELLED])


def test_a_tiny_model_fits_a_few_documents(tiny_checkpoint):
    pipeline = load_checkpoint(tiny_checkpoint)[0].pipeline()
    scores = f1_scores((known, pipeline.parse(known.text, known.lang)) for known in CORPUS)
    assert min(scores.values()) > 85


@pytest.fixture(params=["encode-once", "priming", "ranking"])
def short_run(request):
    """A corpus, and settings for three epochs of each recipe."""
    if request.param == "encode-once":
        return LABELLED, replace(request.getfixturevalue("tiny_settings"), epochs=3)
    run = request.getfixturevalue(f"{request.param}_run")
    return run.corpus, replace(run.settings, epochs=3)


def test_a_resumed_run_equals_an_unbroken_one(short_run, tmp_path):
    corpus, settings = short_run

    def interrupt(line):
        if line.startswith("epoch 2"):
            raise KeyboardInterrupt

    train([corpus], [], tmp_path / "whole", settings, print, device="cpu")
    with pytest.raises(KeyboardInterrupt):
        train([corpus], [], tmp_path / "broken", settings, interrupt, device="cpu")
    lines = []
    train([corpus], [], tmp_path / "broken", settings, lines.append, device="cpu")
    assert lines[1].startswith("resuming at step")
    whole, resumed = (load_checkpoint(tmp_path / name)[0] for name in ("whole", "broken"))
    torch.testing.assert_close(resumed.state_dict(), whole.state_dict(), rtol=0, atol=0)


def test_given_tokens_event_parents_and_empty_documents_are_accepted(short_run, tmp_path):
    text = "Lee hopes to win ."
    nodes = (
        ("e1", "hopes", "AUTHOR", "pos"),
        ("e2", "win", "e1", "neut"),
        ("c1", "Lee", "e1", "pos"),
    )
    tokens = [match.span() for match in re.finditer(r"\S+", text)]
    documents = [labelled(text, *nodes, tokens=tokens), labelled(""), labelled("No labels here.")]
    corpus = write_corpus(tmp_path / "corpus.jsonl", documents)
    train([corpus], [corpus], tmp_path / "out", short_run[1], print)
    assert all(each.isfinite().all() for each in load_checkpoint(tmp_path / "out")[0].parameters())


@pytest.mark.skipif(torch.cuda.is_available(), reason="there is a GPU")
def test_a_missing_gpu_is_named(tiny_settings, tmp_path):
    with pytest.raises(DeviceError, match="CUDA is not available"):
        train([LABELLED], [], tmp_path, tiny_settings, print, device="cuda")


def test_another_runs_folder_is_not_overwritten(tiny_settings, tiny_checkpoint, tiny_bundle):
    with pytest.raises(ModelError, match="other data or settings"):
        train([LABELLED], [], tiny_checkpoint, replace(tiny_settings, seed=2), print)
    for folder in (tiny_bundle, Path(tiny_settings.encoder)):
        with pytest.raises(ModelError, match="holds another model"):
            train([LABELLED], [], folder, tiny_settings, print)


def test_missing_and_empty_files_are_named(tmp_path):
    with pytest.raises(InputError, match=r"a\.jsonl: no such file"):
        read_corpus([tmp_path / "a.jsonl"])
    (tmp_path / "a.jsonl").write_text("\n")
    with pytest.raises(InputError, match=r"a\.jsonl: it holds no documents"):
        read_corpus([tmp_path / "a.jsonl"])


def test_labels_move_from_characters_to_units():
    nodes = ("c1", "Red Cross", "AUTHOR", "pos"), ("e1", "left", "c1", "neg")
    assert label_units(labelled("The Red Cross says none left.", *nodes)).labels == [
        Label(1, 3, False, "AUTHOR", 0),
        Label(5, 6, True, 1, 5),
    ]


def test_an_epoch_covers_every_unit_in_bounded_blocks():
    layout = Layout(block=100, look_back=30, look_ahead=10)
    for seed, document in enumerate(map(label_units, CORPUS * 5)):
        steps = plan_epoch([document], layout, random.Random(seed))
        spans = [range(example.first, example.stop) for step in steps for example in step]
        assert max(map(len, spans)) <= layout.block
        assert set().union(*spans) == set(range(len(document.units)))


def test_any_stretch_of_a_document_has_a_finite_loss(tiny_checkpoint):
    model, _ = load_checkpoint(tiny_checkpoint)
    rng = random.Random(0)
    document = label_units(CORPUS[0])
    for first in range(0, len(document.units) - 6, 3):
        example = Example(document, first, first + rng.randint(1, 6))
        assert 0 <= model.loss([example], rng).item() < 100


def test_packed_windows_equal_the_encoders_own_forward(tiny_checkpoint):
    model = load_checkpoint(tiny_checkpoint)[0].eval()
    windows = list(WindowMaker(model.tokenizer, 60).windows(label_units(CORPUS[0]).units))
    pieces = [torch.tensor(window.pieces) for window in windows]
    features = [torch.tensor(window.features) for window in windows]
    alone = [
        model.event_model(ids[None], torch.ones_like(ids)[None], rows)[0]
        for ids, rows in zip(pieces, features, strict=True)
    ]
    packed = model.event_model.read_windows(pieces, features)[0]
    torch.testing.assert_close(packed, torch.cat(alone), atol=1e-4, rtol=1e-4)


def test_pruning_keeps_the_corpus_and_both_chinese_scripts(tokenizer):
    text = "Officials denied everything"
    description, old_ids = prune_vocabulary(Tokenizer.from_str(tokenizer.description), [text], 10)
    pruned = PieceTokenizer(json.dumps(description))
    assert len(pruned) == len(old_ids) < len(tokenizer) / 2
    for kept in (text, "发言人表示", "發言人表示"):
        assert (
            np.take(old_ids, pruned.encode(kept)[0]).tolist() == tokenizer.encode(kept)[0].tolist()
        )
    assert len(pruned.encode("government")[0]) > 1
