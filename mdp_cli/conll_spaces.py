"""The escapes of CoNLL-U's `SpacesAfter` and `SpacesBefore`."""

import re

_ESCAPES = {" ": "\\s", "\t": "\\t", "\r": "\\r", "\n": "\\n", "|": "\\p", "\\": "\\\\"}
_CHARACTERS = {escape: character for character, escape in _ESCAPES.items()}
_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})|\\.")


def escape_spaces(spaces: str) -> str:
    return "".join(_ESCAPES.get(c) or (c if c > "\uffff" else f"\\u{ord(c):04X}") for c in spaces)


def unescape_spaces(value: str) -> str:
    return _ESCAPE.sub(
        lambda match: chr(int(match[1], 16)) if match[1] else _CHARACTERS.get(match[0], " "), value
    )
