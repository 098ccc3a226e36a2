"""What the readers of web pages, Markdown, PDF and DOCX share."""

import logging
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from mdp_cli.errors import InputError, MdpError, first_line
from mdp_cli.language import BREAK_IN_CHINESE
from mdp_cli.readers.limits import TEXT_LIMIT, byte_size, too_large
from mdp_cli.readers.raw import RawDocument

_SPACES = re.compile(r"[ \t\r\n]+")


def flowed(markup_text: str) -> str:
    """Text as a browser lays it out: the line breaks of its source are only spaces."""
    return _SPACES.sub(" ", BREAK_IN_CHINESE.sub("", markup_text))


def extracted(
    name: str, paragraphs: Iterable[str], meta: Mapping[str, str | None] | None = None
) -> RawDocument:
    text = "\n\n".join(filter(None, map(str.strip, paragraphs)))
    if byte_size(text) > TEXT_LIMIT:
        raise too_large(TEXT_LIMIT)
    return RawDocument(
        name, text, meta={key: value for key, value in (meta or {}).items() if value}
    )


@contextmanager
def extracting(kind: str, *loggers: str) -> Iterator[None]:
    """Keep an extractor's remarks off standard error, and make any failure of its one line."""
    for logger in loggers:
        logging.getLogger(logger).setLevel(logging.CRITICAL + 1)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except MdpError as error:
        raise InputError(str(error)) from error
    except Exception as error:  # On a damaged file they raise errors of every class.
        raise InputError(f"not a readable {kind}: {first_line(error)}") from error
