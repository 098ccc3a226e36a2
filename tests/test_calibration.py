import json
import random
from dataclasses import replace

import pytest

from mdp_cli.bundle import read_manifest, shipped_bundle
from mdp_cli.calibration import Calibration
from mdp_cli.scoring.comparison import Comparison
from mdp_cli.scoring.confidence import calibration_error, coverage_curves, verdicts
from tests.support import LABELLED, labelled, run_mdp


@pytest.mark.parametrize("seed", range(5))
def test_a_fit_finds_the_line_that_made_the_verdicts(seed):
    rng = random.Random(seed)
    true = Calibration(rng.uniform(0.3, 1.5), rng.uniform(-1, 1))
    chances = [rng.betavariate(1, 0.3) for _ in range(6000)]
    judged = [(chance, rng.random() < true(chance)) for chance in chances]
    fitted = Calibration.fit(judged)
    assert (fitted.slope, fitted.intercept) == pytest.approx((true.slope, true.intercept), abs=0.15)
    assert calibration_error([(fitted(chance), right) for chance, right in judged]) < 0.03


@pytest.mark.parametrize(
    "judged", [[], [(1.0, True)] * 5000, [(0.0, False)] * 9, [(0.9, False), (0.1, True)] * 99]
)
def test_no_verdicts_reverse_the_order(judged):
    fitted = Calibration.fit(judged)
    assert 0 <= fitted(0) < fitted(0.5) <= fitted(1) <= 1


def test_the_error_and_the_curve_of_a_worked_example():
    nodes = [("e1", "fell", "AUTHOR", "pos"), ("e2", "rose", "AUTHOR", "pos")]
    reference = labelled("It fell and rose.", *nodes)
    fell, rose = reference.nodes
    found = replace(fell, confidence=0.9), replace(rose, strength="neg", confidence=0.4)
    comparisons = [Comparison.of(reference, replace(reference, nodes=found))]
    assert calibration_error(verdicts(comparisons)) == 0.25
    assert list(coverage_curves(comparisons).values()) == [[(50, 100), (100, 50)]]


def test_exported_bundles_are_calibrated(tiny_bundle):
    assert read_manifest(tiny_bundle).calibration != Calibration()
    assert read_manifest(shipped_bundle()).calibration.slope < 1


def test_eval_reports_the_error_and_draws_the_plot(tmp_path):
    result = run_mdp("eval", LABELLED, "--json", "--coverage-plot", tmp_path / "a.svg")
    assert 0 < json.loads(result.stdout)["calibration_error"] < 0.3
    assert "zh (calibration error" in (tmp_path / "a.svg").read_text()
