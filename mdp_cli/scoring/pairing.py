"""Matching predictions with references: first the documents, then their offsets."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from mdp_cli.document import Span
from mdp_cli.errors import InputError
from mdp_cli.readers.edges import EdgesDocument
from mdp_cli.scoring import parse_again
from mdp_cli.scoring.comparison import Comparison, Labels, locator
from mdp_cli.scoring.entries import Entry, by_address

if TYPE_CHECKING:
    from mdp_cli.parser import Parser


def compare_files(references: Sequence[Entry], predictions: Sequence[Entry]) -> list[Comparison]:
    """Both must hold the same documents: a score over only some of them would mislead."""
    wanted, found = _by_id(references), _by_id(predictions)
    for own, other, lacking in ((wanted, found, "predictions"), (found, wanted, "reference")):
        if alone := [entry for name, entry in own.items() if name not in other]:
            more = f", nor are {len(alone) - 1} more" if len(alone) > 1 else ""
            raise alone[0].fault(f"it is not in the {lacking}{more}")
    return [_compare(reference, found[name]) for name, reference in wanted.items()]


def compare_parses(references: Sequence[Entry], parser: "Parser") -> Iterator[Comparison]:
    # All the labels first, so that a bad one is not found at the end of a long run.
    labels = [entry.labels(locator(entry.document.sentences)) for entry in references]
    for entry, wanted in zip(references, labels, strict=True):
        document = entry.document
        try:
            parsed = parse_again(document, parser.parse)
        except InputError as error:
            raise entry.fault(str(error)) from error
        found = Labels.of(parsed, locator(document.sentences))
        yield Comparison(document.id, wanted, found, document)


def _by_id(entries: Sequence[Entry]) -> dict[str, Entry]:
    by_id: dict[str, Entry] = {}
    for entry in entries:
        if by_id.setdefault(entry.id, entry) is not entry:
            raise entry.fault(f"{by_id[entry.id].place} has the same id")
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


def _mover(reference: Entry, predicted: Entry) -> Callable[[int, int], Span]:
    """From the prediction's offsets to the reference's. Tokenizing may have changed the spaces."""
    wanted, found = reference.document, predicted.document
    if wanted.text == found.text:
        return lambda start, end: (start, end)
    tokenized = wanted.tokens is not None or found.tokens is not None
    if not tokenized or "".join(wanted.text.split()) != "".join(found.text.split()):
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
