import json

import pytest

from tests.support import assert_one_line_error, example, run_mdp


def test_bench_counts_the_work_and_divides_the_time(parser, tmp_path):
    # A corpus's own nodes pass through as meta, and are not the parser's work.
    (tmp_path / "a.jsonl").write_text(parser.parse(example("en")).to_json())
    result = run_mdp("bench", tmp_path, "--runs=1", "--json")
    report = json.loads(result.stdout)
    assert (result.stderr, report["documents"]) == ("", 1)
    assert report["words"] == len(example("en").split())
    assert report["events"] == len(parser.parse(example("en")).events)
    assert report["first_answer_seconds"] <= report["seconds"]
    assert {"event graph", "prompt graph", "reading", "writing"} < set(report["stages"])
    assert sum(report["stages"].values()) == pytest.approx(100, abs=0.5)


@pytest.mark.parametrize(("path", "cause"), [("no.txt", "no such file"), ("-", "give a file")])
def test_bench_names_an_input_that_it_cannot_time(path, cause):
    assert_one_line_error(run_mdp("bench", path), path, cause)


def test_info_names_the_provider_and_why():
    result = run_mdp("info", CUDA_VISIBLE_DEVICES="")
    assert (result.returncode, result.stderr) == (0, "")
    assert "Large input  CPUExecutionProvider: CUDA is not available: " in result.stdout


def test_auto_falls_back_in_silence(tmp_path):
    (tmp_path / "a.txt").write_text("It fell." + " " * 100_000)
    result = run_mdp("parse", tmp_path, "--format=json", "--threads=1", CUDA_VISIBLE_DEVICES="")
    assert (len(json.loads(result.stdout)["nodes"]), result.stderr) == (1, "")
