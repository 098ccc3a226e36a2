"""The CoNLL-2016 shared task's relations.json, with the words of the parses.json beside it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any

from mdp_cli.document import Connective, Document, Span
from mdp_cli.errors import InputError
from mdp_cli.readers import read_file
from mdp_cli.readers.limits import CONTAINER_LIMIT
from mdp_cli.readers.source import Source
from mdp_cli.readers.tokenized import TokenizedText, spaced_text
from mdp_cli.records import json_object, json_value

RELATION_RECORD = r'{(?=.*"DocID"\s*:)(?=.*"Connective"\s*:)'
"""How a line of relations.json begins."""

_RELATIONS, _PARSES = "relations.json", "parses.json"
_TREEBANK_MARKS = {
    "``": "“",
    "''": "”",
    **dict(zip(("-LRB-", "-RRB-", "-LCB-", "-RCB-", "-LSB-", "-RSB-"), "(){}[]", strict=True)),
}


def relations_in(path: Path) -> Path:
    """The one file to read in a folder of the shared task. Any other path stays as it is."""
    is_set = all((path / name).is_file() for name in (_RELATIONS, _PARSES))
    return path / _RELATIONS if is_set else path


def read_conll2016(source: Source) -> Iterator[Document]:
    """Every document of parses.json, in its tokens, with its explicit connectives."""
    [texts] = read_file(str(Path(source.name).with_name(_PARSES)), _read_parses)
    if isinstance(texts, InputError):
        raise texts
    senses: dict[str, dict[tuple[Span, ...], str | None]] = {name: {} for name in texts}
    for number, line in enumerate(source.lines(), 1):
        try:
            relation = json_object(json_value(line.checked())) if line.text.strip() else None
            if relation and relation["Type"] == "Explicit":
                name = relation["DocID"]
                if name not in texts:
                    raise InputError(f"document {name} is not in {_PARSES}")
                if spans := _spans(texts[name], relation["Connective"]["TokenList"]):
                    senses[name].setdefault(spans, _first_sense(relation["Sense"]))
        except InputError as error:
            raise InputError(f"line {number}: {error}") from error
        except (KeyError, TypeError, ValueError) as error:
            raise InputError(
                f"line {number}: a relation's field is missing or malformed"
            ) from error
    for name, text in texts.items():
        document = text.document(name, [])
        assert isinstance(document, Document)
        own = sorted(senses[name])
        connectives = (Connective.at(document.text, spans, senses[name][spans]) for spans in own)
        yield replace(document, connectives=tuple(connectives))


def _read_parses(source: Source) -> Iterator[dict[str, TokenizedText]]:
    parses = json_object(json_value(source.data(CONTAINER_LIMIT)))
    texts = {}
    for name, parse in parses.items():
        try:
            sentences = [[word for word, _ in each["words"]] for each in parse["sentences"]]
            text = spaced_text([_TREEBANK_MARKS.get(w, w) for w in words] for words in sentences)
            if not all(word.strip() for words in sentences for word in words):
                raise ValueError("an empty word")
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise InputError(f"document {name}: its sentences' words are malformed") from error
        texts[name] = text
    yield texts


def _spans(text: TokenizedText, tokens: list[list[int]]) -> tuple[Span, ...]:
    """A token ends with the index of its sentence, and its own in that. Neighbours are one part."""
    places = sorted({(sentence, word) for *_, sentence, word in tokens})
    runs = groupby(enumerate(places), lambda pair: (pair[1][0], pair[1][1] - pair[0]))
    parts = ([place for _, place in run] for _, run in runs)
    try:
        return tuple(text.span(*part[0], part[-1][1]) for part in parts)
    except InputError as error:
        raise InputError(f"the connective's tokens are not in {_PARSES}") from error


def _first_sense(senses: Any) -> str | None:
    if not isinstance(senses, list) or not all(isinstance(sense, str) for sense in senses):
        raise InputError('"Sense" is not a list of names')
    return next(iter(senses), None)
