"""`--input pdf`: the text layer, with paragraphs that run over lines and pages made whole."""

import io
import re
from collections.abc import Iterator
from typing import Any

from mdp_cli.errors import InputError, needing_extra
from mdp_cli.language import UNSPACED
from mdp_cli.readers.extracted import extracted, extracting, flowed
from mdp_cli.readers.limits import CONTAINER_LIMIT
from mdp_cli.readers.raw import Item
from mdp_cli.readers.source import Source

_FULL_LINE = 0.85
_SAME_SIZE = 0.1
_PLACEHOLDERS = ("untitled", "(anonymous)")
_STOP = re.compile(r"""[.?!。？！]["”’」)）]*$""")
_HYPHENATED = re.compile(r"(?<=[a-z])[-\xad]\n(?=[a-z])")
_BESIDE_CHINESE = re.compile(f"(?<=[{UNSPACED}])\n|\n(?=[{UNSPACED}])")


def read_pdf(source: Source) -> Iterator[Item]:
    with extracting("PDF", "pdfminer"):
        with needing_extra("documents", "reading PDF"):
            from pdfminer.high_level import extract_pages
            from pdfminer.pdfdocument import PDFPasswordIncorrect
        data = io.BytesIO(source.data(CONTAINER_LIMIT))
        try:
            paragraphs, title = _paragraphs(extract_pages(data)), _title(data)
        except PDFPasswordIncorrect as error:
            raise InputError("the PDF needs a password") from error
    if not paragraphs:
        raise InputError("the PDF has no text layer: run OCR on it first")
    joined = (_BESIDE_CHINESE.sub("", _HYPHENATED.sub("", "\n".join(p))) for p in paragraphs)
    yield extracted(source.name, map(flowed, joined), {"title": title})


def _title(data: io.BytesIO) -> str | None:
    """A PDF's dates are those of the file, not of the article, so only this is fit to cite."""
    from pdfminer.pdfdocument import PDFDocument
    from pdfminer.pdfparser import PDFParser
    from pdfminer.pdftypes import resolve1
    from pdfminer.utils import decode_text

    titles = (resolve1(info.get("Title")) for info in PDFDocument(PDFParser(data)).info)
    title = next((decode_text(title).strip() for title in titles if isinstance(title, bytes)), "")
    return None if title.lower() in _PLACEHOLDERS else title


def _paragraphs(pages: Iterator[Any]) -> list[list[str]]:
    """A line goes on in the next if it fills its column and the type stays the same size."""
    paragraphs: list[list[str]] = []
    full, height = False, 0.0
    for page in pages:
        for line, column_width, starts_box in _lines(page):
            text = line.get_text().strip()
            last = paragraphs[-1][-1] if paragraphs else ""
            stopped = bool(_STOP.search(last))
            same_type = abs(line.height - height) <= _SAME_SIZE * height
            runs_on = (full and not (stopped and starts_box)) or (text[0].islower() and not stopped)
            if paragraphs and same_type and runs_on:
                paragraphs[-1].append(text)
            else:
                paragraphs.append([text])
            full, height = line.width >= _FULL_LINE * column_width, line.height
    return paragraphs


def _lines(page: Any) -> Iterator[tuple[Any, float, bool]]:
    """Each line but the page's number, with its column's width and whether it starts a box."""
    from pdfminer.layout import LTTextBox

    boxes = [
        box
        for box in page
        if isinstance(box, LTTextBox) and not box.get_text().strip(" \n-–").isdigit()
    ]
    for box in boxes:
        column = max(other.width for other in boxes if other.x0 <= box.x1 and box.x0 <= other.x1)
        lines = [line for line in box if line.get_text().strip()]
        # Within a box of several lines, its own width is the margin.
        for index, line in enumerate(lines):
            yield line, box.width if len(lines) > 2 else column, index == 0
