"""Connectives: their decoding, and their way through every format."""

import csv
import io
import random
import re
from dataclasses import replace

import conllu
import numpy as np
import pytest

from mdp_cli import Connective, Document, InputError, ModelError, Parser
from mdp_cli.encode_once.connectives import RESUME, find_ties
from mdp_cli.network import BEGIN, INSIDE, OUTSIDE
from mdp_cli.senses import SENSES
from mdp_cli.units import find_units
from mdp_export.exporter import export_bundle
from mdp_training.train import train
from tests.support import (
    HOSTILE,
    assert_one_line_error,
    assert_well_formed,
    example,
    labelled,
    messy_text,
    read,
    records,
    run_mdp,
    written,
)
from tests.tiny import DOCUMENTS, write_corpus

CONDITION, CAUSE = "Contingency.Condition", "Contingency.Cause"
TIED = labelled(
    "If it rains, then we stay. Lee left because it fell.",
    ("e1", "rains", "AUTHOR", "neut"),
    ("e2", "stay", "AUTHOR", "neut"),
    ("e3", "fell", "AUTHOR", "pos"),
    sentences=[(0, 26), (27, 52)],
    connectives=[
        {"spans": [[0, 2], [13, 17]], "sense": CONDITION, "confidence": 0.9},
        {"spans": [[36, 43]], "sense": CAUSE},
    ],
)


@pytest.fixture(scope="module")
def discourse_parser():
    return Parser(discourse=True)


def decoded(text, **marks):
    """The connectives of a text whose words have these (tag, sense) pairs."""
    units = find_units(text, "en")
    tags, senses = np.zeros((len(units), 4)), np.zeros((len(units), len(SENSES)))
    for unit, (start, end) in enumerate(units.offsets):
        tag, sense = marks.get(text[start:end], (OUTSIDE, CAUSE))
        tags[unit, tag] = senses[unit, SENSES.index(sense)] = 9
    return [
        ([text[slice(*units.to_original(*part))] for part in tie.parts], tie.sense)
        for tie in find_ties(units, 0, tags, senses)
    ]


def test_a_later_part_joins_the_connective_of_its_own_sense():
    marks = {"If": (BEGIN, CONDITION), "then": (RESUME, CONDITION), "now": (BEGIN, CAUSE)}
    assert decoded("If he left now that it fell, then go.", that=(INSIDE, CAUSE), **marks) == [
        (["If", "then"], CONDITION),
        (["now that"], CAUSE),
    ]


def test_a_later_part_of_an_unrelated_sense_stands_alone():
    found = decoded("If so, then go.", If=(BEGIN, CONDITION), then=(RESUME, "Temporal.Synchronous"))
    assert [parts for parts, _ in found] == [["If"], ["then"]]


def test_a_later_part_never_reaches_into_another_sentence():
    found = decoded("If so, go. And then stop.", If=(BEGIN, CONDITION), then=(RESUME, CONDITION))
    assert found == [(["If"], CONDITION), (["then"], CONDITION)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The match was cancelled because the pitch had flooded.", [("because", CAUSE)]),
        ("If prices rise, then fewer people will buy.", [("If … then", CONDITION)]),
        ("Sales fell. However, profits rose.", [("However", "Comparison")]),
        ("She has been ill since Monday.", []),
        ("The photograph is black and white.", []),
        ("He lived in Lagos as a child.", []),
        ("道路被淹，因此比赛取消了。", [("因此", CAUSE)]),
        ("虽然下着大雨，但是比赛照常进行。", [("虽然 … 但是", "Comparison.Concession")]),
        ("雖然下著大雨，但是比賽照常進行。", [("雖然 … 但是", "Comparison.Concession")]),
    ],
)
def test_the_shipped_model_finds_connectives(discourse_parser, text, expected):
    found = discourse_parser.parse(text).connectives
    assert [each.text for each in found] == [words for words, _ in expected]
    for each, (_, sense) in zip(found, expected, strict=True):
        assert each.sense.startswith(sense)


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_looking_for_connectives_leaves_the_tree_alone(parser, discourse_parser, lang):
    plain = parser.parse(example(lang))
    assert "connectives" not in plain.to_dict()
    assert replace(discourse_parser.parse(example(lang)), connectives=None) == plain


def test_any_texts_connectives_read_back(discourse_parser, tmp_path):
    rng = random.Random(3)
    clauses = [" If it rains, then we stay. ", "虽然下雨，但是我们去了。", " but he left "]
    count = 0
    for _ in range(25):
        text = "".join(messy_text(rng, 12) + rng.choice(clauses) for _ in range(3))
        document = discourse_parser.parse(text)
        assert_well_formed(document)
        output = written("conll", document)
        assert conllu.parse(output)
        [again] = read(tmp_path / "a.conllu", output)
        assert [(each.text, each.sense, each.confidence) for each in again.connectives] == [
            (each.text, each.sense, each.confidence) for each in document.connectives
        ]
        count += len(document.connectives)
    assert count > 25


