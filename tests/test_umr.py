import pytest

from mdp_cli import InputError
from mdp_cli.document import STRENGTHS
from mdp_cli.readers.edges import read_edges
from mdp_cli.readers.labelled import read_labelled
from mdp_cli.umr_labels import UMR_LABELS, strength_of
from tests.support import ROOT, claims

FLOOD = ROOT / "tests/data/flood.umr"


def read(path):
    warnings = []
    [(_, document)] = read_labelled(path, read_edges, warnings.append)
    return document, warnings


def edited(tmp_path, old, new):
    assert old in FLOOD.read_text()
    (tmp_path / "a.umr").write_text(FLOOD.read_text().replace(old, new))
    return tmp_path / "a.umr"


def test_triples_are_tied_to_words():
    document, _ = read(FLOOD)
    assert (document.id, document.lang, len(document.sentences)) == ("flood", "en", 2)
    assert claims(document) == [
        ("said", "pos", "AUTHOR"),
        ("fail", "neg", "Ana Ruiz", "AUTHOR"),
        ("open up", "neut", "Ana Ruiz", "AUTHOR"),
        ("adds", "prt", "AUTHOR"),
        ("flooded", "pos", "NULL"),
    ]
    assert [conceiver.text for conceiver in document.conceivers] == ["Ana Ruiz"]


def test_every_node_is_kept_or_counted():
    _, warnings = read(FLOOD)
    assert warnings == [
        f"{FLOOD}: of 11 modal nodes, 1 kept with one of several edges; "
        "2 left out with no alignment; 1 left out with no strength; "
        "1 left out with their source; 1 merged into another on the same words"
    ]


def test_a_predicate_with_children_stays_an_event(tmp_path):
    document, _ = read(edited(tmp_path, ":unspecified", ":partial-negative"))
    assert claims(document)[-1] == ("rain", "prtneg", "flooded", "NULL")
    assert len(document.conceivers) == 1


def test_a_cycle_is_left_out_and_counted(tmp_path):
    document, [warning] = read(edited(tmp_path, "(author :AFF s1p)", "(s1f :AFF s1p)"))
    assert "fail" not in [event.text for event in document.events]
    assert "3 left out with their source" in warning


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (":full-negative", ":fully-negative", r"a\.umr:27: unknown modal label :fully-negative"),
        ("s1f: 8-8", "s1f: 8-10", r"a\.umr:17: words 8-10 are not in the sentence"),
        ("s1f: 8-8", "s1f: fail", r"a\.umr:17: an alignment is"),
        ("Words: Ana", "Tokens: Ana", r"a\.umr:14: an alignment comes before any line of Words"),
        ("Ana Ruiz said the dam cannot now fail .", "", r"a\.umr:5: the sentence has no words"),
        (":modal (", ":temporal (", r"a\.umr:1: document a has no labels"),
    ],
)
def test_faults_name_their_line(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        read(edited(tmp_path, old, new))


def test_labels_map_both_ways():
    assert tuple(strength_of(UMR_LABELS[strength]) for strength in STRENGTHS) == STRENGTHS
    assert UMR_LABELS["prtneg"] == "partial-negative"
