"""From what readers give to finished documents. The command and the cluster both use it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

from mdp_cli.document import Document, Language
from mdp_cli.errors import InputError, Warn
from mdp_cli.filters import Filter
from mdp_cli.language import is_foreign
from mdp_cli.readers.formats import InputFormat
from mdp_cli.readers.raw import Item, RawDocument

if TYPE_CHECKING:
    from mdp_cli.parser import Parser


@dataclass(frozen=True)
class Options:
    lang: Language | Literal["auto"] = "auto"
    input_format: InputFormat = "auto"
    encoding: str | None = None
    reparse: bool = False
    """Whether a tree that the input holds is dropped for the model's."""
    given_events: bool = False
    """Whether the model attaches the input's own events, and finds none itself."""
    filter: Filter = Filter()  # noqa: RUF009 (it is frozen)
    discourse: bool = False
    """Whether connectives are wanted. The parser must have been made to find them."""


def prepare(item: Item, options: Options, warn: Warn) -> Item:
    """Decide whether a document needs the model, and warn if that can't read it."""
    if isinstance(item, Document) and (options.reparse or options.given_events):
        events = tuple((event.start, event.end) for event in item.events)
        item = RawDocument.without_tree(item, events if options.given_events else None)
    if isinstance(item, RawDocument):
        if options.given_events and item.events is None:
            item = _with_listed_events(item)
        if isinstance(item, RawDocument) and is_foreign(item.text):
            warn(f"{item.id}: it seems to be neither English nor Chinese; don't trust its tree")
    return item


def finish(
    item: RawDocument | Document,
    options: Options,
    parser: "Callable[[], Parser]",
    progress: Callable[[float], None] | None = None,
) -> Document:
    """`parser` is called only if it is needed, so that saved trees are shown without a model."""
    if isinstance(item, RawDocument):
        try:
            parsed = parser().parse(
                item.text,
                item.lang or options.lang,
                id=item.id,
                sentences=item.sentences,
                tokens=item.tokens,
                events=item.events,
                progress=progress,
            )
        except InputError as error:
            raise InputError(f"{item.id}: {error}") from error
        item = replace(parsed, meta=item.meta)
    elif options.discourse and item.connectives is None:
        # The saved tree stays, since it may have been corrected.
        found = finish(RawDocument.without_tree(item, events=()), Options(), parser, progress)
        item = replace(item, connectives=found.connectives)
    return options.filter.apply(item)


def _with_listed_events(item: RawDocument) -> RawDocument | InputError:
    meta = dict(item.meta)
    # Tokenized input with no tree lists no events, and that is an answer too.
    events = meta.pop("events", None if item.tokens is None else [])
    if not isinstance(events, list):
        return InputError(f'{item.id}: --given-events needs a tree, or "events": [[start, end], …]')
    return replace(item, meta=meta, events=tuple(events))
