import random
from dataclasses import replace

import pytest

from mdp_cli.readers.disrpt import IN_PARTS
from mdp_cli.scoring.connectives import ConnectiveComparison, connective_report, connective_scores
from mdp_cli.scoring.curves import average_precision, precision_curve
from tests.connectives.support import AFTER, BOTH, CAUSE, CONDITION, bracketed

REFERENCE = bracketed(
    "[If] so, {then} go [even after] tea and cake, [as] we do [and] did.",
    *(CONDITION, AFTER, CAUSE, BOTH),
)
PREDICTED = bracketed(
    "[If] so, {then} go even [after] tea [and] cake, [as] we do [and] did.",
    *("Contingency.Cause", AFTER, BOTH, AFTER, BOTH),
    confidences=(0.9, 0.8, 0.7, 0.6, 0.6),
)


def report(found, reference=REFERENCE, threshold=0):
    return connective_report([ConnectiveComparison.of(reference, found, threshold)], 0, 1)


def test_each_measure_counts_what_it_says():
    scores = report(PREDICTED.connectives)
    matched = {name: own["matched"] for name, own in scores["connective_measures"].items()}
    assert matched == {
        "connectives": 3,
        "connective_heads": 4,
        "coarse_sense_f1": 2,
        "fine_sense_f1": 1,
    }
    assert scores["average_precision"] == 25 * 1 + 50 * 0.6
    brief = connective_scores([(REFERENCE, PREDICTED), (replace(REFERENCE, connectives=None),) * 2])
    assert brief == {"connectives": 66.7, "coarse_senses": 66.7}
    assert brief.items() <= scores.items()


def test_rejected_candidates_count_only_in_average_precision():
    scores = report(PREDICTED.connectives, threshold=0.9)
    assert (scores["connectives"], scores["average_precision"]) == (40, 55)


@pytest.mark.parametrize(("sense", "coarse"), [(None, None), ("Expansion", 25)])
def test_what_a_side_does_not_give_has_no_score(sense, coarse):
    scores = report([replace(each, sense=sense) for each in REFERENCE.connectives])
    assert (scores["coarse_senses"], scores["coarse_sense_f1"]) == (coarse, coarse)
    assert (scores["fine_sense_f1"], scores["average_precision"]) == (None, None)


def test_a_pair_is_scored_in_parts_against_disrpt():
    reference = replace(bracketed("[If] so, [then] go."), meta={IN_PARTS: True})
    scores = report(bracketed("[If] so, {then} go.", CONDITION).connectives, reference)
    assert (scores["connectives"], scores["coarse_sense_f1"]) == (100, None)


def test_average_precision_is_the_mean_precision_at_each_reference():
    rng = random.Random(6)
    for _ in range(100):
        ranked = [(rng.randint(0, 5), rng.random() < 0.6) for _ in range(rng.randint(1, 20))]
        wanted = sum(right for _, right in ranked) + rng.randint(1, 3)
        accepted = [[r for c, r in ranked if c >= least] for least, right in ranked if right]
        mean = 100 * sum(sum(own) / len(own) for own in accepted) / wanted
        assert average_precision(precision_curve(ranked, wanted)) == pytest.approx(mean, abs=0.051)
