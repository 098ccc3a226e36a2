import json
import os
import shutil
import tomllib

import pytest
from packaging.requirements import Requirement

from mdp_cli import ModelError, Parser
from mdp_cli.bundle import shipped_bundle
from tests.support import ROOT

DEPENDENCIES = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]


@pytest.fixture
def bundle(tmp_path):
    return shutil.copytree(shipped_bundle(), tmp_path / "模型 copy")


def test_the_shipped_bundle_is_within_50_mb():
    assert sum(path.stat().st_size for path in shipped_bundle().iterdir()) <= 50_000_000


def test_a_bundle_runs_from_any_folder(bundle, parser):
    assert Parser(bundle).parse("It fell.") == parser.parse("It fell.")


@pytest.mark.parametrize("name", ["weights.safetensors", "tokenizer.json", "manifest.json"])
def test_a_cut_off_file_is_named(bundle, name):
    os.truncate(bundle / name, 100)
    with pytest.raises(ModelError, match=f"damaged model: {name}"):
        Parser(bundle)


@pytest.mark.parametrize("name", ["event.onnx", "prompt.onnx", "tokenizer.json"])
def test_a_garbled_file_is_named(bundle, name):
    (bundle / name).write_bytes(b"x" * (bundle / name).stat().st_size)
    with pytest.raises(ModelError, match=f"damaged model: {name}"):
        Parser(bundle)


@pytest.mark.parametrize("change", [{"format": 2}, {"kind": "generative"}])
def test_a_newer_bundle_says_so(bundle, change):
    manifest = json.loads((bundle / "manifest.json").read_text())
    (bundle / "manifest.json").write_text(json.dumps({**manifest, **change}))
    with pytest.raises(ModelError, match="needs a newer mdp"):
        Parser(bundle)


@pytest.mark.parametrize(
    ("platform", "machine", "runtime"),
    [
        ("linux", "x86_64", "onnxruntime-gpu"),
        ("win32", "AMD64", "onnxruntime-gpu"),
        ("win32", "ARM64", "onnxruntime"),
        ("linux", "aarch64", "onnxruntime"),
        ("darwin", "arm64", "onnxruntime"),
        ("darwin", "x86_64", "onnxruntime"),
    ],
)
def test_each_platform_gets_one_runtime(platform, machine, runtime):
    environment = {"sys_platform": platform, "platform_machine": machine}
    conditional = [wanted for wanted in map(Requirement, DEPENDENCIES) if wanted.marker]
    assert [wanted.name for wanted in conditional if wanted.marker.evaluate(environment)] == [
        runtime
    ]


def test_the_cpu_install_has_the_same_dependencies():
    listed = (ROOT / "requirements-cpu.txt").read_text().splitlines()[1:]
    assert listed == [line.partition(";")[0] for line in DEPENDENCIES if "-gpu" not in line]
