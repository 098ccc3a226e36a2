"""All the scores of a run, as `mdp eval --json` writes them."""

from collections.abc import Sequence
from typing import Any

from mdp_cli.scoring.bootstrap import LEVEL, f1_intervals
from mdp_cli.scoring.comparison import Comparison
from mdp_cli.scoring.measures import Tally, percent, tallies

REPORT_SCHEMA = 1

_WITHOUT_TEXT = (
    "{} of {} documents lack sentences in one file or both, so their nodes are matched by token "
    "address. They have no score by language, no check that the texts agree, and no words in "
    "the listing of errors."
)


def score_report(comparisons: Sequence[Comparison], samples: int, seed: int) -> dict[str, Any]:
    documents = list(map(tallies, comparisons))
    totals = {row: Tally.sum(own[row] for own in documents) for row in documents[0]}
    intervals = f1_intervals(documents, samples, seed)
    groups: dict[str, dict[str, dict[str, Any]]] = {}
    for (group, name), tally in totals.items():
        groups.setdefault(group, {})[name] = {
            "f1": tally.f1,
            "precision": tally.precision,
            "recall": tally.recall,
            "interval": intervals.get((group, name)),
            **tally._asdict(),
        }
    for scores in groups["by_parent"].values():
        scores["share"] = percent(scores["reference"], totals["measures", "triples"].reference)
    textless = sum(comparison.document is None for comparison in comparisons)
    return {
        "schema": REPORT_SCHEMA,
        "documents": len(comparisons),
        **{name: scores["f1"] for name, scores in groups["measures"].items()},
        **groups,
        "bootstrap": {"samples": samples, "seed": seed, "level": LEVEL},
        "notes": [_WITHOUT_TEXT.format(textless, len(comparisons))] if textless else [],
    }
