"""The scripts that mdp reads, and which language a text is in."""

import re

from mdp_cli.document import Language

# Contents of regular-expression character classes.
HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
UNSPACED = HAN + "\u3001-\u303f"

_WORD = re.compile(f"([{HAN}])|[A-Za-z]+")


def detect_language(text: str) -> Language:
    """Chinese if Han characters outnumber Latin words, so that names in either don't mislead."""
    balance = sum(1 if match.group(1) else -1 for match in _WORD.finditer(text))
    return "zh" if balance > 0 else "en"
