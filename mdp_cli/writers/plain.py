"""Making users' text safe to show."""

import re

from mdp_cli.language import BREAK_IN_CHINESE

_SPACES = re.compile(r"\s+")
_LINE_BREAK = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
# Terminal controls, the marks that reorder a line, and lone surrogates.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text with each line break as LF, and each control character but the tab as U+FFFD."""
    return _CONTROLS.sub("\ufffd", _LINE_BREAK.sub("\n", text))


def one_line(text: str) -> str:
    """Printable, with each run of white space as one space, and wrapped Chinese joined."""
    return _SPACES.sub(" ", BREAK_IN_CHINESE.sub("", printable(text)))
