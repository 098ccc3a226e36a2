"""The plain words in which every view names strengths and sources."""

from mdp_cli.document import AUTHOR, NULL, Conceiver, Document, Node, Strength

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
VIEW_QUESTION = "their view?"

_LANGUAGES = {"en": "English", "zh": "Chinese"}


def summary(document: Document) -> str:
    count = len(document.events)
    events = "1 event" if count == 1 else f"{count or 'no'} events"
    return f"{_LANGUAGES[document.lang]}, {events}"


def link(node: Node) -> str:
    """A node with the strength of its edge: "Lee (their view? says not)"."""
    question = f"{VIEW_QUESTION} " if isinstance(node, Conceiver) else ""
    return f"{node.text} ({question}{STRENGTH_WORDS[node.strength]})"


def chain(node: Node) -> list[str]:
    """Everything above a node, from the root down."""
    return [ROOT_WORDS[node.root], *map(link, reversed(node.sources))]


def caveat(node: Node) -> str:
    """What must be said wherever a node is shown with its source; mostly nothing."""
    return "" if node.attribution == "asserted" else f"(attribution {node.attribution})"
