"""Our six strengths under the names that Uniform Meaning Representation (UMR) gives them."""

from mdp_cli.document import Strength

UMR_LABELS: dict[Strength, str] = {
    "pos": "full-affirmative",
    "prt": "partial-affirmative",
    "neut": "neutral-affirmative",
    "neutneg": "neutral-negative",
    "prtneg": "partial-negative",
    "neg": "full-negative",
}

_STRENGTHS: dict[str, Strength] = {label: strength for strength, label in UMR_LABELS.items()}
_STRENGTHS["aff"] = "pos"  # An older name, of which released files still hold a few.


def strength_of(label: str) -> Strength | None:
    """None for an unknown label. UMR's finer strong and weak grades count as the plain one."""
    return _STRENGTHS.get(label.lower().removeprefix("strong-").removeprefix("weak-"))
