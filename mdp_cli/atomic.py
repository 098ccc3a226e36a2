"""Writing a file so that it appears whole or not at all."""

import glob
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

# Leaves room for the rest within a file name's 255 bytes.
_NAME_CHARACTERS = 50


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A hidden place to write, which takes `path`'s place only if the block ends well."""
    path = Path(os.path.realpath(path))
    partial = path.with_name(f"{_prefix(path)}{secrets.token_hex(4)}.partial")
    try:
        partial.touch(exist_ok=False)
        if path.exists():
            shutil.copymode(path, partial)
        yield partial
        with partial.open("rb+") as written:
            os.fsync(written.fileno())
        partial.replace(path)
    except OSError as error:
        if error.filename in (None, str(partial)):
            error.filename = str(path)
        raise
    finally:
        if os.path.lexists(partial):
            partial.unlink()


def remove_leftovers(path: Path) -> None:
    """Delete what killed writers of `path` left. Nothing may be writing it now."""
    for partial in path.parent.glob(f"{glob.escape(_prefix(path))}{'?' * 8}.partial"):
        partial.unlink(missing_ok=True)


def _prefix(path: Path) -> str:
    return f".{path.name[:_NAME_CHARACTERS]}."
