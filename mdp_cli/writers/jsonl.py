"""`--format json`: one document a line."""

import json
import re
from typing import TextIO

from mdp_cli.document import Document

# JSON allows these bare, but they end a line for some readers or drive a terminal.
_RISKY = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def write_json(document: Document, stream: TextIO) -> None:
    line = json.dumps(document.to_dict(), ensure_ascii=False)
    stream.write(_RISKY.sub(lambda match: f"\\u{ord(match.group()):04x}", line) + "\n")
