"""`--input conll`: CoNLL-U, with the tree that `--format conll` put in MISC, if there is one."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from urllib.parse import unquote

from mdp_cli.conll_spaces import unescape_spaces
from mdp_cli.document import LANGUAGES, Document, Span
from mdp_cli.errors import InputError
from mdp_cli.readers.raw import Item
from mdp_cli.readers.source import Line, Source
from mdp_cli.readers.tokenized import TokenizedText
from mdp_cli.records import checked_connectives

_NEW_DOCUMENT = re.compile(r"#\s*newdoc\b(?:\s+id\s*=(.*))?")
_SETTING = re.compile(r"#\s*(lang|model|discourse)\s*=(.*)")
_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_MISC = 9
_NODE_KEYS, _CONNECTIVE_KEYS = {"Node", "Strength"}, {"Connective", "ConnectiveLast"}


def read_conll(source: Source) -> Iterator[Item]:
    document: _Document | None = None
    for line in source.lines():
        if opening := _NEW_DOCUMENT.match(line.text):
            if document and (document.has_tokens or document.fault):
                yield document.finish()
            document = _Document((opening.group(1) or "").strip() or line.place, line.place)
        document = document or _Document(source.name, source.name)
        document.read(line)
    if document and (document.has_tokens or document.fault):
        yield document.finish()


class _Document:
    def __init__(self, name: str, place: str) -> None:
        self.fault: InputError | None = None
        self._name = name
        self._place = place
        self._text = TokenizedText()
        self._settings: dict[str, str] = {}
        self._marked: list[tuple[str, int, int, dict[str, str]]] = []
        self._in_sentence = False
        self._space: str | None = ""
        """What follows the last token; None where the file leaves it at the default."""
        self._spelled = 0

    @property
    def has_tokens(self) -> bool:
        return bool(self._text.sentences)

    def read(self, line: Line) -> None:
        if self.fault:
            return
        try:
            text = line.checked()
            if not text.strip():
                self._in_sentence, self._spelled = False, 0
            elif not text.startswith("#"):
                self._read_row(text.split("\t"), line.place)
            elif setting := _SETTING.match(text):
                self._settings[setting.group(1)] = setting.group(2).strip()
        except InputError as error:
            self.fault = InputError(f"{line.place}: {error}")

    def _read_row(self, columns: list[str], place: str) -> None:
        number = _ID.fullmatch(columns[0])
        if not number or len(columns) < 2 or not columns[1]:
            raise InputError("not a CoNLL-U row: it needs an ID and a FORM, with a tab between")
        word, kind, last = number.groups()
        # Empty nodes aren't in the text, and a multiword token has already spelled its words.
        if kind == "." or int(word) <= self._spelled:
            return
        if not self._in_sentence:
            self._text.add_sentence()
        self._in_sentence, self._spelled = True, int(last or 0)

        pairs = (pair.partition("=") for pair in "".join(columns[_MISC:]).strip().split("|"))
        misc = {key: value for key, _, value in pairs}
        before = unescape_spaces(misc.get("SpacesBefore", ""))
        self._text.add_token(columns[1], (" " if self._space is None else self._space) + before)
        self._space = "" if misc.get("SpaceAfter") == "No" else None
        if "SpacesAfter" in misc:
            self._space = unescape_spaces(misc["SpacesAfter"])
        if misc.keys() >= _NODE_KEYS or misc.keys() >= _CONNECTIVE_KEYS:
            sentences = self._text.sentences
            self._marked.append((place, len(sentences) - 1, len(sentences[-1]) - 1, misc))

    def finish(self) -> Item:
        if self.fault:
            return self.fault
        records: list[dict[str, Any]] = []
        connectives: dict[str, dict[str, Any]] = {}
        for place, sentence, token, misc in self._marked:
            try:
                if misc.keys() >= _NODE_KEYS:
                    records += self._records(sentence, token, misc)
                if misc.keys() >= _CONNECTIVE_KEYS:
                    self._add_parts(connectives, sentence, token, misc)
            except InputError as error:
                return InputError(f"{place}: {error}")
            except (KeyError, ValueError):
                return InputError(f"{place}: a field in MISC is missing or malformed")
        lang = next((lang for lang in LANGUAGES if lang == self._settings.get("lang")), None)
        model = self._settings.get("model")
        try:
            self._text.add_space(self._space or "")
            discourse = bool(connectives) or self._settings.get("discourse") == "yes"
            is_labelled = records or model or discourse
            item = self._text.document(self._name, records if is_labelled else None, lang, model)
            if discourse and isinstance(item, Document):
                return replace(
                    item, connectives=checked_connectives(connectives.values(), item.text)
                )
            return item
        except InputError as error:
            return InputError(f"{self._place}: {error}")

    def _records(self, sentence: int, token: int, misc: dict[str, str]) -> Iterator[dict[str, Any]]:
        """The nodes that begin in one token."""
        rows = _rows(misc, "Node Type LastToken Parent Strength", "Confidence Speaker Trim")
        for name, kind, last, parent, strength, confidence, speaker, trim in rows:
            start, end = self._span(sentence, token, last, trim)
            yield {
                "id": name,
                "type": kind,
                "start": start,
                "end": end,
                "parent": parent,
                "strength": strength,
                "confidence": float(confidence) if confidence else None,
                "speaker": speaker or None,
            }

    def _add_parts(
        self,
        connectives: dict[str, dict[str, Any]],
        sentence: int,
        token: int,
        misc: dict[str, str],
    ) -> None:
        rows = _rows(misc, "Connective ConnectiveLast", "Sense ConnectiveConfidence ConnectiveTrim")
        for name, last, sense, confidence, trim in rows:
            record = connectives.setdefault(name, {"spans": []})
            record["spans"].append(self._span(sentence, token, last, trim))
            record |= {
                "sense": sense or None,
                "confidence": float(confidence) if confidence else None,
            }

    def _span(self, sentence: int, token: int, last: str, trim: str) -> Span:
        start, end = self._text.span(sentence, token, int(last) - 1)
        left, right = map(int, (trim or "0:0").split(":"))
        if min(left, right) < 0:
            raise ValueError(trim)
        return start + left, end - right


def _rows(misc: dict[str, str], required: str, optional: str) -> Iterator[list[str]]:
    """These keys' values for each thing that begins in a token. Commas divide several."""
    columns = [misc[key] for key in required.split()]
    columns += [misc.get(key, "," * columns[0].count(",")) for key in optional.split()]
    for values in zip(*(column.split(",") for column in columns), strict=True):
        yield list(map(unquote, values))
