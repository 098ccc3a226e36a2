"""`--input markdown`: the prose, without markup, code blocks and front matter."""

import re
from collections.abc import Iterator

from lxml import html
from markdown_it import MarkdownIt
from markdown_it.token import Token

from mdp_cli.readers.extracted import extracted, extracting, flowed
from mdp_cli.readers.raw import Item
from mdp_cli.readers.source import Source

_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)\s*[\w-]+\s*[:=].*?[\r\n]\1[ \t]*(?=[\r\n]|\Z)", re.S)


def read_markdown(source: Source) -> Iterator[Item]:
    text = _FRONT_MATTER.sub("", source.text())
    with extracting("Markdown file"):
        blocks = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(text)
        paragraphs = list(map(_prose, blocks))
    yield extracted(source.name, paragraphs)


def _prose(block: Token) -> str:
    if block.type == "html_block":
        element = html.fragment_fromstring(block.content, create_parent=True)
        for hidden in element.xpath("//script | //style | //pre"):
            hidden.drop_tree()
        return flowed(element.text_content())
    lines = [""]
    for part in block.children or ():
        if part.type == "hardbreak":
            lines.append("")
        elif part.type == "softbreak":
            lines[-1] += "\n"
        elif part.type in ("text", "code_inline"):
            lines[-1] += part.content
    return "\n".join(map(flowed, lines))
