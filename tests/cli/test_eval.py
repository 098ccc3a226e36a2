import json

import pytest

from mdp_cli.scoring import f1_scores
from mdp_training.corpus import read_corpus
from tests.support import LABELLED, ROOT, assert_one_line_error, labelled, run_mdp

ROOT_LINE = "-3_-3_-3\tConceiver\t-1_-1_-1\tDepend-on"
# As in the authors' trees: an event under an event, a repeated child, and a parent with no edge.
WANTED = [
    "0_0_0\tConceiver\t-3_-3_-3\tpos",
    "0_1_1\tEvent\t-3_-3_-3\tpos",
    "0_3_3\tEvent\t0_1_1\tpp",
    "0_3_3\tEvent\t0_0_0\tpos",
    "1_1_1\tEvent\t0_2_2\tneg",
]
FOUND = [*WANTED[:2], WANTED[3], "1_1_1\tEvent\t0_0_0\tneg"]
SENTENCES = ["Police said he fled .", "Nobody saw him ."]
DOCUMENT = labelled("He left.", ("e1", "left", "AUTHOR", "pos")).to_dict()


def report(*arguments, **options):
    result = run_mdp("eval", *arguments, "--json", **options)
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout)


def edges_file(path, edges, sentences=()):
    header = "filename:<doc id=7" + (">:SNT_LIST" if sentences else "")
    path.write_text("\n".join([header, *sentences, "EDGE_LIST", ROOT_LINE, *edges, ""]))
    return path


def json_file(path, *records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def test_a_model_is_scored_from_raw_text_like_its_saved_results(parser):
    pairs = [(own, parser.parse(own.text, own.lang, id=own.id)) for own in read_corpus([LABELLED])]
    scores = report(LABELLED)
    assert scores["schema"] == 1
    assert f1_scores(pairs).items() <= scores.items()
    saved = "".join(parsed.to_json() + "\n" for _, parsed in reversed(pairs))
    assert report(LABELLED, "--predicted", "-", stdin=saved) == scores


@pytest.mark.parametrize("suffix", ["edges", "conllu"])
def test_formats_mix(tmp_path, suffix):
    converted = tmp_path / f"a.{suffix}"
    assert run_mdp("parse", LABELLED, "--input", "parsed", "-o", converted).returncode == 0
    for reference, predicted in ((LABELLED, converted), (converted, LABELLED)):
        scores = report(reference, "--predicted", predicted, "--errors")
        assert (scores["triples"], scores["paper_f1"], scores["errors"]) == (100, 100, [])


@pytest.mark.parametrize(
    ("own", "other"), [((), ()), ((), SENTENCES), (SENTENCES, ()), (SENTENCES, SENTENCES)]
)
def test_edges_are_scored_line_by_line_with_or_without_sentences(tmp_path, own, other):
    reference = edges_file(tmp_path / "gold.txt", WANTED, own)
    predicted = edges_file(tmp_path / "auto.txt", FOUND, other)
    scores = report(reference, "--predicted", predicted, "--errors")
    assert scores["paper_f1"] == round(100 * 2 * 4 / (6 + 5), 1)
    assert (scores["events"], scores["triples"]) == (100, 66.7)
    assert scores["by_parent"]["other_sentence"]["reference"] == 1
    has_text = bool(own and other)
    assert bool(scores["notes"]) != has_text
    assert [(error["kinds"], error["reference"]["text"]) for error in scores["errors"]] == [
        (["missed"], "fled" if has_text else "0_3_3"),
        (["parent"], "saw" if has_text else "1_1_1"),
    ]


def test_an_edges_reference_keeps_its_tokens(tmp_path):
    edges = ["0_0_0\tConceiver\t-3_-3_-3\tpos", "0_1_1\tEvent\t-3_-3_-3\tpos"]
    reference = edges_file(tmp_path / "a.txt", edges, ["Police said, he fled ."])
    assert report(reference)["measures"]["triples"]["recall"] == 100


def test_umr_is_a_reference_and_its_losses_are_told():
    result = run_mdp("eval", ROOT / "tests/data/flood.umr", "--json")
    assert "warning" in result.stderr
    assert "2 left out with no alignment" in result.stderr
    events = json.loads(result.stdout)["measures"]["events"]
    assert events["reference"] == 5
    assert events["matched"] >= 3


def test_the_table_lists_errors_and_keeps_text_as_text(tmp_path):
    text = "[red]Lee\x1b[2J said he left."
    nodes = ("c1", "[red]Lee", "AUTHOR", "pos"), ("e1", "left", "c1", "neg")
    reference = json_file(tmp_path / "a", labelled(text, *nodes, id="[b]\x07").to_dict())
    found = labelled(text, nodes[0], ("e1", "left", "AUTHOR", "neg"), id="[b]\x07")
    predicted = json_file(tmp_path / "b", found.to_dict())
    lines = run_mdp("eval", reference, "--predicted", predicted, "--errors").stdout.splitlines()
    assert lines[:6] == [
        "[b]\ufffd",
        "parent: [red]Lee\ufffd[2J said he [left].",
        '    reference  event "left", neg under "[red]Lee"',
        '    predicted  event "left", neg under AUTHOR',
        "",
        "Errors: 1 (parent 1)",
    ]
    assert ["triples", "50.0", "-", "50.0", "50.0", "2", "2"] in map(str.split, lines)


@pytest.mark.parametrize(
    ("records", "phrases"),
    [
        ([DOCUMENT | {"id": "b"}], ("gold:1: document a", "not in the predictions")),
        ([DOCUMENT, DOCUMENT | {"id": "b"}], ("auto:2: document b", "not in the reference")),
        ([DOCUMENT, DOCUMENT], ("auto:2: document a", "auto:1 has the same id")),
        ([DOCUMENT | {"text": "He left. "}], ("auto:1: document a", "its text is not that of")),
        ([DOCUMENT | {"nodes": [{"id": "e1"}]}], ("auto:1: the field 'parent' is missing",)),
        ([], ("auto: it holds no documents",)),
    ],
)
def test_files_that_do_not_match_are_refused(tmp_path, records, phrases):
    reference = json_file(tmp_path / "gold", DOCUMENT)
    result = run_mdp("eval", reference, "--predicted", json_file(tmp_path / "auto", *records))
    assert_one_line_error(result, *phrases)
    assert result.stdout == ""


def test_references_that_a_model_cannot_be_scored_on(tmp_path):
    assert_one_line_error(run_mdp("eval", tmp_path / "none"), "none: no such file")
    bare = edges_file(tmp_path / "bare.txt", WANTED)
    assert_one_line_error(run_mdp("eval", bare), "bare.txt:1", "no sentences")
    short = edges_file(tmp_path / "short.txt", WANTED, SENTENCES[:1])
    assert_one_line_error(run_mdp("eval", short), "short.txt:9", "outside the sentences")


def test_predicted_and_model_exclude_each_other():
    assert run_mdp("eval", LABELLED, "--predicted", LABELLED, "--model", "m").returncode == 2
