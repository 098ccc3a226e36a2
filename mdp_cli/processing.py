"""From what readers give to finished documents. The command and the cluster both use it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

from mdp_cli.document import Document, Language
from mdp_cli.errors import Warn
from mdp_cli.filters import Filter
from mdp_cli.language import is_foreign
from mdp_cli.readers.formats import InputFormat
from mdp_cli.readers.raw import RawDocument

if TYPE_CHECKING:
    from mdp_cli.parser import Parser


@dataclass(frozen=True)
class Options:
    lang: Language | Literal["auto"] = "auto"
    input_format: InputFormat = "auto"
    encoding: str | None = None
    reparse: bool = False
    """Whether a tree that the input holds is dropped for the model's."""
    filter: Filter = Filter()  # noqa: RUF009 (it is frozen)


def finish(
    item: RawDocument | Document, options: Options, parser: "Callable[[], Parser]", warn: Warn
) -> Document:
    """`parser` is called only if it is needed, so that saved trees are shown without a model."""
    if isinstance(item, Document) and options.reparse:
        item = RawDocument.without_tree(item)
    if isinstance(item, RawDocument):
        if is_foreign(item.text):
            warn(f"{item.id}: it seems to be neither English nor Chinese; don't trust its tree")
        parsed = parser().parse(
            item.text,
            item.lang or options.lang,
            id=item.id,
            sentences=item.sentences,
            tokens=item.tokens,
        )
        item = replace(parsed, meta=item.meta)
    return options.filter.apply(item)
