"""DISRPT's .tok and .conllu files, which tag connectives in the last column and give no senses."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from mdp_cli.document import Connective, Document
from mdp_cli.errors import InputError
from mdp_cli.readers.source import Source
from mdp_cli.readers.tokenized import spaced_text
from mdp_cli.units import find_units

TAG = re.compile(r"[\t|](?:Conn=O|(?:Conn|Seg)=(?P<place>[BI])-[Cc]onn)(?:\||\s*$)")
"""As written since 2023, or before."""

IN_PARTS = "connectives_in_parts"
"""Set in a document's `meta`, since the format lists "if" and "then" as two connectives."""

_NEW_DOCUMENT = re.compile(r"#\s*newdoc(?:[\s_]+id\s*=(.*))?")
_ROW = re.compile(r"[0-9]+(?P<no_word>[-.][0-9]+)?\t(?P<form>[^\t]*\S[^\t]*)\t")


def read_disrpt(source: Source) -> Iterator[Document]:
    name = Path(source.name).stem
    sentences: list[list[str]] = [[]]
    runs: list[list[int]] = []
    """Each connective's sentence, first word and last word."""
    for number, line in enumerate(source.lines(), 1):
        if line.fault:
            raise InputError(f"line {number}: {line.fault}")
        if opening := _NEW_DOCUMENT.match(line.text):
            if any(sentences):
                yield _document(name, sentences, runs)
            name, sentences, runs = (opening[1] or "").strip() or line.place, [[]], []
        elif not line.text.strip():
            sentences.append([])
        elif not line.text.startswith("#"):
            row, tag = _ROW.match(line.text), TAG.search(line.text)
            if not row:
                raise InputError(f"line {number}: not a DISRPT row: an ID, a word and a tag")
            if row["no_word"]:  # A contraction that its words follow, or an empty node.
                continue
            sentence, word = len(sentences) - 1, len(sentences[-1])
            sentences[-1].append(row["form"].strip())
            if tag and tag["place"] == "I" and runs and runs[-1][::2] == [sentence, word - 1]:
                runs[-1][2] = word
            elif tag and tag["place"]:
                runs.append([sentence, word, word])
    if any(sentences):
        yield _document(name, sentences, runs)


def _document(name: str, sentences: list[list[str]], runs: list[list[int]]) -> Document:
    text = spaced_text(sentences)
    document = text.document(name, [])
    assert isinstance(document, Document)
    if not document.text.strip("_ \n"):
        raise InputError(
            f"document {name}: its words are masked: restore them with DISRPT's script"
        )
    if len(document.sentences) == 1:  # A .tok file marks none.
        own = find_units(document.text, document.lang, tokens=document.tokens).sentences
        document = replace(document, sentences=own)
    connectives = tuple(Connective.at(document.text, [text.span(*run)]) for run in runs)
    return replace(document, connectives=connectives, meta={IN_PARTS: True})
