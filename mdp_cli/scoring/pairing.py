"""Matching predictions with references: first the documents, then their offsets."""

from bisect import bisect_left
from collections.abc import Callable, Container, Iterator, Sequence
from pathlib import PurePath
from typing import TYPE_CHECKING, NamedTuple

from mdp_cli.document import Connective, Span
from mdp_cli.errors import InputError
from mdp_cli.readers.edges import EdgesDocument
from mdp_cli.scoring import parse_again
from mdp_cli.scoring.comparison import Comparison, Labels, locator
from mdp_cli.scoring.connectives import ConnectiveComparison
from mdp_cli.scoring.entries import Entry, Layers, by_address

if TYPE_CHECKING:
    from mdp_cli.scoring.parser import ScoringParser


class Compared(NamedTuple):
    """One document's layers, where they are scored."""

    nodes: Comparison | None
    connectives: ConnectiveComparison | None


def compare_files(
    references: Sequence[Entry], predictions: Sequence[Entry], layers: Layers
) -> list[Compared]:
    """Both must hold the same documents: a score over only some of them would mislead."""
    wanted = _by_id(references)
    found = _by_id(predictions, known=wanted)
    for own, other, lacking in ((wanted, found, "predictions"), (found, wanted, "reference")):
        if alone := [entry for name, entry in own.items() if name not in other]:
            more = f", nor are {len(alone) - 1} more" if len(alone) > 1 else ""
            raise alone[0].fault(f"it is not in the {lacking}{more}")
    compared = []
    for name, reference in wanted.items():
        scored = layers & reference.layers
        compared.append(
            Compared(
                _compare(reference, found[name]) if scored.nodes else None,
                _compare_connectives(reference, found[name]) if scored.connectives else None,
            )
        )
    return compared


def compare_parses(references: Sequence[Entry], parser: "ScoringParser") -> Iterator[Compared]:
    # All the labels first, so that a bad one is not found at the end of a long run.
    labels = [entry.labels(locator(entry.document.sentences)) for entry in references]
    for entry, wanted in zip(references, labels, strict=True):
        document = entry.document
        try:
            parsed = parse_again(document, parser.parse)
        except InputError as error:
            raise entry.fault(str(error)) from error
        found = Labels.of(parsed, locator(document.sentences))
        connectives = ConnectiveComparison.of(document, parsed.connectives or (), parser.threshold)
        scored = parser.layers & entry.layers
        yield Compared(
            Comparison(document.id, wanted, found, document) if scored.nodes else None,
            connectives if scored.connectives else None,
        )


def _by_id(entries: Sequence[Entry], known: Container[str] = ()) -> dict[str, Entry]:
    """`mdp parse` names a document by its path, which may stand for a `known` file's name."""
    by_id: dict[str, Entry] = {}
    for entry in entries:
        name = next((n for n in (entry.id, PurePath(entry.id).stem) if n in known), entry.id)
        if by_id.setdefault(name, entry) is not entry:
            raise entry.fault(f"{by_id[name].place} has the same id")
    return by_id


def _compare(reference: Entry, predicted: Entry) -> Comparison:
    wanted, found = reference.content, predicted.content
    if (
        isinstance(wanted, EdgesDocument)
        and isinstance(found, EdgesDocument)
        and not (wanted.sentences and found.sentences)
    ):
        return Comparison(wanted.id, by_address(wanted), by_address(found), None)
    document = reference.document
    locate, move = locator(document.sentences), _mover(reference, predicted)
    moved = predicted.labels(lambda start, end: locate(*move(start, end)))
    return Comparison(document.id, reference.labels(locate), moved, document)


def _compare_connectives(reference: Entry, predicted: Entry) -> ConnectiveComparison:
    if predicted.connectives is None:
        raise predicted.fault("it has no connectives: parse it with --discourse")
    document, move = reference.document, _mover(reference, predicted)
    found = [
        Connective.at(
            document.text, (move(*span) for span in each.spans), each.sense, each.confidence
        )
        for each in predicted.connectives
    ]
    return ConnectiveComparison.of(document, found)


def _mover(reference: Entry, predicted: Entry) -> Callable[[int, int], Span]:
    """From the prediction's offsets to the reference's. Tokenizing may have changed the spaces."""
    wanted, found = reference.document, predicted.document
    if wanted.text == found.text:
        return lambda start, end: (start, end)
    # The reader of PDTB's files, which hold no nodes, changes them too.
    respaced = wanted.tokens is not None or found.tokens is not None or not reference.layers.nodes
    if not respaced or "".join(wanted.text.split()) != "".join(found.text.split()):
        raise predicted.fault(f"its text is not that of {reference.place}")
    to, own = _ink(wanted.text), _ink(found.text)

    def move(start: int, end: int) -> Span:
        first, stop = bisect_left(own, start), bisect_left(own, end)
        if first == stop:
            raise predicted.fault(f"the node at {start}:{end} is only white space")
        return to[first], to[stop - 1] + 1

    return move


def _ink(text: str) -> list[int]:
    return [offset for offset, character in enumerate(text) if not character.isspace()]
