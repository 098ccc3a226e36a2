"""The senses of discourse connectives: the first two levels of PDTB 3's hierarchy."""

SENSES = (
    "Comparison.Concession",
    "Comparison.Contrast",
    "Comparison.Similarity",
    "Contingency.Cause",
    "Contingency.Condition",
    "Contingency.Negative-condition",
    "Contingency.Purpose",
    "Expansion.Conjunction",
    "Expansion.Disjunction",
    "Expansion.Equivalence",
    "Expansion.Exception",
    "Expansion.Instantiation",
    "Expansion.Level-of-detail",
    "Expansion.Manner",
    "Expansion.Progression",  # Only the Chinese corpora have it.
    "Expansion.Substitution",
    "Temporal.Asynchronous",
    "Temporal.Synchronous",
)
"""What an encode-once model tells apart, in the order of its scores."""


def coarse_sense(sense: str) -> str:
    return sense.partition(".")[0]


def fine_sense(sense: str) -> str:
    """The second level, without the marks of a belief or a speech act.

    >>> fine_sense("Contingency.Cause+Belief.Reason+Belief")
    'Contingency.Cause'
    """
    return ".".join(sense.split(".")[:2]).partition("+")[0]
