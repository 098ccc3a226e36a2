"""Documents whose connectives are written in brackets."""

import re

from mdp_cli.document import Connective, Document
from mdp_cli.language import detect_language
from mdp_cli.units import find_units

CAUSE, CONDITION = "Contingency.Cause.Reason", "Contingency.Condition.Arg2-as-cond"
AFTER, BOTH = "Temporal.Asynchronous.Succession", "Expansion.Conjunction"


def bracketed(written, *senses, name="a", confidences=()):
    """A part in braces goes on with the connective before it: "[if] it rains, {then} we stay"."""
    text, spans = "", []
    for piece in re.split(r"(\[.*?\]|{.*?})", written):
        if piece[:1] in ("[", "{"):
            if piece[0] == "[":
                spans.append([])
            piece = piece[1:-1]
            spans[-1].append((len(text), len(text) + len(piece)))
        text += piece
    unsaid = [None] * len(spans)
    fields = zip(spans, senses or unsaid, confidences or unsaid, strict=True)
    connectives = tuple(Connective.at(text, *each) for each in fields)
    lang = detect_language(text)
    return Document(name, lang, text, find_units(text, lang).sentences, (), connectives=connectives)


def listed(document):
    return [(each.text, each.sense) for each in document.connectives]


DOCUMENTS = [
    bracketed("We left [since] it rained. It was shut since Monday.", CAUSE, name="since"),
    bracketed("He ran [and] she hid. The cat is black and white.", BOTH, name="and"),
    bracketed("[If] it rains, {then} we stay. [If] you go, call.", CONDITION, CONDITION, name="if"),
    bracketed("We sang [even after] she left. Ducks swim after bread.", AFTER, name="after"),
    bracketed("[因为]下雨，{所以}我们没走。", CAUSE, name="zh"),
]
