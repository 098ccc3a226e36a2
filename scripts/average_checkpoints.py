"""Average the weights of checkpoints that went on from one bundle.

Usage: python scripts/average_checkpoints.py OUT CHECKPOINT CHECKPOINT...
"""

import sys
from pathlib import Path

import torch

from mdp_training.checkpoint import load_checkpoint, save_checkpoint


def main(out: Path, *folders: Path) -> None:
    models, records = zip(*map(load_checkpoint, folders), strict=True)
    states = [model.state_dict() for model in models]
    mean = {name: torch.stack([state[name] for state in states]).mean(0) for name in states[0]}
    models[0].load_state_dict(mean)
    save_checkpoint(out, models[0], {"average_of": records})


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    main(*map(Path, sys.argv[1:]))
