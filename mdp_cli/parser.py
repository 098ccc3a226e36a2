"""The library's entry point."""

import os
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Literal

from mdp_cli.bundle import read_manifest, read_tokenizer, shipped_bundle
from mdp_cli.devices import Device, place
from mdp_cli.document import LANGUAGES, Document, Language, Span
from mdp_cli.errors import InputError, ModelError
from mdp_cli.language import detect_language
from mdp_cli.parallel import in_order
from mdp_cli.records import checked_spans
from mdp_cli.tree import Progress


class Parser:
    """Finds who claims what, and how surely, in English or Chinese text.

    `model` is a bundle's folder, the shipped one by default. `threads` defaults to the cores that
    this process may use, eight at most. `device="auto"` takes a GPU only if `workload`, the bytes
    of text that you expect to parse, is worth its start-up. `placement` tells the choice and why.
    With `discourse`, each document also has its `connectives`.

    >>> [said, stop] = Parser().parse("Police said he did not stop.").events
    >>> stop.text, stop.strength, stop.sources[0].text
    ('stop', 'neg', 'Police')
    """

    def __init__(
        self,
        model: str | os.PathLike[str] | None = None,
        device: Device = "auto",
        threads: int | None = None,
        *,
        workload: int = 0,
        discourse: bool = False,
    ) -> None:
        folder = shipped_bundle() if model is None else Path(model)
        manifest = read_manifest(folder)
        self._model = manifest.title
        kind = manifest.kind
        if discourse and not manifest.discourse:
            raise ModelError(f"{folder}: this model was not trained to find connectives")
        self.placement = place(folder, kind, device, threads, workload)
        tokenizer = read_tokenizer(folder, kind)
        self._pipeline = kind.pipeline(
            self.placement.network, tokenizer, manifest.layout, discourse, manifest.calibration
        )

    def parse(
        self,
        text: str,
        lang: Language | Literal["auto"] = "auto",
        *,
        id: str | int = "",
        sentences: Iterable[Span] | None = None,
        tokens: Iterable[Span] | None = None,
        events: Iterable[Span] | None = None,
        progress: Progress | None = None,
    ) -> Document:
        """Parse one document.

        `sentences` and `tokens`, as (start, end) offsets in order, replace the parser's own
        segmentation: only the text they cover is read. A node widens to whole tokens, unless it
        shares one with another node.

        `events`, as offsets in any order that don't overlap, replace the parser's own events: the
        result has exactly these, each with its source and strength.

        `progress` is called now and then with the share of the document that is done.
        """
        if not isinstance(text, str):
            raise TypeError(f"text must be a str, not {type(text).__name__}")
        if lang == "auto":
            lang = detect_language(text)
        if lang not in LANGUAGES:
            raise InputError(f"unknown language {lang!r}: use auto, en or zh")
        if sentences is not None:
            sentences = checked_spans(sentences, text, "sentence")
        if tokens is not None:
            tokens = checked_spans(tokens, text, "token")
        if events is not None:
            events = checked_spans(_in_order(events), text, "event")
        document = self._pipeline.parse(text, lang, sentences, tokens, events, progress)
        return replace(document, id=id, model=self._model)

    def pipe(
        self, texts: Iterable[str], lang: Language | Literal["auto"] = "auto"
    ) -> Iterator[Document]:
        """Parse texts lazily and in order. Their ids count from "1".

        After the first, a few texts are taken ahead and parsed side by side.
        """
        if isinstance(texts, str):
            raise TypeError("pipe takes several texts; use parse for one")
        return self._piped(enumerate(texts, 1), lang)

    def _piped(
        self, numbered: Iterator[tuple[int, str]], lang: Language | Literal["auto"]
    ) -> Iterator[Document]:
        pool = ThreadPoolExecutor(self.placement.documents)
        jobs = (pool.submit(self.parse, text, lang, id=str(number)) for number, text in numbered)
        try:
            yield from in_order(islice(jobs, 1), ahead=0)
            yield from in_order(jobs, ahead=self.placement.documents - 1)
        finally:
            pool.shutdown(wait=False)


def _in_order(spans: Iterable[Span]) -> list[Span]:
    try:
        return sorted((start, end) for start, end in spans)
    except (TypeError, ValueError) as error:
        raise InputError("each event must be a pair of offsets: (start, end)") from error
