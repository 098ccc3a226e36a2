"""How often the speakers of saved parses are right.

Usage: python benchmarks/speakers.py PARSED.jsonl LABELS...

LABELS are GUM's CoNLL-U files, from which the parses were made, or a file of `data/speakers`.
A speaker is right if its words, at some place in the document, are a mention of the same entity as
the conceiver.
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from mdp_cli.document import Conceiver, Document, Span
from mdp_cli.speakers.mention import words
from mdp_training.pronouns.corpus import gum_mentions

# The words that stand for each mention, and the entity that it belongs to.
Labels = list[tuple[Span, str]]

THIRD_PERSON = words(
    "he him his she her it its they them their 他 她 它 其 他们 她们 它们 他們 她們"
)
PRONOUNS = THIRD_PERSON | words("i me my we us our you your 我 我们 我們 你 你们 你們 您")
OTHER_PRONOUNS = words("""
    myself yourself himself herself itself ourselves yourselves themselves mine yours hers ours
    theirs em 'em ya that this these those
""")


def gum_labels(path: Path, document: Document) -> Labels:
    mentions = gum_mentions(path, document.text)
    return [(head, str(mention.entity)) for mention in mentions for head in mention.heads]


def own_labels(path: Path) -> Iterator[tuple[str, Labels]]:
    for record in map(json.loads, path.read_bytes().splitlines()):
        numbered = enumerate(record["entities"])
        yield record["id"], [((a, b), str(number)) for number, spans in numbered for a, b in spans]


def entities_at(labels: Labels, start: int, end: int) -> set[str]:
    """The entities of the last labelled words in a span: "Ministry" in "Indian Ministry"."""
    inside = [(span[1], entity) for span, entity in labels if span[0] < end and start < span[1]]
    return {entity for last, entity in inside if last == max(inside)[0]}


def is_right(document: Document, conceiver: Conceiver, speaker: str, labels: Labels) -> bool:
    own = entities_at(labels, conceiver.start, conceiver.end)
    pattern = r"\s*".join(r"\W" if c in "'\"" else re.escape(c) for c in "".join(speaker.split()))
    return any(
        entity in own and span[0] < place.end() and place.start() < span[1]
        for place in re.finditer(pattern, document.text, re.IGNORECASE)
        for span, entity in labels
    )


def is_nameable(document: Document, conceiver: Conceiver, labels: Labels) -> bool:
    """Whether the document has other words than pronouns for this entity."""
    own = entities_at(labels, conceiver.start, conceiver.end)
    others = {document.text[slice(*span)].lower() for span, entity in labels if entity in own}
    return bool(others - PRONOUNS - OTHER_PRONOUNS)


def outcomes(document: Document, labels: Labels) -> Iterator[tuple[str, bool]]:
    for conceiver in document.conceivers:
        text, speaker = conceiver.text.lower(), conceiver.speaker
        if text in PRONOUNS:
            yield "Pronouns with a speaker", bool(speaker)
            yield "Pronouns that could have one", is_nameable(document, conceiver, labels)
        if text in THIRD_PERSON:
            yield "Third-person pronouns with a speaker", bool(speaker)
        if speaker is None:
            continue
        is_link = re.sub(r"\W", "", speaker.lower()) != re.sub(r"\W", "", text)
        right = not is_link or is_right(document, conceiver, speaker, labels)
        yield "Right, of all speakers", right
        if is_link:
            yield "Right, of links to other words", right
        if text in PRONOUNS:
            yield "Right, of pronouns' links", right


def main(parsed: str, *label_files: str) -> None:
    documents = {d.id: d for d in map(Document.from_json, Path(parsed).read_bytes().splitlines())}
    labels: dict[str, Labels] = {}
    for path in map(Path, label_files):
        if path.suffix != ".conllu":
            labels.update(own_labels(path))
        elif path.stem in documents:
            labels[path.stem] = gum_labels(path, documents[path.stem])
    counts = Counter(found for name in labels for found in outcomes(documents[name], labels[name]))
    print(f"{len(labels)} documents")
    for measure in sorted({measure for measure, _ in counts}):
        hits, total = counts[measure, True], counts[measure, True] + counts[measure, False]
        print(f"{measure}: {hits} of {total}, {hits / total:.1%}")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
