"""The installed command among files: folders, bad inputs, saved trees and `-o`."""

import gzip
import json
import os
import pty
import signal
import subprocess
import time
from subprocess import PIPE

import pytest

from tests.support import DENIAL, MDP, assert_one_line_error, records, run_mdp, written


def make(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())


def test_a_folder_is_read_in_natural_order_without_its_clutter(tmp_path):
    wanted = {
        "news/2.txt": "It fell.",
        "news/10.txt.gz": gzip.compress(b"It rose."),
        "news/page.html": "<p>It sank.</p>",
        "news/深/c.md": "# 大桥封闭".encode("gbk"),
    }
    clutter = ["news/.DS_Store", "news/.git/HEAD", "news/page_files/ad.html", "news/photo.png"]
    make(tmp_path, {**wanted, **dict.fromkeys(clutter, b"\0")})
    (tmp_path / "news/loop").symlink_to(tmp_path / "news")
    result = run_mdp("parse", "news", "--format=json", cwd=tmp_path)
    assert (result.returncode, [record["id"] for record in records(result)]) == (0, list(wanted))
    [warning] = result.stderr.splitlines()
    assert warning.startswith("mdp: warning: news: skipped for the suffix: photo.png")


def test_bad_files_get_a_line_each_and_the_rest_come_out(tmp_path):
    bad = {"photo.png": b"\x89PNG\0\0", "a.docx": "x", "feed.jsonl": '{"text": '}
    make(tmp_path, {**bad, "good.txt": "It fell."})
    result = run_mdp("parse", "no\nsuch.txt", *bad, "good.txt", "--format=json", cwd=tmp_path)
    assert result.returncode == 1
    assert [record["id"] for record in records(result)] == ["good.txt"]
    assert result.stderr.splitlines() == [
        "mdp: no such.txt: no such file or directory",
        "mdp: photo.png: it is binary, not text",
        "mdp: a.docx: not a readable DOCX file: File is not a zip file",
        "mdp: feed.jsonl:1: not valid JSON: Expecting value (column 9)",
    ]


def test_an_endless_input_is_refused():
    with subprocess.Popen(["yes"], stdout=PIPE) as endless:
        result = subprocess.run(
            [MDP, "parse"], stdin=endless.stdout, capture_output=True, text=True
        )
    assert_one_line_error(result, "stdin: it is over the limit of 20 MB")


def test_another_language_gets_a_warning_and_a_result():
    result = run_mdp("parse", "--format=json", stdin="Il a dit que la loi ne sera pas retirée.")
    assert (result.returncode, len(records(result))) == (0, 1)
    assert result.stderr.startswith("mdp: warning: stdin: it seems to be neither English nor")


@pytest.mark.parametrize(("input_format", "count"), [("text", 1), ("lines", 0), ("jsonl", 0)])
def test_empty_input_gives_an_empty_result(input_format, count):
    result = run_mdp("parse", "--input", input_format, "--format=json")
    assert (result.returncode, result.stderr) == (0, "")
    assert [record["nodes"] for record in records(result)] == [[]] * count


@pytest.mark.parametrize("name", ["json", "csv", "html", "conll", "edges"])
def test_saved_trees_are_filtered_without_a_model(tmp_path, name):
    options = ["--input=parsed", "--model=none", "--source=police", "--strength=neut,neg"]
    result = run_mdp("parse", *options, "-o", f"a.{name}", stdin=DENIAL.to_json(), cwd=tmp_path)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
    expected = written(name, DENIAL.filter("witness"))
    assert (tmp_path / f"a.{name}").read_bytes().decode() == expected


@pytest.mark.parametrize("name", ["json", "conll", "edges"])
def test_umr_labels_are_written_and_read_back(name):
    umr = run_mdp("parse", "--input=parsed", "--format", name, "--umr", stdin=DENIAL.to_json())
    assert umr.stdout.count("full-negative") == 2
    assert umr.stdout.count("neutral-affirmative") == 1
    reading = "parsed" if name == "json" else name
    again = run_mdp("parse", "--input", reading, "--format", name, stdin=umr.stdout)
    assert again.stdout == written(name, DENIAL)


