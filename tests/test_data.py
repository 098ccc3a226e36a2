"""The labelled data that the repository holds."""

import json
import re

import pytest

from mdp_cli.document import STRENGTHS
from mdp_cli.senses import SENSES
from mdp_training.corpus import read_corpus
from tests.support import ROOT

DATA = ROOT / "data"


@pytest.fixture(scope="module")
def written_documents():
    return read_corpus(sorted(DATA.glob("written/*.jsonl")), warn=pytest.fail)


def test_the_written_sets_can_be_trained_on(written_documents):
    assert len({document.id for document in written_documents}) == len(written_documents)
    senses = {each.sense for document in written_documents for each in document.connectives or ()}
    assert senses <= set(SENSES)


@pytest.mark.parametrize("path", sorted(DATA.glob("labels/*.jsonl")), ids=lambda path: path.name)
def test_labels_for_outside_text_hold_none_of_it(path):
    for record in map(json.loads, path.read_bytes().splitlines()):
        assert record.keys() <= {"id", "nodes", "connectives"}
        assert all("text" not in each for each in record.get("nodes") or record["connectives"])


def runs(text, length):
    words = re.findall("[a-z']+|[\u4e00-\u9fff]", text.lower())
    return {tuple(words[at : at + length]) for at in range(len(words) - length + 1)}


@pytest.mark.parametrize(("lang", "length"), [("en", 5), ("zh", 8)])
def test_no_behaviour_case_shares_wording_with_the_written_sets(written_documents, lang, length):
    lines = (DATA / f"behaviour/{lang}.test.tsv").read_text(encoding="utf-8").splitlines()
    cases = [line.split("\t") for line in lines]
    assert len(cases) >= 200
    assert {strength for *_, strength in cases} == set(STRENGTHS)
    wording = set().union(*(runs(text, length) for _, text, *_ in cases))
    for document in written_documents:
        assert document.lang != lang or not wording & runs(document.text, length)
