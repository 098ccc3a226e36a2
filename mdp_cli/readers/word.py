"""`--input docx`: the paragraphs and table cells of a Word document."""

import io
from collections.abc import Iterator
from typing import Any
from zipfile import ZipFile

from mdp_cli.errors import needing_extra
from mdp_cli.readers.extracted import extracted, extracting
from mdp_cli.readers.limits import CONTAINER_LIMIT, too_large
from mdp_cli.readers.raw import Item
from mdp_cli.readers.source import Source

# Runs at any depth, since tracked insertions and links wrap them. A text box is stored twice.
_PARAGRAPHS = ".//w:p[not(ancestor::*[local-name() = 'Fallback'])]"
_RUNS = ".//w:r[not(ancestor::w:del or ancestor::w:moveFrom)][count(ancestor::w:p) = {depth}]"


def read_word(source: Source) -> Iterator[Item]:
    with extracting("DOCX file"):
        with needing_extra("documents", "reading DOCX"):
            import docx
        data = io.BytesIO(source.data(CONTAINER_LIMIT))
        if sum(part.file_size for part in ZipFile(data).infolist()) > CONTAINER_LIMIT:
            raise too_large(CONTAINER_LIMIT)
        document = docx.Document(data)
        paragraphs = list(map(_text, document.element.body.xpath(_PARAGRAPHS)))
    yield extracted(source.name, paragraphs, {"title": document.core_properties.title})


def _text(paragraph: Any) -> str:
    depth = len(paragraph.xpath("ancestor-or-self::w:p"))
    return "".join(run.text for run in paragraph.xpath(_RUNS.format(depth=depth)))
