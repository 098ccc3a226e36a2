"""All the scores of a run, as `mdp eval --json` writes them."""

from collections.abc import Sequence
from typing import Any

from mdp_cli.scoring.bootstrap import LEVEL, f1_intervals
from mdp_cli.scoring.comparison import Comparison
from mdp_cli.scoring.confidence import calibration_error, verdicts
from mdp_cli.scoring.connectives import connective_report
from mdp_cli.scoring.entries import Layers
from mdp_cli.scoring.measures import Tally, percent, tallies
from mdp_cli.scoring.pairing import Compared

REPORT_SCHEMA = 1

_WITHOUT_TEXT = (
    "{} of {} documents lack sentences in one file or both, so their nodes are matched by token "
    "address. They have no score by language, no check that the texts agree, and no words in "
    "the listing of errors."
)


def full_report(
    compared: Sequence[Compared], unscored: Layers, samples: int, seed: int
) -> dict[str, Any]:
    """`unscored` is what the reference labels and the predictions lack."""
    trees = [own.nodes for own in compared if own.nodes]
    connectives = [own.connectives for own in compared if own.connectives]
    textless = sum(comparison.document is None for comparison in trees)
    notes = [_WITHOUT_TEXT.format(textless, len(trees))] if textless else []
    if any(unscored):
        notes.append(f"The reference's {unscored} are not scored, since none were looked for.")
    return {
        "schema": REPORT_SCHEMA,
        "documents": len(compared),
        **(score_report(trees, samples, seed) if trees else {}),
        **(connective_report(connectives, samples, seed) if connectives else {}),
        "bootstrap": {"samples": samples, "seed": seed, "level": LEVEL},
        "notes": notes,
    }


def score_report(comparisons: Sequence[Comparison], samples: int, seed: int) -> dict[str, Any]:
    """The trees' part of the report."""
    documents = list(map(tallies, comparisons))
    totals = {row: Tally.sum(own[row] for own in documents) for row in documents[0]}
    intervals = f1_intervals(documents, samples, seed)
    groups: dict[str, dict[str, dict[str, Any]]] = {}
    for (group, name), tally in totals.items():
        groups.setdefault(group, {})[name] = tally.to_dict(intervals.get((group, name)))
    for scores in groups["by_parent"].values():
        scores["share"] = percent(scores["reference"], totals["measures", "triples"].reference)
    f1 = {name: scores["f1"] for name, scores in groups["measures"].items()}
    return {**f1, "calibration_error": calibration_error(verdicts(comparisons)), **groups}
