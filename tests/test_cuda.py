"""The GPU's graphs and batching. All but the last test run them on the CPU provider."""

import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import onnx
import pytest
from onnxruntime.tools.symbolic_shape_infer import SymbolicShapeInference

from mdp_cli import DeviceError, Parser, cuda, devices
from mdp_cli.bundle import WEIGHTS, cuda_graph_file, read_manifest, shipped_bundle
from mdp_cli.cuda import CUDA, CudaNetwork
from mdp_cli.encode_once.batches import run_batch, window_feed
from mdp_cli.encode_once.windows import WindowMaker
from mdp_cli.kinds import ENCODE_ONCE
from mdp_cli.scoring import f1_scores
from mdp_cli.sessions import CPU
from mdp_cli.units import find_units
from mdp_training.corpus import read_corpus
from tests.support import LABELLED, ROOT, example

BUNDLE = shipped_bundle()
KERNELS = json.loads((ROOT / "tests/data/cuda_kernels.json").read_text())


def triples(parse):
    references = read_corpus([LABELLED])
    with ThreadPoolExecutor(len(references)) as pool:
        found = pool.map(lambda reference: parse(reference.text, reference.lang), references)
        return f1_scores(zip(references, found, strict=True))["triples"]


@pytest.mark.parametrize("batch_size", [1, 3, 64])
def test_the_gpu_graphs_score_as_int8_does(parser, tokenizer, batch_size):
    network = CudaNetwork(BUNDLE, ENCODE_ONCE, [CPU], batch_size)
    pipeline = ENCODE_ONCE.pipeline(network, tokenizer, read_manifest(BUNDLE).layout)
    assert triples(pipeline.parse) == pytest.approx(triples(parser.parse), abs=1)


@pytest.fixture(scope="module")
def feeds(tokenizer):
    maker = WindowMaker(tokenizer, 40)
    units = [find_units(example(lang), lang) for lang in ("en", "zh")]
    return [window_feed(window) for own in units for window in maker.windows(own)]


def test_a_window_is_read_alike_alone_and_in_a_batch(feeds):
    session = CudaNetwork(BUNDLE, ENCODE_ONCE, [CPU]).sessions["event"]
    for feed, outputs in zip(feeds, run_batch(session, feeds), strict=True):
        for batched, alone in zip(outputs, session(feed), strict=True):
            np.testing.assert_allclose(batched, alone, atol=0.03)


def test_windows_that_wait_share_a_batch(feeds):
    network = CudaNetwork(BUNDLE, ENCODE_ONCE, [CPU], batch_size=4)
    session, sizes = network.sessions["event"], []
    network.sessions["event"] = lambda feed: sizes.append(len(feed["input_ids"])) or session(feed)
    results = list(network.run_each("event", feeds))
    assert [len(states) for states, *_ in results] == [len(feed["features"]) for feed in feeds]
    assert sum(sizes) == len(feeds)
    assert 1 < max(sizes) <= 4


@pytest.mark.parametrize(
    ("name", "floats"), [("event", "float16"), ("prompt", "float"), ("pronoun", "float")]
)
def test_every_operator_has_a_cuda_kernel(name, floats):
    path = BUNDLE / cuda_graph_file(name)
    stored = onnx.load(path, load_external_data=False).graph.initializer
    assert {entry.value for tensor in stored for entry in tensor.external_data[:1]} == {WEIGHTS}

    graph = SymbolicShapeInference.infer_shapes(onnx.load(path), auto_merge=True).graph
    types = {tensor.name: tensor.data_type for tensor in graph.initializer}
    for value in (*graph.input, *graph.value_info, *graph.output):
        types[value.name] = value.type.tensor_type.elem_type
    for node in graph.node:
        data = node.output[0] if node.op_type in ("Where", "ConstantOfShape") else node.input[0]
        data_type = onnx.TensorProto.DataType.Name(types[data]).lower()
        assert data_type in KERNELS[f"{node.domain}.{node.op_type}".lstrip(".")], node.op_type
        if node.op_type in ("MatMul", "Attention", "LSTM"):
            assert data_type == floats


def test_auto_takes_cuda_only_for_enough_work(monkeypatch):
    monkeypatch.setattr(cuda, "open_cuda", lambda folder, kind: CudaNetwork(folder, kind, [CPU]))
    enough = 2 * devices.CUDA_BYTES_PER_THREAD
    assert Parser(threads=2, workload=enough - 1).placement.provider == CPU
    assert Parser(threads=2, workload=enough).placement.provider == CUDA
    assert Parser(device="cpu", workload=enough * 9).placement.provider == CPU


def test_a_gpu_whose_libraries_do_not_load_is_passed_over_in_silence(monkeypatch, capfd):
    if cuda._has_gpu():
        pytest.skip("needs a machine without a GPU")
    monkeypatch.setattr(cuda, "_has_gpu", lambda: True)
    placement = Parser(workload=10**9).placement
    assert (placement.provider, capfd.readouterr()) == (CPU, ("", ""))
    assert "pip install" in placement.reason


def test_a_real_gpu_scores_as_the_cpu_does(parser):
    try:
        on_gpu = Parser(device="cuda")
    except DeviceError as error:
        pytest.skip(str(error))
    assert triples(on_gpu.parse) == pytest.approx(triples(parser.parse), abs=1)
