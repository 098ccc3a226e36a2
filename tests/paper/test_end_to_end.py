"""The paper's recipes, through training, export and parsing."""

import json
import shutil
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import onnx
import pytest
import torch

from mdp_cli import ModelError, Parser
from mdp_cli.bundle import read_manifest
from mdp_export import exporter, graphs
from mdp_export.parity import INT8_DISTANCE, check_outputs
from mdp_export.probes import Call
from mdp_export.quantize import quantized_graph
from mdp_training.bundle_weights import load_bundle
from mdp_training.checkpoint import load_checkpoint
from mdp_training.recipe import read_recipe, recipe_of_bundle
from mdp_training.train import train
from tests import tiny
from tests.support import claims, example


def assert_fits(bundle):
    parser = Parser(bundle)
    for known in tiny.DOCUMENTS:
        assert claims(parser.parse(known.text)) == claims(known)


def test_a_tiny_encoder_fits_a_few_documents(paper_run):
    assert_fits(paper_run.bundle)
    manifest = json.loads((paper_run.bundle / "manifest.json").read_text())
    assert manifest["kind"] == paper_run.settings.kind


def test_the_encoders_are_fused_and_int8(paper_run):
    loaded = (onnx.load(path) for path in paper_run.bundle.glob("*.onnx"))
    operators = Counter(node.op_type for each in loaded for node in each.graph.node)
    assert operators["QAttention"] == {"priming": 4, "ranking": 2}[paper_run.settings.kind]


def test_threads_share_a_parser(paper_run):
    parser = Parser(paper_run.bundle)
    texts = [example("zh"), *(known.text for known in tiny.DOCUMENTS)] * 3
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(parser.parse, texts)) == list(map(parser.parse, texts))


def test_a_bundle_is_trained_further_with_no_checkpoint(paper_run, tmp_path):
    settings = recipe_of_bundle(paper_run.bundle, epochs=1, before=2)
    train([paper_run.corpus], [], tmp_path, settings, print, paper_run.bundle)
    model, training = load_checkpoint(tmp_path)
    assert model.layout == replace(read_manifest(paper_run.bundle).layout, before=2)
    assert training["settings"]["encoder"] == f"{settings.kind} 1"
    for known in tiny.DOCUMENTS:
        assert claims(model.pipeline().parse(known.text, known.lang)) == claims(known)


def test_a_bundle_of_another_kind_is_refused(priming_run, tmp_path):
    with pytest.raises(ModelError, match="its kind is priming, not ranking"):
        train([priming_run.corpus], [], tmp_path, read_recipe("ranking"), print, priming_run.bundle)


def test_a_length_past_the_encoders_positions_is_refused(ranking_run, tmp_path):
    settings = read_recipe("ranking", encoder=ranking_run.settings.encoder, max_length=600)
    with pytest.raises(ModelError, match="can't encode a max_length of 600"):
        train([ranking_run.corpus], [], tmp_path, settings, print)


def test_a_graph_that_differs_from_pytorch_fails_the_export(paper_run, tmp_path, monkeypatch):
    def with_last_scores_negated(path):
        graph = quantized_graph(path)
        output = graph.graph.output[-1].name
        [last] = (node for node in graph.graph.node if output in node.output)
        last.output[0] = "sound"
        graph.graph.node.append(onnx.helper.make_node("Neg", ["sound"], [output]))
        return graph

    monkeypatch.setattr(exporter, "quantized_graph", with_last_scores_negated)
    with pytest.raises(ModelError, match=r"export failed: \w+ is .* from PyTorch's"):
        exporter.export_bundle(paper_run.checkpoint, tmp_path / "bundle", "bad", "1")
    assert list(tmp_path.iterdir()) == []


def test_a_graph_that_misses_only_the_conceivers_fails_the_check():
    nothing = np.tile([9.0, 0, 0, 0, 0], (1, 200, 1))
    tags = nothing.copy()
    tags[0, 7] = [0, 9, 0, 0, 0]
    blind = SimpleNamespace(run=lambda graph: [nothing])
    with pytest.raises(ModelError, match="parent_tags_worst"):
        check_outputs([Call("prompt", {}, {"parent_tags": tags})], blind, INT8_DISTANCE)


def test_an_encoder_too_large_for_onnx_is_refused(ranking_run, tmp_path, monkeypatch):
    monkeypatch.setattr(graphs, "_MOST_PARAMETERS", 1000)
    with pytest.raises(ModelError, match="more than 1,000 parameters"):
        exporter.export_bundle(ranking_run.checkpoint, tmp_path / "bundle", "large", "1")


def test_an_export_over_another_kind_leaves_none_of_its_graphs(priming_run, ranking_run, tmp_path):
    folder = shutil.copytree(priming_run.bundle, tmp_path / "bundle")
    manifest = exporter.export_bundle(ranking_run.checkpoint, folder, "new", "1")
    assert {path.name for path in folder.iterdir()} == {*manifest.files, "manifest.json"}
    assert_fits(folder)


@pytest.mark.filterwarnings("ignore:`torch.jit.script` is deprecated")
@pytest.mark.parametrize(
    ("recipe", "model_type", "backend", "config"),
    [
        ("priming", "roberta", tiny.byte_level, {}),
        ("ranking", "mpnet", tiny.wordpiece, {}),
        (
            "ranking",
            "deberta-v2",
            tiny.sentencepiece,
            {"relative_attention": True, "pos_att_type": ["c2p"], "position_buckets": 256},
        ),
    ],
)
def test_other_encoders_export_and_load_back(recipe, model_type, backend, config, tmp_path):
    encoder = tiny.save_encoder(tmp_path / "encoder", model_type, backend(), **config)
    corpus = tiny.write_corpus(tmp_path / "corpus.jsonl")
    train([corpus], [], tmp_path / "out", read_recipe(recipe, encoder=encoder, epochs=9), print)
    exporter.export_bundle(tmp_path / "out", tmp_path / "bundle", "other", "1")
    [event] = Parser(tmp_path / "bundle").parse("It fell.", events=[(3, 7)]).events
    assert event.text == "fell"
    trained, restored = load_checkpoint(tmp_path / "out")[0], load_bundle(tmp_path / "bundle")
    torch.testing.assert_close(restored.state_dict(), trained.state_dict(), rtol=0, atol=0.005)
