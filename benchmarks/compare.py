"""`mdp parse` beside its baselines, in one run. Needs the train extra and an idle machine.

Usage: python benchmarks/compare.py CORPUS.jsonl...

Each file holds documents of one language, with "text" and "lang".
"""

import json
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from mdp_cli.bench.process import MDP, Timing, time_process, typical

BASELINES = (sys.executable, str(Path(__file__).with_name("baselines.py")))
RUNS, SLOW_RUNS = 5, 2
OURS = "`mdp parse`"
LOAD_ONLY = (
    "import os; os.environ['ORT_DISABLE_TELEMETRY'] = '1'; import sys, onnxruntime, tokenizers; "
    "[onnxruntime.InferenceSession(p, providers=['CPUExecutionProvider']) for p in sys.argv[1:]]"
)


def in_turns(commands: dict[str, tuple[str, ...]], runs: int) -> dict[str, Timing]:
    """Taking turns, so that a slow minute of the machine's falls on all alike."""
    rounds = [{name: time_process(argv) for name, argv in commands.items()} for _ in range(runs)]
    return {name: typical([round_[name] for round_ in rounds]) for name in commands}


def compare(scratch: str, number: int, path: str) -> None:
    parse = (*MDP, "parse", path, "--format=json", "--device=cpu")
    commands = {
        OURS: parse,
        "The limit: the bare int8 encoder": (*BASELINES, "encoder", scratch, str(number)),
        "Our model as fp32 ONNX": (*parse, f"--model={scratch}/fp32"),
    }
    timings = in_turns(commands, RUNS)
    slow, warm = [], []
    for _ in range(SLOW_RUNS):
        slow.append(time_process((*BASELINES, "pytorch", scratch, path)))
        warm.append(float(Path(scratch, "seconds").read_text()))
    timings["Our model in PyTorch"] = typical(slow)
    lang = json.loads(Path(path).read_bytes().splitlines()[0])["lang"]
    subprocess.run((*BASELINES, "paper", scratch, lang), check=True)

    ours = timings[OURS]
    rows = {name: (t.seconds, f"{t.peak_megabytes:.0f}") for name, t in timings.items()}
    rows["Our model in PyTorch, without its start-up"] = median(warm), ""
    per_event = float(Path(scratch, "seconds").read_text())
    rows["The paper's design, from a sample"] = per_event * ours.events, ""
    print(f"\n{path}: {ours.events:,} events, the first answer in {ours.first_answer:.2f} s\n")
    print("| | Seconds | Events a second | `mdp` is this many times as fast | Peak MB |")
    print("|---|---|---|---|---|")
    for name, (seconds, peak) in rows.items():
        speed, ratio = _figure(ours.events / seconds), _figure(seconds / ours.seconds)
        print(f"| {name} | {seconds:,.1f} | {speed} | {ratio} | {peak} |", flush=True)


def _figure(value: float) -> str:
    return f"{value:.2f}" if value < 10 else f"{value:,.0f}"


def one_sentence(scratch: str) -> None:
    sentence = Path(scratch, "sentence.txt")
    sentence.write_text("Police said he did not stop.")
    bundle = Path(__file__).parent.parent / "models/en-zh"
    graphs = [str(bundle / f"{name}.onnx") for name in ("event", "prompt")]
    commands = {
        "One sentence": (*MDP, "parse", str(sentence)),
        "Imports and graphs alone": (sys.executable, "-c", LOAD_ONLY, *graphs),
    }
    print()
    for name, timing in in_turns(commands, 3 * RUNS).items():
        print(f"{name}: {timing.seconds:.2f} s")


def main(paths: list[str]) -> None:
    with TemporaryDirectory() as scratch:
        subprocess.run((*BASELINES, "prepare", scratch, *paths), check=True)
        for number, path in enumerate(paths):
            compare(scratch, number, path)
        one_sentence(scratch)


if __name__ == "__main__":
    main(sys.argv[1:] or sys.exit(__doc__))
