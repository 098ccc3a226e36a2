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
# One line of YAML or TOML. A value that starts with | or > goes on below, and is left out.
_FIELD = re.compile(
    r"""^(title|author|date|url) *[:=] *(["']?)([^|>\s].*?)\2[ \r]*$""", re.M | re.I
)


def read_markdown(source: Source) -> Iterator[Item]:
    text, meta = source.text(), {}
    if front := _FRONT_MATTER.match(text):
        meta = {field[1].lower(): field[3] for field in _FIELD.finditer(front[0])}
        text = text[front.end() :]
    with extracting("Markdown file"):
        blocks = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(text)
        paragraphs = list(map(_prose, blocks))
    if blocks and blocks[0].tag == "h1":
        meta.setdefault("title", paragraphs[1])
    yield extracted(source.name, paragraphs, meta)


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