def test_conll_keeps_connectives_inside_tokens_and_an_empty_list(tmp_path):
    tokens = [match.span() for match in re.finditer(r"\S+", TIED.text)]
    inside = (Connective.at(TIED.text, [(6, 8)]), Connective.at(TIED.text, [(8, 11)], CAUSE))
    for connectives in (TIED.connectives, inside, (), None):
        document = replace(TIED, tokens=tuple(tokens), connectives=connectives)
        assert read(tmp_path / "a.conllu", written("conll", document)) == [document]


def test_the_tree_lists_connectives_in_their_sentences():
    lines = written("tree", TIED).splitlines()
    assert lines[0] == "a (English, 3 events, 2 connectives)"
    assert lines[lines.index("Connectives") + 1 :][:2] == [
        "├─ Contingency.Condition  [If] it rains, [then] we stay.",
        "└─ Contingency.Cause  Lee left [because] it fell.",
    ]


def test_an_events_row_has_its_sentences_connectives():
    rows = csv.DictReader(io.StringIO(written("csv", TIED)))
    assert [row["connectives"] for row in rows] == [
        *[f"If … then ({CONDITION})"] * 2,
        f"because ({CAUSE})",
    ]


def test_edges_say_once_that_connectives_are_left_out():
    warnings = []
    written("edges", TIED, TIED, warn=warnings.append)
    assert warnings == ["connectives are left out: the edges format has no place for them"]


def test_a_filter_keeps_the_connectives_of_its_events_sentences():
    assert [each.text for each in TIED.filter(strength="pos").connectives] == ["because"]
    assert TIED.filter(strength="neg").connectives == ()


def test_the_page_marks_connectives_and_keeps_them_text(visit):
    hostile = labelled(HOSTILE, connectives=[{"spans": [[0, 60]], "sense": HOSTILE}])
    page = visit(written("html", TIED, hostile))
    assert page.locator("#d1 .text .connective").all_inner_texts() == ["If", "then", "because"]
    page.locator(".text .connective", has_text="then").hover()
    assert page.get_by_role("tooltip").inner_text() == f"If … then: {CONDITION}\nconfidence 0.90"
    assert page.locator(".text").all_text_contents() == [TIED.text, HOSTILE]
    assert page.locator("img").count() == 0


@pytest.mark.parametrize(
    ("connective", "cause"),
    [
        ({"spans": []}, "no spans"),
        ({"spans": [[13, 17], [0, 2]]}, "out of order"),
        ({"spans": [[0, 2]], "text": "so"}, "don't hold its text"),
        ({"spans": [[0, 2]], "sense": 3}, "not a string"),
        ({"spans": [[0, 2]], "confidence": 7}, "not a number from 0 to 1"),
    ],
)
def test_a_bad_connective_is_named(connective, cause):
    with pytest.raises(InputError, match=f"connective 1.*{cause}"):
        Document.from_json({**TIED.to_dict(), "connectives": [connective]})


def test_the_flag_adds_connectives_to_a_saved_tree_and_keeps_it():
    saved = replace(TIED, connectives=None).to_json()
    [record] = records(
        run_mdp("parse", "--input=parsed", "--discourse", "--format=json", stdin=saved)
    )
    assert record["nodes"] == TIED.to_dict()["nodes"]
    assert [each["text"] for each in record["connectives"]] == ["If … then", "because"]


def test_a_claim_has_its_sentences_connectives():
    text = "It fell because it rained. Police said he fled after the car stopped."
    [claim] = records(run_mdp("claims", "--discourse", "--format=json", stdin=text))
    assert [each["text"] for each in claim["connectives"]] == ["after"]


def test_a_model_without_the_head_says_so(tiny_bundle):
    with pytest.raises(ModelError, match="not trained to find connectives"):
        Parser(tiny_bundle, discourse=True)
    result = run_mdp("parse", "--discourse", "--model", tiny_bundle, stdin="It fell.")
    assert_one_line_error(result, "not trained to find connectives")


def test_a_bundle_gains_the_head_from_documents_with_only_connectives(
    tiny_bundle, tiny_settings, tmp_path
):
    corpus = write_corpus(tmp_path / "a.jsonl", [replace(TIED, nodes=()), *DOCUMENTS])
    train([corpus], [], tmp_path / "out", tiny_settings, lambda line: None, start=tiny_bundle)
    export_bundle(tmp_path / "out", tmp_path / "bundle", "tied", "1", [corpus])
    found = Parser(tmp_path / "bundle", discourse=True).parse(TIED.text).connectives
    assert [(each.spans, each.sense) for each in found] == [
        (each.spans, each.sense) for each in TIED.connectives
    ]
