import copy
from dataclasses import FrozenInstanceError

import pytest

from mdp_cli import InputError
from mdp_cli.records import document_from_record
from mdp_cli.scoring import f1_scores
from tests.support import labelled

TEXT = "Police said a witness claimed he fled."
SAID = ("e1", "said", "AUTHOR", "pos")
POLICE = ("c1", "Police", "AUTHOR", "pos")
NESTED = labelled(TEXT, ("e2", "fled", "c2", "neut"), ("c2", "witness", "c1", "pos"), SAID, POLICE)

# What users stored as schema 1 must always open: never edit this record.
SCHEMA_1 = {
    "id": "a.txt",
    "lang": "en",
    "text": "Lee says no.",
    "sentences": [[0, 12]],
    "nodes": [
        {"id": "c1", "type": "conceiver", "start": 0, "end": 3, "text": "Lee", "parent": "AUTHOR",
         "strength": "pos", "confidence": 0.9, "speaker": None},
        {"id": "e1", "type": "event", "start": 4, "end": 8, "text": "says", "parent": "c1",
         "strength": "neg", "confidence": 0.8},
    ],
    "model": "mdp-en-zh 1",
    "schema": 1,
    "meta": {"url": "x"},
}  # fmt: skip


def test_schema_1_opens_whole():
    assert document_from_record(SCHEMA_1).to_dict() == SCHEMA_1


def test_nodes_are_frozen_and_know_their_sources():
    assert [node.text for node in NESTED.nodes] == ["Police", "said", "witness", "fled"]
    fled = NESTED.events[1]
    assert [source.text for source in fled.sources] == ["witness", "Police"]
    assert (fled.parent, fled.root) == ("c2", "AUTHOR")
    with pytest.raises(FrozenInstanceError):
        fled.strength = "pos"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"parent": "e1"}, "its own ancestor"),
        ({"parent": "c9"}, "c9 is not a node"),
        ({"id": "e1"}, "used twice"),
        ({"strength": "sure"}, "unknown strength"),
        ({"type": "thing"}, "unknown type"),
        ({"end": 99}, "outside the text"),
        ({"start": 0.5}, "outside the text"),
        ({"text": "Ann"}, "don't hold its text"),
        ({"parent": []}, "wrong type"),
    ],
)
def test_bad_nodes_are_refused(change, message):
    record = copy.deepcopy(SCHEMA_1)
    record["nodes"][0].update(change)
    with pytest.raises(InputError, match=message):
        document_from_record(record)


def test_a_newer_schema_is_refused():
    with pytest.raises(InputError, match="newer mdp"):
        document_from_record({**SCHEMA_1, "schema": 2})


def test_scores_a_worked_example():
    flat = labelled(TEXT, POLICE, SAID, ("e2", "fled", "c1", "neut"))
    assert f1_scores([(NESTED, flat)]) == {
        "events": 100.0,
        "conceivers": 66.7,
        "triples": 57.1,
        "attributed": 0.0,
        "nonfactual": 100.0,
    }
    plain = labelled(TEXT, SAID)
    assert f1_scores([(plain, plain)])["attributed"] is None
