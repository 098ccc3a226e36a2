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
    assert set(json.loads(exported.stdout)) == {"fp32", "int8", "cuda"}

    parsed = run_mdp("parse", LABELLED, "--model", bundle, "--format", "json")
    first = json.loads(parsed.stdout.splitlines()[0])
    assert first["model"] == "mine 1"
    assert len(first["nodes"]) > 20


def test_a_bad_label_is_named_with_its_line(tmp_path):
    lines = LABELLED.read_bytes().splitlines()
    (tmp_path / "bad.jsonl").write_bytes(lines[0] + b"\n" + lines[1].replace(b'"pos"', b'"yes"'))
    result = run_mdp("train", "bad.jsonl", "-o", "out", cwd=tmp_path)
    assert_one_line_error(result, "bad.jsonl:2", "unknown strength 'yes'")


def test_flags_override_a_recipe_file(ranking_run, tmp_path):
    encoder = json.dumps(ranking_run.settings.encoder)
    (tmp_path / "mine.toml").write_text(f'base = "ranking"\nencoder = {encoder}\nepochs = 9\n')
    flags = ["--epochs", 1, "--before", "all", "--after", 2, "--candidates", 8, "--max-length", 99]
    result = run_mdp(
        "train", ranking_run.corpus, "--recipe", "mine.toml", *flags, "-o", "out", cwd=tmp_path
    )
    assert result.returncode == 0
    record = json.loads((tmp_path / "out/checkpoint.json").read_text())
    assert (record["kind"], record["training"]["epoch"]) == ("ranking", 1)
    layout = {"max_length": 99, "before": "all", "after": 2, "candidates": 8}
    assert record["architecture"]["layout"] == layout


def test_an_unknown_recipe_or_a_setting_of_another_is_named():
    command = "train", LABELLED, "-o", "out"
    assert_one_line_error(run_mdp(*command, "--recipe", "paper"), "paper: no such file", "paper-zh")
    assert_one_line_error(
        run_mdp(*command, "--stride", 8), "stride is not a setting of encode-once"
    )


def test_the_papers_kinds_parse_without_pytorch(paper_run, tmp_path):
    (tmp_path / "torch.py").write_text("raise ImportError")
    options = "--model", paper_run.bundle, "--format", "json"
    result = run_mdp("parse", paper_run.corpus, *options, PYTHONPATH=str(tmp_path))
    assert (result.returncode, result.stderr) == (0, "")
    assert len(json.loads(result.stdout.splitlines()[0])["nodes"]) == 6
