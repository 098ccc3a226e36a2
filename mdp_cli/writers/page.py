"""`--format html`: one page that needs no other file and no network."""

import base64
import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from html import escape
from importlib.resources import files
from itertools import pairwise
from typing import TextIO

from mdp_cli.document import AUTHOR, STRENGTHS, Conceiver, Connective, Document, Node, Strength
from mdp_cli.errors import Warn
from mdp_cli.wording import STRENGTH_WORDS, caveat, chain, link, sense, summary
from mdp_cli.writers.outline import entries_by_parent
from mdp_cli.writers.plain import one_line, printable
from mdp_cli.writers.snippet import snippet, span_snippet

_TITLE = "Who claims what, and how surely"
_PACKAGE = "mdp_cli.writers"
_ARROW = " → "


def write(documents: Iterable[Document], stream: TextIO, warn: Warn) -> None:
    hint = "Point at a marked word to see its chain of sources."
    with html_page(stream, _TITLE, hint):
        stream.write(f"{_legend()}\n")
        for number, document in enumerate(documents, 1):
            stream.write(_section(document, f"d{number}"))


@contextmanager
def html_page(
    stream: TextIO, title: str, hint: str, style: str = "", script: str = ""
) -> Iterator[None]:
    """Write what stands around a page's content. `style` and `script` add to those of any page."""
    style, script = asset(_PACKAGE, "page.css") + style, asset(_PACKAGE, "page.js") + script
    policy = f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}"
    stream.write(
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{title}</title>\n<style>{style}</style>\n"
        f'<body class="mdp">\n<header><h1>{title}</h1><p>{hint} '
        "A model made these marks: read the sentence before you quote it.</p></header>\n"
    )
    yield
    stream.write(f"<script>{script}</script>\n</body>\n</html>\n")


def fragment(document: Document, prefix: str) -> str:
    """For a notebook. With no script, a chain shows as the browser's own tooltip."""
    content = _legend() + _section(document, prefix)
    style = asset(_PACKAGE, "page.css")
    return f'<style>{style}</style><div class="mdp tex2jax_ignore">{content}</div>'


@cache
def asset(package: str, name: str) -> str:
    return files(package).joinpath(name).read_text(encoding="utf-8")


def _digest(inline: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(inline.encode()).digest()).decode()}'"


def _legend() -> str:
    marks = list(map(strength_mark, STRENGTHS))
    marks.append('<mark class="source denied">attribution denied or hedged</mark>')
    marks.append('<mark class="connective">connective</mark>')
    return f'<p class="legend"><mark class="source">source</mark> {" ".join(marks)}</p>'


def _section(document: Document, prefix: str) -> str:
    anchors = anchors_of(document, prefix)
    rows = "".join([*_rows(document, anchors), *_connective_rows(document)])
    return (
        f'<section id="{prefix}"><h2>{safe(str(document.id))} '
        f"<small>{summary(document)}</small></h2>\n"
        + marked_text(document, anchors)
        + (f'<table aria-label="Events by source">\n{rows}</table>' if rows else "")
        + "</section>\n"
    )


def anchors_of(document: Document, prefix: str) -> dict[str, str]:
    """The id in the page of each node. Nodes' own ids are users' text, and not unique in it."""
    return {node.id: f"{prefix}-{number}" for number, node in enumerate(document.nodes, 1)}


def marked_text(document: Document, anchors: dict[str, str]) -> str:
    return f'<div class="text" lang="{document.lang}">{"".join(_marked(document, anchors))}</div>\n'


def strength_mark(strength: Strength) -> str:
    return f'<mark class="{strength}">{STRENGTH_WORDS[strength]}</mark>'


def _marked(document: Document, anchors: dict[str, str]) -> Iterator[str]:
    """The text with its nodes and connectives marked. Of two that overlap, the outer ends both."""
    marks = [(node.start, node.end, _node_tag(node, anchors)) for node in document.nodes]
    for connective in document.connectives or ():
        marks += [(*span, _connective_tag(connective)) for span in connective.spans]
    starting = defaultdict(list)
    for start, end, tag in marks:
        starting[start].append((end, tag))
    cuts = {0, len(document.text), *starting, *(end for _, end, _ in marks)}
    open_ends: list[int] = []
    for start, end in pairwise(sorted(cuts)):
        for own_end, tag in sorted(starting.get(start, ()), reverse=True):
            yield tag
            open_ends.append(min([own_end, *open_ends[-1:]]))
        yield escape(printable(document.text[start:end]), quote=False)
        while open_ends and open_ends[-1] == end:
            open_ends.pop()
            yield "</mark>"


def _node_tag(node: Node, anchors: dict[str, str]) -> str:
    lines = [*chain(node), f"{link(node)} {caveat(node)}".rstrip()]
    title = "&#10;→ ".join(map(safe, lines)) + _confidence_line(node)
    sources = " ".join(anchors[source.id] for source in node.sources)
    return (
        f'<mark id="{anchors[node.id]}" class="{_classes(node)}" tabindex="0" '
        f'data-sources="{sources}" title="{title}">'
    )


def _connective_tag(connective: Connective) -> str:
    title = safe(f"{connective.text}: {sense(connective)}") + _confidence_line(connective)
    return f'<mark class="connective" tabindex="0" data-sources="" title="{title}">'


def _confidence_line(marked: Node | Connective) -> str:
    return "" if marked.confidence is None else f"&#10;confidence {marked.confidence:.2f}"


def _classes(node: Node) -> str:
    kind = "source" if isinstance(node, Conceiver) else node.strength
    return f"{kind} {node.attribution}"


def _rows(document: Document, anchors: dict[str, str]) -> Iterator[str]:
    """A group of rows for each source. The author's own narration comes last."""
    groups = entries_by_parent(document)
    for parent in sorted(groups, key=lambda parent: parent == AUTHOR):
        entries = [entry for entry in groups[parent] if not isinstance(entry[0], Conceiver)]
        if not entries:
            continue
        *above, nearest = map(safe, chain(entries[0][0]))
        path = "".join(f"{step}{_ARROW}" for step in above)
        yield f'<tbody><tr><th colspan="2" scope="rowgroup">{path}<b>{nearest}</b></th></tr>\n'
        for entry in entries:
            node = entry[0]
            words = strength_mark(node.strength)
            warning = f"<strong>{caveat(node)}</strong> " if caveat(node) else ""
            sentence = "".join(
                f'<a href="#{anchors[event.id]}">{escape(part)}</a>' if event else escape(part)
                for part, event in snippet(document, entry)
            )
            yield f'<tr><td>{words}</td><td lang="{document.lang}">{warning}{sentence}</td></tr>\n'
        yield "</tbody>\n"


def _connective_rows(document: Document) -> Iterator[str]:
    if not document.connectives:
        return
    yield '<tbody><tr><th colspan="2" scope="rowgroup"><b>Connectives</b></th></tr>\n'
    for connective in document.connectives:
        sentence = "".join(
            f'<mark class="connective">{escape(part)}</mark>' if is_marked else escape(part)
            for part, is_marked in span_snippet(document, connective.spans)
        )
        words = safe(sense(connective)).replace(".", ".<wbr>")
        yield f'<tr><td>{words}</td><td lang="{document.lang}">{sentence}</td></tr>\n'
    yield "</tbody>\n"


def safe(text: str) -> str:
    return escape(one_line(text))
