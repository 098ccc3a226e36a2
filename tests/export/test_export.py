import random
import shutil
from collections import Counter
from dataclasses import replace

import numpy as np
import onnx
import pytest
import torch
from safetensors.numpy import load_file

from mdp_cli import ModelError, Parser
from mdp_cli.bundle import read_manifest, shipped_bundle
from mdp_cli.sessions import CpuNetwork
from mdp_export import exporter
from mdp_export.confidence import parse_references
from mdp_export.parity import INT8_DISTANCE, check_outputs, check_scores
from mdp_export.probes import probe
from mdp_training.bundle_weights import load_bundle
from mdp_training.checkpoint import load_checkpoint
from mdp_training.corpus import read_corpus
from mdp_training.encode_once.examples import Example
from mdp_training.labels import label_units
from tests.support import LABELLED, claims, example


def test_the_bundle_parses_as_well_as_its_checkpoint(tiny_bundle):
    scores = read_manifest(tiny_bundle).provenance["parity"]["scores"]
    assert min(scores["int8"][lang]["triples"] for lang in ("en", "zh")) > 85
    assert Parser(tiny_bundle).parse("It fell.").model == "tiny 7"


def test_the_shipped_graphs_are_fused_int8_and_hold_no_weights():
    operators = Counter()
    for name in ("event.onnx", "prompt.onnx"):
        path = shipped_bundle() / name
        graph = onnx.load(path, load_external_data=False).graph
        operators.update(node.op_type for node in graph.node)
        assert path.stat().st_size < 200_000
    assert operators["QAttention"] == operators["BiasGelu"] == 12
    assert operators["DynamicQuantizeLSTM"] == 1


def test_a_bundle_loads_back_as_its_checkpoint(tiny_checkpoint, tiny_bundle):
    # Each parameter was found among the graphs' own weights, so none is stored twice.
    assert all(":" in name for name in load_file(tiny_bundle / "weights.safetensors"))
    restored = load_bundle(tiny_bundle).state_dict()
    for name, original in load_checkpoint(tiny_checkpoint)[0].state_dict().items():
        rounding = original.abs().max() / 100 if original.dim() > 1 else 0
        assert (restored[name] - original).abs().max() <= rounding, name


def test_the_shipped_bundle_loads_back_as_a_trainable_model(parser):
    model = load_bundle(shipped_bundle())
    distances = check_outputs(
        probe(model), CpuNetwork(shipped_bundle(), model.kind.graphs), INT8_DISTANCE
    )
    # The weights are the same, so this is the rounding of activations, which levelling keeps low.
    assert distances["states"] < 0.001
    for lang in ("en", "zh"):
        restored = set(claims(model.pipeline().parse(example(lang), lang)))
        assert len(restored ^ set(claims(parser.parse(example(lang))))) <= 2

    document = label_units(replace(read_corpus([LABELLED])[0], connectives=()))
    step = [Example(document, 0, len(document.units))]
    model.train().loss(step, random.Random(0)).backward()
    still = [name for name, parameter in model.named_parameters() if parameter.grad is None]
    head = [name for name, _ in model.pronoun_model.named_parameters("pronoun_model")]
    assert still == ["event_model.encoder.embeddings.word_embeddings.weight", *head]


@pytest.mark.parametrize(
    ("parameter", "output"),
    [
        ("event_model.tagger.3.weight", "event_tags"),
        ("prompt_model.query.weight", "parents"),
        ("prompt_model.strength.weight", "strengths"),
    ],
)
def test_graphs_that_differ_from_pytorch_fail(tiny_checkpoint, tiny_bundle, parameter, output):
    model, _ = load_checkpoint(tiny_checkpoint)
    with torch.no_grad():
        model.get_parameter(parameter).neg_()
    with pytest.raises(ModelError, match=f"export failed: {output}"):
        check_outputs(probe(model), CpuNetwork(tiny_bundle, model.kind.graphs), INT8_DISTANCE)


def test_graphs_that_lose_triples_fail(tiny_checkpoint):
    good, bad = (load_checkpoint(tiny_checkpoint)[0].eval() for _ in range(2))
    with torch.no_grad():
        bad.prompt_model.strength.weight.neg_()
    with pytest.raises(ModelError, match="points of triple F1 in en"):
        check_scores(good, parse_references(good, bad, read_corpus([LABELLED])))


def test_a_failed_export_leaves_the_old_bundle(tiny_checkpoint, tiny_bundle, tmp_path, monkeypatch):
    folder = shutil.copytree(tiny_bundle, tmp_path / "bundle")
    monkeypatch.setattr(exporter, "INT8_DISTANCE", 0)
    with pytest.raises(ModelError, match="export failed"):
        exporter.export_bundle(tiny_checkpoint, folder, "new", "1")
    assert read_manifest(folder).name == "tiny"
    assert list(tmp_path.iterdir()) == [folder]


def test_a_folder_of_other_files_is_refused(tiny_checkpoint):
    with pytest.raises(ModelError, match="not a bundle"):
        exporter.export_bundle(tiny_checkpoint, tiny_checkpoint, "new", "1")


def test_a_small_update_to_a_bundle_survives_rounding(tiny_bundle):
    stored, spread = (
        load_bundle(tiny_bundle, rng).event_model.neighbours[1].weight.detach()
        for rng in (None, np.random.default_rng(0))
    )
    step = stored.abs().amax(dim=1, keepdim=True) / 64
    assert ((spread / step).round() == (stored / step).round()).float().mean() > 0.999
    moved = (spread / step + 0.1).round() - (stored / step).round()
    assert moved.mean() == pytest.approx(0.1, abs=0.02)
