import random
from dataclasses import replace

import pytest

from mdp_cli.document import STRENGTHS
from mdp_cli.records import link_nodes
from mdp_cli.scoring.comparison import Comparison
from mdp_cli.scoring.mistakes import find_mistakes
from mdp_cli.scoring.report import score_report
from tests.support import labelled

TEXT = "Ana Ruiz said he fled. He hid. Aid reportedly came."
SENTENCES = [(0, 22), (23, 30), (31, 51)]
SAID = ("e1", "said", "AUTHOR", "pos")
REFERENCE = labelled(
    TEXT,
    ("c1", "Ana Ruiz", "AUTHOR", "pos"),
    SAID,
    ("e2", "fled", "c1", "pos"),
    ("e3", "hid", "c1", "neg"),
    ("e4", "came", "NULL", "neut"),
    sentences=SENTENCES,
)
PREDICTED = labelled(
    TEXT,
    ("c1", "Ruiz", "AUTHOR", "pos"),
    SAID,
    ("e2", "fled", "c1", "prt"),
    ("e3", "Aid", "AUTHOR", "pos"),
    ("e4", "came", "NULL", "neut"),
)


def counts(group):
    return {name: (s["matched"], s["reference"], s["predicted"]) for name, s in group.items()}


def random_tree(rng):
    records = []
    for index, start in enumerate(rng.sample(range(0, 50, 5), rng.randint(0, 9))):
        parents = ["AUTHOR", "AUTHOR", "NULL", *(record["id"] for record in records[:2])]
        records.append(
            {
                "id": f"n{index}",
                "type": rng.choice(["event", "event", "conceiver"]),
                "start": start,
                "end": start + rng.choice([2, 2, 2, 3]),
                "parent": rng.choice(parents),
                "strength": rng.choice(["pos", *STRENGTHS]),
            }
        )
    return replace(REFERENCE, nodes=link_nodes(records, TEXT))


def random_comparisons(seed, count=30):
    rng = random.Random(seed)
    return [Comparison.of(random_tree(rng), random_tree(rng)) for _ in range(count)]


def test_a_worked_example():
    report = score_report([Comparison.of(REFERENCE, PREDICTED)], samples=100, seed=1)
    assert counts(report["measures"]) == {
        "events": (3, 4, 4),
        "conceivers": (0, 1, 1),
        "triples": (2, 5, 5),
        "attributed": (1, 3, 2),
        "nonfactual": (1, 2, 2),
        "paper_f1": (3, 6, 6),
        "all_author": (1, 5, 4),
    }
    assert (report["triples"], report["paper_f1"], report["all_author"]) == (40.0, 50.0, 22.2)
    attributed = report["measures"]["attributed"]
    assert (attributed["precision"], attributed["recall"], attributed["f1"]) == (50.0, 33.3, 40.0)
    assert attributed["interval"] is None
    assert counts(report["by_parent"]) == {
        "author": (1, 2, 3),
        "null": (1, 1, 1),
        "same_sentence": (0, 1, 1),
        "other_sentence": (0, 1, 0),
    }
    assert [scores["share"] for scores in report["by_parent"].values()] == [40, 20, 20, 20]
    assert [scores["f1"] for scores in report["by_strength"].values()] == [
        50,
        0,
        100,
        None,
        None,
        0,
    ]
    assert counts(report["by_language"]) == {"en": (2, 5, 5), "zh": (0, 0, 0)}


def test_mistakes_say_what_differs_in_text_order():
    mistakes = find_mistakes(Comparison.of(REFERENCE, PREDICTED))
    assert [(mistake.words(mistake.child), mistake.kinds) for mistake in mistakes] == [
        ("Ana Ruiz", ["span"]),
        ("fled", ["parent", "strength"]),
        ("hid", ["missed"]),
        ("Aid", ["extra"]),
    ]


@pytest.mark.parametrize("seed", range(5))
def test_the_parts_add_up_and_mistakes_cover_every_difference(seed):
    comparisons = random_comparisons(seed)
    report = score_report(comparisons, samples=0, seed=1)
    triples = counts(report["measures"])["triples"]
    assert tuple(map(sum, zip(*counts(report["by_parent"]).values(), strict=True))) == triples
    hedged = [own for strength, own in counts(report["by_strength"]).items() if strength != "pos"]
    assert tuple(map(sum, zip(*hedged, strict=True))) == counts(report["measures"])["nonfactual"]
    for comparison in comparisons:
        wanted, found = comparison.reference.edges, comparison.predicted.edges
        mistakes = find_mistakes(comparison)
        listed = [edge for own in mistakes for edge in (own.reference, own.predicted) if edge]
        assert len(listed) == len(wanted ^ found)
        assert set(listed) == wanted ^ found


def test_intervals_are_seeded_and_narrow_with_more_documents():
    def events(comparisons, seed):
        return score_report(comparisons, 500, seed)["measures"]["events"]

    few = random_comparisons(0)
    low, high = events(few, 1)["interval"]
    assert low < events(few, 1)["f1"] < high
    assert events(few, 2)["interval"] != [low, high] == events(few, 1)["interval"]
    closer_low, closer_high = events(few * 9, 1)["interval"]
    assert closer_high - closer_low == pytest.approx((high - low) / 3, rel=0.25)


def test_whole_documents_are_drawn():
    right, wrong = Comparison.of(REFERENCE, REFERENCE), Comparison.of(REFERENCE, labelled(TEXT))
    assert score_report([right, wrong], 500, 1)["measures"]["triples"]["interval"] == [0, 100]
