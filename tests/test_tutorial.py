import json
import subprocess
import sys

import pytest

from mdp_cli import Document
from mdp_training.corpus import read_corpus
from tests.support import ROOT, claims, example

TUTORIAL = ROOT / "examples/tutorial"


def draft(action, path):
    command = [sys.executable, TUTORIAL / "draft.py", action, path]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def test_the_example_files_are_valid_and_apart(tmp_path):
    (tmp_path / "train.jsonl").write_text(draft("close", TUTORIAL / "corrected.json").stdout)
    train = read_corpus([tmp_path / "train.jsonl"])
    notes = map(json.loads, (TUTORIAL / "notes.jsonl").read_text().splitlines())
    assert [{"id": document.id, "text": document.text} for document in train] == list(notes)
    assert ("fever", "neg", "Patient", "AUTHOR") in claims(train[0])

    def sentences(documents):
        return {own.text[start:end] for own in documents for start, end in own.sentences}

    assert not sentences(train) & sentences(read_corpus([TUTORIAL / "heldout.jsonl"]))


@pytest.mark.parametrize("text", [example("en"), example("zh"), " He said the dog said he left.\n"])
def test_an_untouched_draft_gives_the_same_tree(tmp_path, parser, text):
    parsed = parser.parse(text)
    (tmp_path / "parsed").write_text(parsed.to_json(), encoding="utf-8")
    (tmp_path / "draft").write_text(draft("open", tmp_path / "parsed").stdout, encoding="utf-8")
    closed = Document.from_json(draft("close", tmp_path / "draft").stdout)
    assert (closed.text, closed.sentences) == (parsed.text, parsed.sentences)
    assert claims(closed) == claims(parsed)
    assert [node.start for node in closed.nodes] == [node.start for node in parsed.nodes]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"event": "go"}, 'more than once: give its "nth"'),
        ({"event": "go", "nth": 3}, "'go' number 3 is not in 'We go, they go.'"),
        ({"event": "he"}, "'he' is not in"),
        ({"event": "We", "parent": "c9"}, "document a: parent c9 is not a node"),
        ({"conceiver": "We"}, "the field 'id' is missing"),
    ],
)
def test_a_slip_in_a_draft_is_named(tmp_path, fields, message):
    node = {"parent": "AUTHOR", "strength": "pos"} | fields
    sentences = [{"text": "We go, they go.", "nodes": [node]}]
    (tmp_path / "d.json").write_text(
        json.dumps([{"id": "a", "lang": "en", "sentences": sentences}])
    )
    result = draft("close", tmp_path / "d.json")
    [line] = result.stderr.splitlines()
    assert result.returncode == 1
    assert "d.json: " in line
    assert message in line
