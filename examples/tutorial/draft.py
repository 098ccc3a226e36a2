"""Correct `mdp parse`'s JSON without counting characters.

python draft.py open PARSED.jsonl > DRAFT.json       a node a line, named by its words
python draft.py close DRAFT.json > CORRECTED.jsonl   the offsets, worked out again
"""

import json
import re
import sys
from collections.abc import Iterator
from itertools import count, pairwise
from pathlib import Path
from typing import Any

from mdp_cli import Conceiver, Document, Event, InputError, Node
from mdp_cli.errors import first_line
from mdp_cli.readers import read_documents
from mdp_cli.records import json_value


def occurrences(words: str, sentence: str) -> list[int]:
    """Where the words start. "he" is not found in "the"."""
    inside_word = "(?<=[A-Za-z])[A-Za-z]"
    pattern = f"(?!{inside_word})(?={re.escape(words)}(?!{inside_word}))"
    return [match.start() for match in re.finditer(pattern, sentence)]


def open_draft(path: str) -> str:
    drafts = []
    for document in read_documents(path, "parsed"):
        if not isinstance(document, Document):
            sys.exit(str(document))
        head = _json({"id": document.id, "lang": document.lang}).removesuffix("}")
        drafts.append(f'{head}, "sentences": {_list(list(_sentences(document)), "")}}}')
    return _list(drafts, "", inner="")


def _sentences(document: Document) -> Iterator[str]:
    # Each keeps the spaces after it, so that together they are the text.
    starts = [start for start, _ in document.sentences[1:]]
    for start, end in pairwise([0, *starts, len(document.text)]):
        sentence = document.text[start:end]
        nodes = [
            _node(node, sentence, start) for node in document.nodes if start <= node.start < end
        ]
        yield f'{{"text": {_json(sentence)}, "nodes": {_list(nodes, "  ")}}}'


def _node(node: Node, sentence: str, offset: int) -> str:
    starts = occurrences(node.text, sentence)
    if node.start - offset not in starts or isinstance(node.source, Event):
        raise InputError(f"{node.text!r} cuts a word, crosses sentences or is under an event")
    fields: dict[str, Any] = {node.type: node.text}
    if len(starts) > 1:
        fields["nth"] = starts.index(node.start - offset) + 1
    if isinstance(node, Conceiver):
        fields["id"] = node.id
    return _json(fields | {"parent": node.parent, "strength": node.strength})


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _list(items: list[str], indent: str, inner: str = "  ") -> str:
    lines = ",\n".join(indent + inner + item for item in items)
    return f"[\n{lines}\n{indent}]" if items else "[]"


def close_draft(path: str) -> str:
    lines = []
    for draft in json_value(Path(path).read_bytes()):
        try:
            lines.append(_document(draft).to_json())
        except InputError as error:
            raise InputError(f"document {draft['id']}: {error}") from error
    return "\n".join(lines)


def _document(draft: dict[str, Any]) -> Document:
    text, sentences, nodes = "", [], []
    event_ids = (f"e{number}" for number in count(1))
    for sentence in draft["sentences"]:
        words = sentence["text"]
        if words.strip():
            indent = len(words) - len(words.lstrip())
            sentences.append((len(text) + indent, len(text) + len(words.rstrip())))
        for node in sentence["nodes"]:
            kind = Conceiver.type if Conceiver.type in node else Event.type
            start = len(text) + _start(node[kind], node.get("nth"), words)
            name = node["id"] if kind == Conceiver.type else next(event_ids)
            nodes.append(
                node | {"id": name, "type": kind, "start": start, "end": start + len(node[kind])}
            )
        text += words
    return Document.from_json(draft | {"text": text, "sentences": sentences, "nodes": nodes})


def _start(words: str, nth: int | None, sentence: str) -> int:
    starts = occurrences(words, sentence)
    if nth is None and len(starts) > 1:
        raise InputError(f'{words!r} is in {sentence.strip()!r} more than once: give its "nth"')
    if not 0 < (nth or 1) <= len(starts):
        which = f"{words!r} number {nth}" if nth else repr(words)
        raise InputError(f"{which} is not in {sentence.strip()!r}")
    return starts[(nth or 1) - 1]


def main() -> None:
    actions = {"open": open_draft, "close": close_draft}
    if len(sys.argv) != 3 or sys.argv[1] not in actions:
        sys.exit(__doc__)
    _, action, path = sys.argv
    try:
        sys.stdout.buffer.write(f"{actions[action](path)}\n".encode(errors="backslashreplace"))
    except (InputError, OSError) as error:
        sys.exit(f"{path}: {first_line(error)}")
    except KeyError as error:
        sys.exit(f"{path}: the field {error} is missing")
    except (AttributeError, TypeError) as error:
        sys.exit(f"{path}: it is not shaped like a draft ({error})")


if __name__ == "__main__":
    main()
