"""Making users' text safe to show."""

import re

_SPACES = re.compile(r"\s+")
# Terminal controls, the marks that reorder a line, and lone surrogates.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def one_line(text: str) -> str:
    """The text with each run of white space as one space, and each control character as U+FFFD."""
    return _CONTROLS.sub("\ufffd", _SPACES.sub(" ", text))
