"""`--input html`: the article of a saved web page, without menus, adverts and comments."""

import re
from collections.abc import Iterator
from typing import Any

from mdp_cli.errors import InputError
from mdp_cli.language import BREAK_IN_CHINESE
from mdp_cli.readers.extracted import extracted, extracting, flowed
from mdp_cli.readers.raw import Item, RawDocument
from mdp_cli.readers.source import Source

# Tags of trafilatura's own tree.
_BLOCKS = {"head", "p", "item", "cell", "quote", "div", "list", "table", "row"}
# Stand-ins that XML text can't hold, so that real breaks survive while white space collapses.
_PARAGRAPH, _BREAK = "\0", "\x01"
_BREAKS = re.compile(f" *{_BREAK} *")
# An extensive search would take a year from the copyright line.
_DATES: dict[str, Any] = {"extensive_search": False, "original_date": True}
_HTML_TAG = re.compile("<html", re.IGNORECASE)


def read_web_page(source: Source) -> Iterator[Item]:
    page = BREAK_IN_CHINESE.sub("", source.text())
    if not page.strip():
        yield RawDocument(source.name, "")
        return
    with extracting("web page", "trafilatura", "htmldate"):
        article = _article(page if _HTML_TAG.search(page) else f"<html><body>{page}")
        if article is None:
            raise InputError("no article was found in the page")
        text = flowed("".join(_texts(article.body)))
    paragraphs = [_BREAKS.sub("\n", part) for part in text.split(_PARAGRAPH)]
    # The headline often stands outside the article's own element.
    has_headline = len(article.body) > 0 and article.body[0].tag == "head"
    if article.title and not has_headline and article.title not in text:
        paragraphs.insert(0, article.title)
    meta = {key: getattr(article, key) for key in ("title", "author", "date", "url")}
    yield extracted(source.name, paragraphs, meta)


def _article(page: str) -> Any:
    from trafilatura import bare_extraction
    from trafilatura.settings import Extractor

    options = Extractor(
        output_format="python",
        comments=False,
        with_metadata=True,
        date_params=_DATES,
    )
    article: Any = bare_extraction(page, options=options)
    if article is None or len(article.raw_text or article.text) < 2 * options.min_extracted_size:
        # It takes a short article for a failure, and falls back on the whole page, menus too.
        options.min_extracted_size = 1
        return bare_extraction(page, options=options) or article
    return article


def _texts(element: Any) -> Iterator[str]:
    edge = _PARAGRAPH if element.tag in _BLOCKS else ""
    yield _BREAK if element.tag == "lb" else edge + (element.text or "")
    for child in element:
        yield from _texts(child)
        yield child.tail or ""
    yield edge
