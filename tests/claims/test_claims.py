import csv
import io
import json
import random

import pytest
from rich.cells import cell_len

from mdp_cli.claims.selection import Selection
from mdp_cli.claims.verbs import stem
from mdp_cli.filters import Filter
from tests.support import DENIAL, example, labelled, listed, messy_text

HEDGE = labelled(
    "Lee may claim that he won.",
    ("c1", "Lee", "AUTHOR", "neut"),
    ("e1", "claim", "AUTHOR", "neut"),
    ("e2", "won", "c1", "pos"),
)


def rows(document, **conditions):
    return [
        (claim.speaker, *claim.verbs, *(event.text for event in claim.events))
        for claim in Selection(**conditions).claims(document)
    ]


# That tree has no event for the police's "said", so their claim has no verb.
POLICE, WITNESS = ("Police", "claimed"), ("witness", "claimed", "fled")


@pytest.mark.parametrize(
    ("conditions", "expected"),
    [
        ({}, [POLICE, WITNESS, ("NULL", "fell")]),
        ({"speakers": ("Lee",)}, []),
        ({"speakers": ("police",)}, [POLICE]),
        ({"speakers": ("author", "NULL")}, [("AUTHOR", "said"), ("NULL", "fell")]),
        ({"events": Filter(sources=("police",))}, [POLICE, WITNESS]),
        ({"events": Filter(strengths=("neut",))}, [WITNESS]),
        ({"verbs": ("claims",)}, [WITNESS]),
        ({"words": ("WITNESS", "he fled")}, [POLICE, WITNESS]),
        ({"words": ("witness", "fell")}, []),
        ({"words": ("never",), "include_author": True}, [("AUTHOR", "said")]),
    ],
)
def test_filters_choose_claims_and_none_finds_a_denied_one(conditions, expected):
    assert rows(DENIAL, **conditions) == expected


@pytest.mark.parametrize(
    ("text", "verbs"),
    [
        ('"The road is safe," said Mayor Ines Okafor.', ["said"]),
        ("Okafor arrived on Monday and told reporters that the road was safe.", ["told"]),
        ("Okafor denied taking money and said that she would sue.", ["denied", "said"]),
        ("Okafor quipped that the road was safe.", ["quipped"]),
        ("According to Okafor, the road is safe.", []),
        ("王军在记者会上否认收钱。", ["否认"]),
    ],
)
def test_finds_the_reporting_verb(parser, text, verbs):
    [claim] = Selection().claims(parser.parse(text))
    assert claim.verbs == verbs


@pytest.mark.parametrize(
    "forms",
    [
        "deny denies denied denying Denial",
        "say says said saying",
        "admit admits admitted",
        "stress stresses stressed",
        "agree agrees agreed agreeing",
        "add adds added",
        "note notes noted noting",
        "否认 否認",
    ],
)
def test_a_verb_is_found_in_any_form(forms):
    assert len(set(map(stem, forms.split()))) == 1


def test_a_speaker_does_not_relay_herself():
    document = labelled(
        "Ann Lee said she hopes it opens.",
        ("c1", "Ann Lee", "AUTHOR", "pos"),
        ("c2", "she", "c1", "pos"),
        ("e1", "hopes", "c1", "pos"),
        ("e2", "opens", "c2", "neut"),
    )
    [claim] = Selection().claims(document)
    assert (claim.speaker, claim.relays, len(claim.events)) == ("Ann Lee", [], 2)


def test_an_unsure_mention_is_shown_as_it_is(parser):
    document = parser.parse("He said the road was safe.")
    record = json.loads(listed("json", document))
    assert (record["speaker"], record["identified"]) == ("He", False)
    assert "He (not identified)" in listed("table", document)


@pytest.mark.parametrize(
    ("claim_format", "hedge", "relay"),
    [
        ("table", "(their view? possible)", "according to Police"),
        ("html", "(their view? possible)", "according to Police (their view? says so)"),
        ("csv", "AUTHOR > Lee (neut)", "AUTHOR > Police (pos) > witness (pos)"),
        ("json", '"strength": "neut"', '"relayed_by": ["Police"]'),
    ],
)
def test_every_format_marks_a_hedge_and_a_relay(claim_format, hedge, relay):
    hedged = listed(claim_format, HEDGE)
    assert hedge in hedged
    assert "attribution hedged" in hedged.replace('": "', " ")
    assert relay in listed(claim_format, DENIAL)


def test_claims_hold_each_attributed_event_once(parser):
    rng = random.Random(2)
    for lang in ("en", "zh") * 8:
        document, least = parser.parse(messy_text(rng) + example(lang)), rng.choice([0, 0.9])
        wanted = Selection(Filter(min_confidence=least))
        records = list(map(json.loads, listed("json", document, wanted=wanted).splitlines()))
        for record in records:
            assert record["sentence"] == document.text[record["start"] : record["end"]]
            assert record["confidence"] >= least
        assert sorted(event["start"] for record in records for event in record["events"]) == [
            event.start
            for event in document.events
            if event.parent != "AUTHOR" and event.attribution != "denied"
            if all(node.confidence >= least for node in (event, *event.sources))
        ]


@pytest.mark.parametrize("columns", [50, 80, 120])
def test_the_table_fits_the_terminal_whatever_the_text(parser, monkeypatch, columns):
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    monkeypatch.setenv("COLUMNS", str(columns))
    rng = random.Random(7)
    texts = [messy_text(rng) + example(lang) for lang in ("en", "zh")]
    table = listed("table", *parser.pipe(texts))
    assert "\x1b" not in table
    assert max(map(cell_len, table.splitlines())) <= columns
    assert (
        len({cell_len(line.partition("│")[0]) for line in table.splitlines() if "│" in line}) == 1
    )


def test_a_spreadsheet_gets_text_and_no_formula():
    nodes = ("c1", "=Lee", "AUTHOR", "pos"), ("e1", "走", "c1", "neg")
    document = labelled("=Lee说他不\n走\n了", *nodes, meta={"title": "@A1", "date": 2031})
    [row] = csv.DictReader(io.StringIO(listed("csv", document).removeprefix("\ufeff")))
    assert (row["sentence"], row["events"]) == ("'=Lee说他不走了", "走 (neg)")
    assert (row["title"], row["date"], row["url"]) == ("'@A1", "2031", "")
