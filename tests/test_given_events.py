import random
import re

import pytest

from mdp_cli import InputError, Parser
from tests.support import assert_well_formed, claims, example

TEXT = "Police said a witness claimed the driver fled. Nobody was hurt."


@pytest.fixture(params=["encode-once", "priming", "ranking"])
def any_parser(request, parser):
    if request.param == "encode-once":
        return parser
    return Parser(request.getfixturevalue(f"{request.param}_run").bundle)


def offsets(document):
    return [(event.start, event.end) for event in document.events]


def test_only_the_given_events_are_attached(any_parser):
    assert claims(any_parser.parse(TEXT, events=[(58, 62), [41, 45]])) == [
        ("fled", "pos", "witness", "Police", "AUTHOR"),
        ("hurt", "neg", "AUTHOR"),
    ]
    assert any_parser.parse(TEXT, events=[]).nodes == ()


def test_an_emoji_can_be_given(parser):
    assert [event.text for event in parser.parse("I 😀 it", events=[(2, 3)]).events] == ["😀"]


def test_a_parsers_own_events_give_its_own_tree(any_parser):
    document = any_parser.parse(example("en"))
    given = any_parser.parse(document.text, events=offsets(document))
    for own, again in zip(document.nodes, given.nodes, strict=True):
        assert again.confidence >= own.confidence  # A given event is sure to be one.
        assert {**again.to_dict(), "confidence": own.confidence} == own.to_dict()


@pytest.mark.parametrize("give_tokens", [False, True])
def test_any_spans_come_back_exactly(any_parser, give_tokens):
    rng = random.Random(4)
    text = f"{TEXT} Cafe\u0301s re-opened ½ way 😀😀. 警方表示，司机没有逃跑。"
    tokens = [match.span() for match in re.finditer(r"\S+", text)] if give_tokens else None
    for _ in range(12):
        cuts = sorted(rng.choices(range(len(text) + 1), k=rng.randint(2, 50) * 2))
        events = [
            span for span in zip(cuts[::2], cuts[1::2], strict=True) if text[slice(*span)].strip()
        ]
        document = any_parser.parse(text, tokens=tokens, events=rng.sample(events, len(events)))
        assert offsets(document) == events
        assert_well_formed(document)


@pytest.mark.parametrize(
    ("events", "cause"),
    [
        ([(7, 7)], "is empty"),
        ([(-1, 3)], "outside the text"),
        ([(60, 99)], "outside the text"),
        ([(7.0, 11.0)], "event span"),
        ([(7, 11), (9, 13)], r"event span \[9, 13\]"),
        ([(7, 11), (7, 11)], r"event span \[7, 11\]"),
        ([(6, 7)], "holds no text"),
        ([(41, 53)], "not inside one sentence"),
        ([(58, 62)], "not inside one sentence"),
        ([7, 11], "pair of offsets"),
        ([(7, 9, 11)], "pair of offsets"),
    ],
)
def test_bad_spans_are_named(parser, events, cause):
    with pytest.raises(InputError, match=cause):
        parser.parse(TEXT, sentences=[(0, 46), (47, 53)], events=events)
