"""The time that linking speakers adds to parsing, and how it grows with a document's length.

Usage: python benchmarks/linking_time.py TEXTS.jsonl

Times are processor seconds on one thread, which other work on the machine hardly changes.
"""

import sys
import time
from dataclasses import replace
from itertools import cycle

from speakers import without_speakers
from whole_process import MEGABYTE, read_texts

from mdp_cli import Document, Parser
from mdp_cli.records import link_nodes
from mdp_cli.speakers import link_speakers


def seconds_to_link(documents: list[Document]) -> float:
    unlinked = list(map(without_speakers, documents))
    started = time.process_time()
    for document in unlinked:
        link_speakers(document)
    return time.process_time() - started


def joined(documents: list[Document], size: int) -> Document:
    """One document of about `size` bytes, from the trees of many, so that no model has to run."""
    text, sentences, records = "", [], []
    for number, document in enumerate(cycle(documents)):
        if len(text.encode()) >= size:
            break
        shift, ids = len(text), {node.id: f"{number}{node.id}" for node in document.nodes}
        sentences += [(start + shift, end + shift) for start, end in document.sentences]
        for node in document.nodes:
            place = {"start": node.start + shift, "end": node.end + shift}
            names = {"id": ids[node.id], "parent": ids.get(node.parent, node.parent)}
            records.append(node.to_dict() | place | names)
        text += f"{document.text}\n\n"
    nodes = link_nodes(records, text)
    return replace(documents[0], text=text, sentences=tuple(sentences), nodes=nodes)


def main(path: str) -> None:
    parser, texts = Parser(threads=1), read_texts(path)
    started = time.process_time()
    documents = list(parser.pipe(texts))
    both, linking = time.process_time() - started, seconds_to_link(documents)
    print(
        f"Parsing {both - linking:.2f} s, linking {linking:.3f} s: {linking / (both - linking):.1%}"
    )
    for size in (MEGABYTE // 4, MEGABYTE):
        print(f"Linking {size:,} bytes: {seconds_to_link([joined(documents, size)]):.2f} s")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
