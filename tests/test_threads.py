"""Work goes side by side, and results don't show it."""

import multiprocessing
import os
import subprocess
from itertools import count, islice

import pytest

from mdp_cli import Parser
from mdp_cli.cores import usable_cores
from mdp_cli.parallel import in_background
from tests.support import MDP, example, records, run_mdp

TEXTS = [example("en") * 12, "It fell.", example("zh"), "", example("zh") * 12, example("en")]


def test_a_result_depends_on_neither_threads_nor_neighbours():
    alone = Parser(threads=1)
    expected = [alone.parse(text).nodes for text in TEXTS]
    for threads in (2, 5):
        assert [doc.nodes for doc in Parser(threads=threads).pipe(TEXTS)] == expected


def test_the_command_keeps_the_order_of_long_short_and_bad_documents(tmp_path):
    lines = [example("en").replace("\n", " ") * 50, "It fell.", "a\0", "It rose."] * 2
    (tmp_path / "a.lines").write_text("\n".join(lines))
    one, three = (run_mdp("parse", tmp_path, "--format=json", f"--threads={n}") for n in (1, 3))
    assert (one.stdout, one.stderr) == (three.stdout, three.stderr)
    assert [record["id"][-1] for record in records(three)] == list("124568")


def test_pipe_takes_only_a_few_texts_ahead():
    taken = count()
    documents = Parser(threads=2).pipe(f"It fell {next(taken)} times." for _ in count())
    next(documents)
    assert next(taken) == 1
    list(islice(documents, 5))
    assert next(taken) <= 9


def test_progress_rises_to_the_end(parser):
    shares = []
    parser.parse(example("en") * 30, progress=shares.append)
    assert (len(shares) > 2, shares, shares[-1]) == (True, sorted(shares), 1)


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_parser_works_on_after_a_fork():
    parser = Parser(threads=2)
    expected = parser.parse(example("en") * 3)
    child = multiprocessing.get_context("fork").Process(
        target=lambda: os._exit(parser.parse(expected.text) != expected), daemon=True
    )
    child.start()
    child.join(120)
    assert child.exitcode == 0


def test_nothing_is_read_past_a_large_item_and_errors_arrive_in_order():
    made = []

    def items():
        for item in ("small", "LARGE", "next"):
            made.append(item)
            yield item
        raise KeyError

    results = in_background(items(), ahead=9, is_large=str.isupper)
    assert [next(results), next(results)] == made
    assert next(results) == "next"
    with pytest.raises(KeyError):
        next(results)


@pytest.mark.parametrize(
    ("files", "limited"),
    [
        ({"cpu.max": "max 100000"}, False),
        ({"cpu.max": "50000 100000"}, True),
        ({"job/cpu.max": "100000 100000", "job/step/cpu.max": "max 100000"}, True),
        ({"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, False),
        ({"cpu/cpu.cfs_quota_us": "100000", "cpu/cpu.cfs_period_us": "100000"}, True),
    ],
)
def test_a_containers_quota_is_respected(tmp_path, files, limited):
    unlimited = usable_cores(tmp_path)
    for name, text in {**files, "../../../proc/self/cgroup": "0::/job/step"}.items():
        path = (tmp_path / "sys/fs/cgroup" / name).resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text + "\n")
    assert usable_cores(tmp_path) == (1 if limited else unlimited)


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs Linux's CPU sets")
def test_a_restricted_cpu_set_is_respected():
    core = {min(os.sched_getaffinity(0))}
    shown = subprocess.check_output([MDP, "info"], preexec_fn=lambda: os.sched_setaffinity(0, core))
    assert b"1, of 1 usable cores" in shown
