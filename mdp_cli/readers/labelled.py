"""Files of labelled documents, whose format is told by their content: corpora have any suffix."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TypeVar

from mdp_cli.document import Document
from mdp_cli.edges_format import HEADER
from mdp_cli.errors import InputError, Warn
from mdp_cli.readers import read_file
from mdp_cli.readers.conll import read_conll
from mdp_cli.readers.conll2016 import RELATION_RECORD, read_conll2016, relations_in
from mdp_cli.readers.disrpt import TAG, read_disrpt
from mdp_cli.readers.files import find_files
from mdp_cli.readers.jsonl import read_parsed
from mdp_cli.readers.limits import CONTAINER_LIMIT
from mdp_cli.readers.pdtb import RELATION, read_pdtb
from mdp_cli.readers.raw import Item, RawDocument
from mdp_cli.readers.source import Line, Source
from mdp_cli.readers.umr import read_umr

T = TypeVar("T")

_FORMAT = re.compile(
    rf"\s*(?:(?P<conll2016>{RELATION_RECORD})"
    rf"|(?P<json>{{|\[\s*(?:{{|$))|(?P<edges>{HEADER})|(?P<pdtb>{RELATION})"
    r"|(?P<umr># :: snt|# sentence level graph)|(?P<conll># newdoc|[0-9]+(?:-[0-9]+)?\t))"
)
_LINES_TO_TELL = 100
_UNKNOWN = "it is not JSON, edges, CoNLL-U, UMR, PDTB, CoNLL-2016 or DISRPT"


def read_labelled(
    path: Path,
    read_edges: Callable[[Source], Iterator[Item | T]],
    warn: Warn,
    raw: Path | None = None,
) -> list[tuple[str, Document | T]]:
    """The documents of a file or folder, each with its place. The first fault is raised.

    `read_edges` decides whether an edges file must hold trees. `raw` is the folder of the texts
    that PDTB's files point into, where that is not the usual one.
    """
    readers: dict[str, Callable[[Source], Iterator[Item | T]]] = {
        "json": read_parsed,
        "edges": read_edges,
        "conll": read_conll,
        "umr": partial(read_umr, warn=warn),
        "pdtb": partial(read_pdtb, raw=raw, warn=warn),
        "conll2016": read_conll2016,
        "disrpt": read_disrpt,
    }

    def read(source: Source) -> Iterator[tuple[str, Document | T] | InputError]:
        previewed = _Previewed(source)
        if previewed.format:
            for item in readers[previewed.format](previewed):
                place = previewed.take_place()
                if isinstance(item, RawDocument):
                    yield InputError(f"{place}: document {item.id} has no labels")
                else:
                    yield item if isinstance(item, InputError) else (place, item)
        elif path.is_dir():
            warn(f"{source.name}: skipped: {_UNKNOWN}")
        elif any(line.text.strip() for line in previewed.lines()):
            raise InputError(_UNKNOWN)

    documents = []
    for file in find_files([str(relations_in(path))], "parsed", warn):
        for result in read_file(file, read, warn=warn):
            if isinstance(result, InputError):
                raise result
            documents.append(result)
    if not documents:
        raise InputError(f"{path}: it holds no documents")
    return documents


class _Previewed(Source):
    """Another source's lines, for a reader that is chosen by the first of them.

    The file is not opened twice, since it may be a pipe.
    """

    def __init__(self, source: Source) -> None:
        self.name = self._place = source.name
        self._rest = source.lines(CONTAINER_LIMIT)
        self._opening = list(islice(self._rest, _LINES_TO_TELL))
        matches = (_FORMAT.match(line.text) for line in self._opening)
        self.format = next((match.lastgroup for match in matches if match), None)
        if self.format == "conll":
            # Older DISRPT files show what they are only at their first connective.
            self._opening += self._rest
            if any(TAG.search(line.text) for line in self._opening):
                self.format = "disrpt"
        self._place_taken = True

    def lines(self, *_: object, **__: object) -> Iterator[Line]:
        for line in chain(self._opening, self._rest):
            if self._place_taken and line.text.strip():
                self._place, self._place_taken = line.place, False
            yield line

    def take_place(self) -> str:
        """The first line that was read since the last call: where the latest document begins."""
        self._place_taken = True
        return self._place
