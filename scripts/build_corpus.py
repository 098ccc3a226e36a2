"""Join the labels in `data/labels` to the texts that they were made for, as training files.

Usage: python scripts/build_corpus.py CORPORA OUT

CORPORA holds `modal/` and `discourse/`, as docs/training.md describes.
"""

import json
import re
import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from opencc import OpenCC

from mdp_cli.document import LANGUAGES, Connective, Document, Span
from mdp_cli.records import link_nodes
from mdp_training.corpus import read_corpus

DATA = Path(__file__).parents[1] / "data"
CONVERTED = 6  # One written document in this many is turned into the traditional script.
OPEN_GENRES = ("academic", "bio", "court", "interview", "news", "voyage")
# The other six talks are in TED-CDB's dev and test sets.
TED_TRAIN = "1 3 6 9 10 12 769 824 1756 1978"
TED_DEV = "17_w 23_w 34_w 65_w 88 105 token1971 token2150"
TED_TEST = "038_w 33_w 5 7 78 98 token2009 token837"


def with_labels(documents: Iterable[Document], name: str) -> list[Document]:
    records = map(json.loads, (DATA / "labels" / name).read_bytes().splitlines())
    labels = {record["id"]: record for record in records}
    return [Document.from_json(each.to_dict() | labels.get(each.id, {})) for each in documents]


def gum_names(gum: Path, split: str) -> list[str]:
    listed = (gum / "splits.md").read_text().partition(f"## {split}\n")[2].partition("##")[0]
    # Reddit's documents come without their text.
    return [name for name in re.findall(r"\* (\w+)", listed) if "reddit" not in name]


def open_gum_names(gum: Path) -> list[str]:
    """The training documents whose terms let weights be shipped."""
    return [name for name in gum_names(gum, "train") if name.split("_")[1] in OPEN_GENRES]


def read_gum_names(gum: Path, names: list[str]) -> list[Document]:
    return read_corpus(gum / "rst/gdtb/pdtb/gold/00" / name for name in names)


def gum_split(gum: Path, split: str) -> list[Document]:
    return read_gum_names(gum, gum_names(gum, split))


def with_gum_sentences(document: Document, gum: Path) -> Document:
    """The raw text has no line breaks, so a heading would run into the next sentence."""
    visible = [at for at, character in enumerate(document.text) if not character.isspace()]
    sentences: list[Span] = []
    done = 0
    treebank = (gum / "dep" / f"{document.id}.conllu").read_text(encoding="utf-8")
    for sentence in treebank.strip().split("\n\n"):
        words = re.findall(r"(?m)^[0-9]+\t([^\t]+)", sentence)
        first, done = done, done + len("".join("".join(words).split()))
        sentences.append((visible[first], visible[done - 1] + 1))
    return replace(document, sentences=tuple(sentences))


def talks(folder: Path, names: str) -> list[Document]:
    return read_corpus(folder / "tokens" / f"{name}.txt" for name in names.split())


def traditional(document: Document) -> Document:
    """Taiwan's characters, one for one, so that the offsets hold."""
    text = OpenCC("s2tw").convert(document.text)
    if len(text) != len(document.text):
        raise ValueError(f"{document.id}: its length changed")
    records = [{**node.to_dict(), "text": text[node.start : node.end]} for node in document.nodes]
    connectives = document.connectives and tuple(
        Connective.at(text, each.spans, each.sense) for each in document.connectives
    )
    return replace(document, text=text, nodes=link_nodes(records, text), connectives=connectives)


def build(corpora: Path) -> dict[str, list[Document]]:
    modal, discourse = corpora / "modal", corpora / "discourse"
    gum, ted_cdb = discourse / "gum", discourse / "ted-cdb/TED_CDB_Data/Ann"
    gum_open = [with_gum_sentences(each, gum) for each in read_gum_names(gum, open_gum_names(gum))]
    ted_open = talks(discourse / "chinese-ted-16/Ann16", TED_TRAIN)
    gum_test = gum_split(gum, "test")
    sample = [each for each in with_labels(gum_test, "gum.test.jsonl") if each.nodes]
    corpus = {
        "gum.train": with_labels(gum_open, "gum.train.jsonl"),
        "gum.dev": gum_split(gum, "dev"),
        "gum.test": gum_test,
        "gum-sample.test": [replace(each, connectives=None) for each in sample],
        "gentle.test": gum_split(gum, "test2"),
        "ted.train": with_labels(ted_open, "ted.train.jsonl"),
        "ted.dev": talks(ted_cdb, TED_DEV),
        "ted.test": talks(ted_cdb, TED_TEST),
    }
    for lang in LANGUAGES:
        news = read_corpus([modal / f"{lang}.train.jsonl"])
        corpus[f"{lang}.train"] = with_labels(news, f"{lang}.connectives.jsonl")
    written = [modal / "zh.written.jsonl", *sorted(DATA.glob("written/zh.*.jsonl"))]
    corpus["zh.written"] = [
        document if number % CONVERTED else traditional(document)
        for number, document in enumerate(read_corpus(written))
    ]
    for split in ("dev", "test"):
        simplified = read_corpus([modal / f"zh.{split}.jsonl"])
        corpus[f"zh-traditional.{split}"] = list(map(traditional, simplified))
    return corpus


def main(corpora: str, out: str) -> None:
    Path(out).mkdir(parents=True, exist_ok=True)
    for name, documents in build(Path(corpora)).items():
        lines = "".join(document.to_json() + "\n" for document in documents)
        Path(out, f"{name}.jsonl").write_bytes(lines.encode())
        print(f"{name}: {len(documents)} documents")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
