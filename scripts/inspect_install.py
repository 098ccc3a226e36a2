"""Fail unless this environment has the named runtime alone, no PyTorch, and only our own names."""

import sys
from importlib.metadata import distributions, packages_distributions


def main(runtime: str) -> None:
    versions = {package.name.lower(): package.version for package in distributions()}
    heavy = sorted(name for name in versions if name.startswith(("onnxruntime", "torch")))
    if heavy != [runtime]:
        sys.exit(f"expected {runtime} alone, found {heavy}")
    ours = sorted(name for name, owners in packages_distributions().items() if "mdp-cli" in owners)
    if ours != ["mdp_cli", "mdp_export", "mdp_models", "mdp_training"]:
        sys.exit(f"unexpected top-level imports: {ours}")
    print(f"{runtime} {versions[runtime]}, tokenizers {versions['tokenizers']}")


if __name__ == "__main__":
    main(sys.argv[1])
