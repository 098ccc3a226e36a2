"""Whether memory stays flat with more documents, and time linear in a document's length.

Usage: python benchmarks/scale.py ENGLISH.jsonl CHINESE.jsonl

The inputs are made from the text of both files.
"""

import json
import re
import sys
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from mdp_cli.bench.process import MDP, time_process


def cases(english: str, chinese: str) -> Iterator[tuple[str, list[str]]]:
    short = [line[:40] for line in f"{english}\n{chinese}".splitlines() if line]
    for count in (1_000, 10_000):
        yield f"{count:,} documents of 40 characters", list(islice(cycle(short), count))
    for language, text in (("English", english), ("Chinese", chinese)):
        for size in (100_000, 1_000_000):
            data = bytes(islice(cycle(text.encode()), size))
            yield f"One {language} document of {size // 1000:,} kB", [data.decode(errors="ignore")]
    yield "One sentence of 3,000 words", [" ".join(re.findall("[a-z]+", english.lower())[:3000])]


def read_text(path: str) -> str:
    lines = Path(path).read_bytes().splitlines()
    return "".join(json.loads(line)["text"] + "\n\n" for line in lines if line)


def main(english: str, chinese: str) -> None:
    print("| Input | Seconds | Peak MB |\n|---|---|---|")
    with TemporaryDirectory() as scratch:
        path = Path(scratch, "case.jsonl")
        for name, texts in cases(read_text(english), read_text(chinese)):
            path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
            timing = time_process([*MDP, "parse", str(path), "--format=json", "--device=cpu"])
            print(f"| {name} | {timing.seconds:.1f} | {timing.peak_megabytes:.0f} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
