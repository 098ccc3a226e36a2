"""`--input conll`: CoNLL-U, with the tree that `--format conll` put in MISC, if there is one."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from mdp_cli.conll_spaces import unescape_spaces
from mdp_cli.document import LANGUAGES
from mdp_cli.errors import InputError
from mdp_cli.readers.raw import Item
from mdp_cli.readers.source import Line, Source
from mdp_cli.readers.tokenized import TokenizedText

_NEW_DOCUMENT = re.compile(r"#\s*newdoc\b(?:\s+id\s*=(.*))?")
_SETTING = re.compile(r"#\s*(lang|model)\s*=(.*)")
_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_MISC = 9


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
        self._nodes: list[tuple[str, int, int, dict[str, str]]] = []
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
        if "Node" in misc and "Strength" in misc:
            sentences = self._text.sentences
            self._nodes.append((place, len(sentences) - 1, len(sentences[-1]) - 1, misc))

    def finish(self) -> Item:
        if self.fault:
            return self.fault
        records: list[dict[str, Any]] = []
        for place, sentence, token, misc in self._nodes:
            try:
                records += self._records(sentence, token, misc)
            except InputError as error:
                return InputError(f"{place}: {error}")
            except (KeyError, ValueError):
                return InputError(f"{place}: a node's field in MISC is missing or malformed")
        lang = next((lang for lang in LANGUAGES if lang == self._settings.get("lang")), None)
        model = self._settings.get("model")
        try:
            self._text.add_space(self._space or "")
            return self._text.document(
                self._name, records if records or model else None, lang, model
            )
        except InputError as error:
            return InputError(f"{self._place}: {error}")

    def _records(self, sentence: int, token: int, misc: dict[str, str]) -> Iterator[dict[str, Any]]:
        """The nodes that begin in one token. Where there are several, commas divide each field."""
        blanks = "," * misc["Node"].count(",")
        columns = [misc[key] for key in ("Node", "Type", "LastToken", "Parent", "Strength")]
        columns += [misc.get(key, blanks) for key in ("Confidence", "Speaker", "Trim")]
        for values in zip(*(column.split(",") for column in columns), strict=True):
            name, kind, last, parent, strength, confidence, speaker, trim = map(unquote, values)
            start, end = self._text.span(sentence, token, int(last) - 1)
            left, right = map(int, (trim or "0:0").split(":"))
            if min(left, right) < 0:
                raise ValueError(trim)
            yield {
                "id": name,
                "type": kind,
                "start": start + left,
                "end": end - right,
                "parent": parent,
                "strength": strength,
                "confidence": float(confidence) if confidence else None,
                "speaker": speaker or None,
            }
