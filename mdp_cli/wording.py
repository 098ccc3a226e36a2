"""The plain words in which every view names strengths and sources."""

from mdp_cli.document import AUTHOR, NULL, Conceiver, Connective, Document, Node, Strength

# Neutral on purpose: `neg` is not always a denial, nor `prt` always a guess.
STRENGTH_WORDS: dict[Strength, str] = {
    "pos": "says so",
    "prt": "likely or should",
    "neut": "possible",
    "neutneg": "possibly not",
    "prtneg": "unlikely or should not",
    "neg": "says not",
}
ROOT_WORDS = {AUTHOR: "The author", NULL: "Unnamed source"}

_LANGUAGES = {"en": "English", "zh": "Chinese"}


def summary(document: Document) -> str:
    parts = [_LANGUAGES[document.lang], counted(len(document.events), "event")]
    if document.connectives is not None:
        parts.append(counted(len(document.connectives), "connective"))
    return ", ".join(parts)


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count or 'no'} {noun}s"


def name(node: Node) -> str:
    """A conceiver's speaker where that is known, or else the node's own words."""
    return (node.speaker if isinstance(node, Conceiver) else None) or node.text


def sense(connective: Connective) -> str:
    return connective.sense or "connective"


def view(conceiver: Conceiver) -> str:
    return f"(their view? {STRENGTH_WORDS[conceiver.strength]})"


def link(node: Node) -> str:
    """A node with the strength of its edge: "Lee (their view? says not)"."""
    strength = view(node) if isinstance(node, Conceiver) else f"({STRENGTH_WORDS[node.strength]})"
    return f"{name(node)} {strength}"


def chain(node: Node) -> list[str]:
    """Everything above a node, from the root down."""
    return [ROOT_WORDS[node.root], *map(link, reversed(node.sources))]


def caveat(node: Node) -> str:
    """What must be said wherever a node is shown with its source; mostly nothing."""
    return "" if node.attribution == "asserted" else f"(attribution {node.attribution})"
