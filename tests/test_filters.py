import random
from dataclasses import replace

import pytest

from mdp_cli import InputError
from mdp_cli.document import STRENGTHS
from tests.support import DENIAL, assert_well_formed, example, labelled


@pytest.mark.parametrize(
    ("conditions", "expected"),
    [
        ({}, "Lee said lied Police witness claimed fled fell"),
        ({"source": "police"}, "Police witness claimed fled"),
        ({"source": "Witness"}, "Police witness fled"),
        ({"source": "wit"}, ""),
        ({"source": "AUTHOR"}, "said"),
        ({"source": ["NULL", "author"]}, "said fell"),
        ({"source": "Police", "strength": "pos"}, "Police claimed"),
        ({"strength": ["neg", "neut"]}, "said Police witness fled"),
        ({"strength": "pos"}, "Police claimed fell"),
        ({"source": "Lee"}, ""),
        ({"source": "Lee", "include_denied": True}, "Lee lied"),
    ],
)
def test_keeps_matching_events_and_their_sources(conditions, expected):
    assert [node.text for node in DENIAL.filter(**conditions).nodes] == expected.split()


def test_a_name_is_found_however_it_is_wrapped_or_composed():
    nodes = ("c1", "林\n晓岚Zoe\u0308", "AUTHOR", "pos"), ("e1", "走", "c1", "pos")
    document = labelled("林\n晓岚Zoe\u0308说他走", *nodes, lang="zh")
    assert document.filter("林晓") == document.filter("zoë") == document


def test_the_weakest_link_decides_the_attribution():
    for strength, expected in zip(STRENGTHS, "ahhhdd", strict=True):
        record = DENIAL.to_dict()
        record["nodes"][3]["strength"] = strength
        assert DENIAL.from_json(record).events[3].attribution[0] == expected


def test_the_shipped_model_gives_lee_no_claim(parser):
    for text, name in (("Lee never said that he lied.", "Lee"), ("李明从未说过他撒谎。", "李明")):
        document = parser.parse(text)
        assert not document.filter(name).events
        assert len(document.filter(name, include_denied=True).events) == 1


def test_any_filter_leaves_a_tree(parser):
    document, rng = parser.parse(example("en")), random.Random(1)
    for _ in range(50):
        strengths, least = rng.sample(STRENGTHS, 3), rng.random()
        kept = document.filter(strength=strengths, min_confidence=least)
        assert_well_formed(kept)
        assert replace(kept, nodes=document.nodes) == document
        assert list(kept.events) == [
            event
            for event in document.events
            if event.strength in strengths and event.confidence >= least
        ]


def test_an_unknown_strength_is_refused():
    with pytest.raises(InputError, match="use pos, prt"):
        DENIAL.filter(strength="no")
