import json

from tests.support import LABELLED, assert_one_line_error, run_mdp


def test_a_bundle_is_trained_further_exported_and_used(tiny_bundle, tmp_path):
    checkpoint, bundle = tmp_path / "checkpoint", tmp_path / "mine"
    options = ["--from", tiny_bundle, "--dev", LABELLED, "--epochs", 1, "-o", checkpoint]
    trained = run_mdp("train", LABELLED, *options, HF_HUB_OFFLINE="1")
    assert (trained.returncode, trained.stdout) == (0, "")
    assert "dev zh: events " in trained.stderr

    exported = run_mdp("export", checkpoint, bundle, HF_HUB_OFFLINE="1")
    assert (exported.returncode, exported.stderr) == (0, "")
    assert set(json.loads(exported.stdout)) == {"fp32", "int8"}

    parsed = run_mdp("parse", LABELLED, "--model", bundle, "--format", "json")
    first = json.loads(parsed.stdout.splitlines()[0])
    assert first["model"] == "mine 1"
    assert len(first["nodes"]) > 20


def test_a_bad_label_is_named_with_its_line(tmp_path):
    lines = LABELLED.read_bytes().splitlines()
    (tmp_path / "bad.jsonl").write_bytes(lines[0] + b"\n" + lines[1].replace(b'"pos"', b'"yes"'))
    result = run_mdp("train", "bad.jsonl", "-o", "out", cwd=tmp_path)
    assert_one_line_error(result, "bad.jsonl:2", "unknown strength 'yes'")
