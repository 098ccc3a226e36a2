"""From the paths that a user names to the files to read."""

import os
import re
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path

from mdp_cli.errors import Warn
from mdp_cli.readers.formats import InputFormat, format_of

STDIN = "-"

# Hidden files, Word's lock files, and what macOS and Windows leave in folders.
_CLUTTER = re.compile(r"\..*|~\$.*|__MACOSX|Thumbs\.db|desktop\.ini", re.DOTALL)
_NUMBERS = re.compile("([0-9]{1,18})")
_MOST_NAMED = 3


def find_files(paths: Iterable[str], input_format: InputFormat, warn: Warn) -> list[str]:
    """The paths, with each folder replaced by the files in and under it."""
    files = []
    for path in paths:
        if path == STDIN or not os.path.isdir(path):
            files.append(path)
            continue
        wanted: list[str] = []
        skipped: list[str] = []
        for file in _walk(path):
            known = input_format != "auto" or format_of(file) or os.path.isdir(file)
            (wanted if known else skipped).append(file)
        if skipped:
            names = [Path(file).name for file in skipped[:_MOST_NAMED]]
            more = f" and {len(skipped) - len(names)} more" if len(skipped) > len(names) else ""
            warn(f"{path}: skipped for the suffix: {', '.join(names)}{more} (--input reads all)")
        elif not wanted:
            warn(f"{path}: the folder has no files")
        files += wanted
    return files


def file_size(path: str) -> int | None:
    """None for a pipe, whose end is unknown. A file that can't be read has nothing to add."""
    try:
        status = os.stat(0 if path == STDIN else path)
    except (OSError, ValueError):
        return 0
    return status.st_size if stat.S_ISREG(status.st_mode) else None


def _walk(folder: str) -> Iterator[str]:
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: _natural(entry.name))
    except OSError:
        yield folder  # Opening it reports the cause, in its place among the results.
        return
    # A browser saves page.html with its pictures, scripts and frames in page_files.
    assets = {f"{Path(e.name).stem}_files" for e in entries if format_of(e.name) == "html"}
    for entry in entries:
        if _CLUTTER.fullmatch(entry.name) or entry.name in assets:
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from _walk(entry.path)
        elif os.path.isfile(entry.path) or not os.path.exists(entry.path):
            yield entry.path


def _natural(name: str) -> list[str | int]:
    """A key that puts part2 before part10."""
    return [int(part) if index % 2 else part for index, part in enumerate(_NUMBERS.split(name))]