def test_given_events_come_from_a_tree_or_a_record():
    saved = run_mdp(
        "parse", "--input=parsed", "--given-events", "--format=json", stdin=DENIAL.to_json()
    )
    events = [node["text"] for node in records(saved)[0]["nodes"] if node["type"] == "event"]
    assert events == [event.text for event in DENIAL.events]

    feed = [{"events": [[15, 19]]}, {"events": [[0, 99]]}, {}]
    lines = "\n".join(json.dumps({"text": "Police said he fled.", **fields}) for fields in feed)
    result = run_mdp("parse", "--input=jsonl", "--given-events", "--format=json", stdin=lines)
    [record] = records(result)
    assert [node["text"] for node in record["nodes"]] == ["Police", "fled"]
    outside, missing = result.stderr.splitlines()
    assert outside.startswith("mdp: stdin:2: event span [0, 99]")
    assert missing.startswith("mdp: stdin:3: --given-events needs")


def test_reparse_keeps_the_tokens_and_replaces_the_tree():
    saved = written("edges", DENIAL)
    assert run_mdp("parse", "--input=edges", "--format=edges", stdin=saved).stdout == saved
    again = run_mdp("parse", "--input=edges", "--format=edges", "--reparse", stdin=saved).stdout
    assert again.partition("EDGE_LIST")[0] == saved.partition("EDGE_LIST")[0]
    assert "\tpn\n" in saved
    assert "\tpn\n" not in again


def test_output_can_be_compressed_and_keeps_an_old_files_mode(tmp_path):
    (tmp_path / "a.jsonl.gz").touch(0o600)
    run_mdp("parse", "-o", "a.jsonl.gz", stdin="It fell.", cwd=tmp_path)
    assert json.loads(gzip.decompress((tmp_path / "a.jsonl.gz").read_bytes()))["text"] == "It fell."
    assert (tmp_path / "a.jsonl.gz").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("arguments", ["in/a.txt", "in", "link.txt", "- < in/a.txt"])
def test_an_input_is_never_overwritten(tmp_path, arguments):
    make(tmp_path, {"in/a.txt": "It fell."})
    (tmp_path / "link.txt").hardlink_to(tmp_path / "in/a.txt")
    command = f"'{MDP}' parse -o in/a.txt {arguments}"
    result = subprocess.run(command, shell=True, cwd=tmp_path, capture_output=True, text=True)
    assert (result.returncode, (tmp_path / "in/a.txt").read_text()) == (2, "It fell.")
    assert "in/a.txt is also an input" in result.stderr


@pytest.mark.parametrize("arguments", [["missing.txt"], ["--model", "missing"]])
def test_a_failed_run_leaves_the_old_result(tmp_path, arguments):
    make(tmp_path, {"out.csv": "old"})
    assert_one_line_error(run_mdp("parse", *arguments, "-o", "out.csv", cwd=tmp_path), "missing")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("output", ["no/such.json", "."])
def test_an_output_that_cannot_be_written_is_named(tmp_path, output):
    assert_one_line_error(run_mdp("parse", "-o", output, cwd=tmp_path), output)


def test_a_stopped_run_leaves_the_old_result(tmp_path):
    make(tmp_path, {"out.json": "old"})
    command = [MDP, "parse", "--input=lines", "-o", "out.json"]
    with subprocess.Popen(command, stdin=PIPE, stderr=PIPE, cwd=tmp_path, bufsize=0) as process:
        process.stdin.write(b"It fell.\n")
        while not any(path.stat().st_size for path in tmp_path.glob(".*.partial")):
            assert process.poll() is None
            time.sleep(0.05)
        process.send_signal(signal.SIGTERM)
        assert (process.stderr.read(), process.wait()) == (b"", 143)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_terminal_gets_a_progress_bar_on_long_work():
    screen, terminal = pty.openpty()
    command = [MDP, "parse", "--input=lines", "--format=json"]
    environment = {**os.environ, "TERM": "xterm"}
    with subprocess.Popen(
        command, stdin=PIPE, stdout=PIPE, stderr=terminal, bufsize=0, env=environment
    ) as process:
        for _ in range(2):
            process.stdin.write(b"It fell.\n")
            assert json.loads(process.stdout.readline())["text"] == "It fell."
            time.sleep(1.1)
        process.stdin.close()
    os.close(terminal)
    with os.fdopen(screen, "rb", buffering=0) as shown:
        assert b"documents: 2" in shown.read(4096)
