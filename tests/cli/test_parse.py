"""The installed command, on the shipped model."""

import json
import signal
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import pytest

from mdp_cli import __version__
from tests.support import (
    EXAMPLES,
    LABELLED,
    MDP,
    ROOT,
    assert_one_line_error,
    example,
    records,
    run_mdp,
)


def test_files_give_what_the_library_gives(parser):
    result = run_mdp("parse", *EXAMPLES.values(), "--format", "json")
    assert (result.returncode, result.stderr) == (0, "")
    assert records(result) == [
        parser.parse(example(lang), id=str(path)).to_dict() for lang, path in EXAMPLES.items()
    ]


def test_stdin_gives_a_plain_tree_in_utf8_under_any_locale():
    result = run_mdp("parse", stdin=example("zh"), LC_ALL="C", PYTHONIOENCODING="ascii")
    assert result.stdout.startswith("stdin (Chinese, ")
    assert "[忽视]" in result.stdout
    assert "\x1b" not in result.stdout


def test_the_tree_is_coloured_by_strength():
    result = run_mdp("parse", stdin="He did not stop.", FORCE_COLOR="1", TERM="xterm")
    assert "\x1b[31msays not" in result.stdout


def test_the_readme_shows_real_output():
    result = run_mdp("parse", stdin="Police said a witness claimed the driver did not stop.")
    assert result.stdout in (ROOT / "README.md").read_text(encoding="utf-8")


def test_a_records_language_beats_the_flag_and_its_fields_pass_through():
    lines = '{"id": 1, "text": "It fell.", "url": "u"}\n{"id": "b", "text": "x", "lang": "en"}'
    result = run_mdp("parse", "-", "--input=jsonl", "--format=json", "--lang=zh", stdin=lines)
    assert [(record["id"], record["lang"], record.get("meta")) for record in records(result)] == [
        (1, "zh", {"url": "u"}),
        ("b", "en", None),
    ]


def test_a_folder_that_is_no_model_is_named(tmp_path):
    assert_one_line_error(run_mdp("parse", "--model", tmp_path), str(tmp_path), "not a model")


def test_cuda_without_a_gpu_says_what_to_install():
    result = run_mdp("parse", "--input=lines", "--device", "cuda", CUDA_VISIBLE_DEVICES="")
    assert_one_line_error(result, "CUDA is not available", "pip install")
    assert result.stdout == ""


@pytest.mark.parametrize(
    "flag", ["--lang=fr", "--format=xml", "--threads=0", "--nope", "--encoding=base64"]
)
def test_misuse_gets_one_line_and_exit_2(flag):
    result = run_mdp("parse", flag)
    assert result.returncode == 2
    [line] = result.stderr.splitlines()
    assert flag.partition("=")[0] in line


@pytest.fixture
def streaming():
    """A running `mdp parse` that has answered its first line, with its input still open."""
    command = [MDP, "parse", "--input=lines", "--format=json"]
    with subprocess.Popen(
        command,
        stdin=PIPE,
        stdout=PIPE,
        stderr=PIPE,
        bufsize=0,
        # A test run in the background would pass on its deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdin.write("It’s fallen.\n".encode())
        assert json.loads(process.stdout.readline())["text"] == "It’s fallen."
        yield process


def test_a_closed_pipe_ends_quietly(streaming):
    streaming.stdout.close()
    streaming.stdin.write(b"It rose.\n")
    assert streaming.stderr.read() == b""


def test_ctrl_c_ends_quietly(streaming):
    streaming.send_signal(signal.SIGINT)
    assert (streaming.stderr.read(), streaming.wait()) == (b"", 130)


def test_ctrl_c_while_the_model_loads_ends_quietly():
    program = """
import os, signal
from mdp_cli import sessions
from mdp_cli.commands.app import main
load = sessions.Session.__init__
def interrupted(*arguments):
    os.kill(os.getpid(), signal.SIGINT)
    while True:
        load(*arguments)
sessions.Session.__init__ = interrupted
signal.signal(signal.SIGINT, signal.default_int_handler)
main()
"""
    command = [sys.executable, "-c", program, "parse", EXAMPLES["en"]]
    result = subprocess.run(command, capture_output=True)
    assert (result.returncode, result.stderr) == (130, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux's /dev/full")
def test_a_full_disk_gets_one_line():
    with Path("/dev/full").open("w") as full:
        result = subprocess.run([MDP, "parse", EXAMPLES["en"]], stdout=full, stderr=PIPE, text=True)
    assert_one_line_error(result, "no space left")


def test_a_run_leaves_no_telemetry_behind(tmp_path, monkeypatch):
    for name in ("ORT_DISABLE_TELEMETRY", "CI", "XDG_CACHE_HOME"):
        monkeypatch.delenv(name, raising=False)
    result = run_mdp("parse", stdin="It fell.", HOME=str(tmp_path))
    assert (result.returncode, list(tmp_path.iterdir())) == (0, [])


def test_version():
    assert run_mdp("--version").stdout == f"mdp {__version__}\n"


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"onnxruntime", "tokenizers", "torch"}),
        (["parse"], {"torch", "transformers", "trafilatura", "chardet", "distributed"}),
        (["parse", LABELLED, "--input=parsed"], {"onnxruntime", "tokenizers"}),
        (["eval", LABELLED, "--predicted", LABELLED], {"onnxruntime", "tokenizers", "torch"}),
    ],
)
def test_imports_only_what_it_needs(arguments, unwanted):
    command = [sys.executable, "-X", "importtime", MDP, *arguments]
    log = subprocess.run(command, input="It fell.", capture_output=True, text=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "mdp_cli" in imported
    assert not imported & unwanted
