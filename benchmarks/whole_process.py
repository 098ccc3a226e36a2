"""Time and peak memory of `mdp parse`, start-up included, on Linux or macOS.

Usage: python benchmarks/whole_process.py ENGLISH.jsonl CHINESE.jsonl

It runs the `mdp` beside this Python on both files, and on extreme inputs made from their text.
"""

import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

MEGABYTE = 1_000_000
RUNS = 5


def cases(english: list[str], chinese: list[str]) -> Iterator[tuple[str, list[str], str, int]]:
    """Each case's name, documents, what its length counts, and how often to run it."""
    yield "English file", english, "words", RUNS
    yield "Chinese file", chinese, "characters", RUNS
    yield "One sentence", ["Police said he did not stop."], "words", RUNS
    words = re.findall("[a-z]+", " ".join(english).lower())
    yield "One 3,000-word sentence", [" ".join(words[:3000])], "words", RUNS
    yield "One 1 MB English document", [megabyte(english)], "words", 1
    yield "One 1 MB Chinese document", [megabyte(chinese)], "characters", 1


def megabyte(texts: list[str]) -> str:
    data = "".join(f"{text}\n\n" for text in texts).encode()
    return (data * (MEGABYTE // len(data) + 1))[:MEGABYTE].decode(errors="ignore")


def measure(path: Path) -> tuple[float, float]:
    """Seconds and peak megabytes of one run."""
    command = [str(Path(sys.executable).with_name("mdp")), "parse", str(path), "--format", "json"]
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("mdp parse failed")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return time.perf_counter() - started, peak / MEGABYTE


def read_texts(path: str) -> list[str]:
    return [json.loads(line)["text"] for line in Path(path).read_bytes().splitlines() if line]


def main(english: str, chinese: str) -> None:
    print("| Input | Length | Seconds | A second | Peak MB |\n|---|---|---|---|---|")
    with TemporaryDirectory() as scratch:
        path = Path(scratch, "case.jsonl")
        for name, texts, unit, runs in cases(read_texts(english), read_texts(chinese)):
            path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
            times, peaks = zip(*(measure(path) for _ in range(runs)), strict=True)
            length = sum(len(text.split() if unit == "words" else text) for text in texts)
            seconds = median(times)
            print(
                f"| {name} | {length:,} {unit} | {seconds:.2f} | {length / seconds:,.0f} "
                f"| {max(peaks):.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
