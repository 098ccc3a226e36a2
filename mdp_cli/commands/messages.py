"""What the commands say on standard error."""

import sys
from contextlib import AbstractContextManager

from mdp_cli.errors import needing_extra
from mdp_cli.writers.plain import one_line


def report(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def report_error(message: str) -> None:
    report(f"mdp: {one_line(message)}")


def report_warning(message: str) -> None:
    report_error(f"warning: {message}")


def needing_train_extra(command: str) -> AbstractContextManager[None]:
    return needing_extra("train", f"`mdp {command}`")
