"""`mdp info`."""

import platform
import sys

from mdp_cli.commands import options as cli
from mdp_cli.cores import default_threads, usable_cores
from mdp_cli.version import VERSION
from mdp_cli.writers.plain import one_line


def info(model: cli.Model = None, device: cli.Device = "auto", threads: cli.Threads = None) -> None:
    """Show the model, the provider that really runs it, and why."""
    import onnxruntime
    import tokenizers

    from mdp_cli.bundle import read_manifest, shipped_bundle
    from mdp_cli.devices import place

    folder = model or shipped_bundle()
    manifest = read_manifest(folder)
    megabytes = sum(manifest.files.values()) / 1e6
    rows = {
        "mdp": f"{VERSION}, on Python {platform.python_version()}, {platform.machine()}",
        "Libraries": f"onnxruntime {onnxruntime.__version__}, tokenizers {tokenizers.__version__}",
        "Model": f"{manifest.title} ({manifest.kind.name}, {megabytes:.0f} MB) in {folder}",
        "Connectives": "with --discourse" if manifest.discourse else "not in this model",
        "Threads": f"{threads or default_threads()}, of {usable_cores()} usable cores",
    }
    workloads = {"Provider": sys.maxsize}
    if device == "auto":
        workloads = {"Small input": 0, "Large input": sys.maxsize}
    for title, workload in workloads.items():
        placement = place(folder, manifest.kind, device, threads, workload)
        rows[title] = f"{placement.provider}: {placement.reason}"
    for title, value in rows.items():
        print(f"{title:<13}{one_line(value)}")
