"""Helpers that several test files share."""

import io
import json
import os
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest

from mdp_cli.claims import write_claims
from mdp_cli.claims.selection import Selection
from mdp_cli.document import STRENGTHS
from mdp_cli.readers import read_documents
from mdp_cli.records import document_from_record
from mdp_cli.writers import write_documents

ROOT = Path(__file__).parent.parent
LABELLED = ROOT / "tests/data/labelled.jsonl"
EXAMPLES = {lang: ROOT / f"examples/bridge.{lang}.txt" for lang in ("en", "zh")}
MDP = str(Path(sys.executable).with_name("mdp"))
HOSTILE = '<script>document.title = "x"</script><img src=x onerror=alert(1)> &amp; "quoted" fell'

_FRAGMENTS = [
    *"Police said he didn't stop U.S. Dr. Lee's 3.5 re-open <s> </s> [red] a|b=c".split(" "),  # noqa: SIM905
    *"警方表示他没有停車據悉。，！？“”「」\"'.?!()…½㍿ﬁ´▁😀龘𠮷",
    *[" "] * 16,
    *["\n", "\r\n", "\n\n", "\t", "\u3000", "\xa0", "\u2028", "\u2029", "\x85", "\x1b[31m"],
    *["e\u0301", "\u0301", "\xad", "\u200b", "\ufe0f", "\ud800", "x" * 120],
]


def messy_text(rng, longest=60):
    return "".join(rng.choices(_FRAGMENTS, k=rng.randint(0, longest)))


def example(lang):
    return EXAMPLES[lang].read_text(encoding="utf-8")


def run_mdp(*arguments, stdin="", cwd=None, **environment):
    """Run the installed command."""
    inherited = {k: v for k, v in os.environ.items() if "COLOR" not in k and k != "COLUMNS"}
    return subprocess.run(
        [MDP, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env={**inherited, **environment},
    )


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def read(path, data, input_format="auto", encoding=None, warn=pytest.fail):
    """Write a file and read its documents. A warning fails the test, unless it is asked for."""
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return list(read_documents(str(path), input_format, encoding, warn))


def written(output_format, *documents, warn=pytest.fail):
    stream = io.StringIO()
    write_documents(documents, output_format, stream, warn)
    return stream.getvalue()


def listed(claim_format, *documents, wanted=None):
    stream = io.StringIO()
    write_claims(map((wanted or Selection()).claims, documents), claim_format, stream)
    return stream.getvalue()


def assert_one_line_error(result, *phrases):
    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    assert line.startswith("mdp: ")
    for phrase in phrases:
        assert phrase in line


def assert_well_formed(document):
    # Reading back refuses cycles, missing parents and offsets that don't hold their text.
    assert document_from_record(document.to_dict()) == document
    assert all(left.end <= right.start for left, right in pairwise(document.nodes))
    parents = {node.parent for node in document.nodes}
    assert all(conceiver.id in parents for conceiver in document.conceivers)
    assert not any(event.id in parents for event in document.events)
    for node in document.nodes:
        assert any(start <= node.start and node.end <= end for start, end in document.sentences)
        assert node.strength in STRENGTHS
        assert 0 <= node.confidence <= 1


def claims(document):
    """Each event's text, strength and sources, without offsets."""
    return [
        (event.text, event.strength, *(source.text for source in event.sources), event.root)
        for event in document.events
    ]


def labelled(text, *nodes, lang="en", sentences=None, **fields):
    """A document from (id, text, parent, strength) tuples. An id that starts with c is a source."""
    records = [
        {
            "id": name,
            "type": "conceiver" if name.startswith("c") else "event",
            "start": text.index(words),
            "end": text.index(words) + len(words),
            "parent": parent,
            "strength": strength,
        }
        for name, words, parent, strength in nodes
    ]
    sentences = sentences or ([(0, len(text))] if text else [])
    return document_from_record(
        {"id": "a", "lang": lang, "text": text, "sentences": sentences, "nodes": records, **fields}
    )


DENIAL = labelled(
    "Lee never said that he lied. Police said a witness claimed he fled. It reportedly fell.",
    ("c1", "Lee", "AUTHOR", "neg"),
    ("e1", "said", "AUTHOR", "neg"),
    ("e2", "lied", "c1", "pos"),
    ("c2", "Police", "AUTHOR", "pos"),
    ("c3", "witness", "c2", "pos"),
    ("e3", "claimed", "c2", "pos"),
    ("e4", "fled", "c3", "neut"),
    ("e5", "fell", "NULL", "pos"),
    sentences=[(0, 28), (29, 67), (68, 87)],
)
