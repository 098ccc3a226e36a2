"""Shards on a local Dask cluster."""

import gzip
import json
import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from distributed import Client
from pyarrow import parquet

from mdp_cli import Document, InputError
from mdp_cli.cluster import Job, parse_shards, plan_shards, worker
from mdp_cli.cluster.connection import local_cluster
from tests.support import assert_one_line_error, example, run_mdp


@pytest.fixture(scope="module")
def client():
    with local_cluster(2) as cluster, Client(cluster) as client:
        yield client


def make_shards(folder, count, documents):
    folder.mkdir()
    for shard in range(count):
        texts = [example(("en", "zh")[n % 2])[shard + n :] for n in range(documents)]
        lines = [json.dumps({"text": text, "shard": shard}) + "\n" for text in texts]
        (folder / f"{shard}.jsonl.gz").write_bytes(gzip.compress("".join(lines).encode()))


def test_the_cluster_listens_only_on_this_machine(client):
    processes = [psutil.Process(), *map(psutil.Process, client.run(os.getpid).values())]
    sockets = [found for process in processes for found in process.net_connections()]
    assert {found.laddr.ip for found in sockets if found.status == "LISTEN"} == {"127.0.0.1"}


def test_a_killed_worker_changes_nothing(client, tmp_path):
    make_shards(tmp_path / "in", count=4, documents=24)
    out, victim = tmp_path / "out", min(client.run(os.getpid).values())
    with ThreadPoolExecutor() as pool:
        running = pool.submit(
            list, parse_shards(client, plan_shards([tmp_path / "in"], out), Job())
        )
        # Midway: the victim has written part of a shard.
        while not any(
            file.path.endswith(".partial") and file.position
            for file in psutil.Process(victim).open_files()
        ):
            assert not running.done()
            time.sleep(0.02)
        os.kill(victim, signal.SIGKILL)
        assert [result.errors for result in running.result()] == [[]] * 4
    assert sorted(path.name for path in out.iterdir()) == [f"{n}.jsonl" for n in range(4)]
    alone = run_mdp("parse", tmp_path / "in", "--format=json").stdout
    assert "".join(path.read_text(encoding="utf-8") for path in sorted(out.iterdir())) == alone
    assert max(client.run(lambda: worker._load.cache_info().misses).values()) == 1


def test_a_rerun_skips_finished_shards_and_repeats_their_errors(client, tmp_path):
    make_shards(tmp_path / "in", count=2, documents=1)
    (tmp_path / "in/bad.jsonl").write_text('{"text": "It fell."}\n{')
    command = ["batch", "in", "-o", "out", "--scheduler", client.scheduler.address]
    assert_one_line_error(run_mdp(*command, cwd=tmp_path), "in/bad.jsonl:2: not valid JSON")
    first = (tmp_path / "out/0.jsonl").read_text()
    (tmp_path / "out/0.jsonl").unlink()
    (tmp_path / "out/1.jsonl").write_text("kept")
    assert_one_line_error(run_mdp(*command, cwd=tmp_path), "in/bad.jsonl:2: not valid JSON")
    assert [(tmp_path / f"out/{n}.jsonl").read_text() for n in range(2)] == [first, "kept"]


def test_parquet_holds_the_same_documents(parser, tmp_path):
    make_shards(tmp_path / "in", count=1, documents=2)
    result = run_mdp("batch", "in", "-o", "out", "--format=parquet", "--workers=1", cwd=tmp_path)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
    rows = parquet.read_table(tmp_path / "out").to_pylist()
    assert [row["id"] for row in rows] == ["in/0.jsonl.gz:1", "in/0.jsonl.gz:2"]
    for row in rows:
        document = Document.from_json({**row, "meta": json.loads(row["meta"])})
        assert (document.nodes, document.meta) == (parser.parse(row["text"]).nodes, {"shard": 0})


def test_an_unreadable_shard_is_not_finished(client, tmp_path):
    [result] = parse_shards(client, plan_shards([tmp_path / "no.jsonl"], tmp_path / "out"), Job())
    assert "no.jsonl: no such file" in result.errors[0]
    assert list((tmp_path / "out").iterdir()) == []


def test_no_result_replaces_an_input_or_another_result(tmp_path):
    with pytest.raises(InputError, match="is an input"):
        plan_shards([tmp_path / "a.jsonl"], tmp_path)
    with pytest.raises(InputError, match="would both go to"):
        plan_shards(["a/x.jsonl", "b/x.jsonl.gz"], tmp_path)


def test_results_inside_the_input_folder_are_no_shards(tmp_path):
    make_shards(tmp_path / "in", count=1, documents=1)
    make_shards(tmp_path / "in/out", count=2, documents=1)
    assert len(plan_shards([tmp_path / "in"], tmp_path / "in/out")) == 1
