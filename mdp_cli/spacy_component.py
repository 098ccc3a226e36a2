"""The spaCy component: `nlp.add_pipe("mdp")`. spaCy finds it through an entry point."""

from functools import lru_cache
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span

from mdp_cli.devices import Device
from mdp_cli.document import LANGUAGES, Document, Node
from mdp_cli.parser import Parser

# Kept as JSON, so that a Doc still goes through DocBin and `nlp.pipe(n_process=...)`.
_SAVED = "mdp_json"


def _document(doc: Doc) -> Document | None:
    saved = doc.user_data.get(_SAVED)
    return None if saved is None else _read(saved)


def _node(span: Span) -> Node | None:
    document = _document(span.doc)
    return (
        next((node for node in document.nodes if node.id == span.id_), None) if document else None
    )


def _span(doc: Doc, node: Node) -> Span:
    span = doc.char_span(
        node.start, node.end, node.strength, span_id=node.id, alignment_mode="expand"
    )
    assert span is not None, "a node always lies in tokens"
    return span


_read = lru_cache(maxsize=1)(Document.from_json)
Doc.set_extension("mdp", getter=_document, force=True)
Span.set_extension("mdp", getter=_node, force=True)


class ModalComponent:
    def __init__(
        self, model: str | None, device: Device, threads: int | None, discourse: bool
    ) -> None:
        self._arguments = model, device, threads, discourse
        self._parser = Parser(model, device, threads, discourse=discourse)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._arguments

    def __call__(self, doc: Doc) -> Doc:
        lang = next((lang for lang in LANGUAGES if lang == doc.lang_), None)
        sentences = None
        if doc.has_annotation("SENT_START"):
            sentences = [(span.start_char, span.end_char) for span in doc.sents]
        document = self._parser.parse(
            doc.text,
            lang or "auto",
            sentences=sentences,
            tokens=[(token.idx, token.idx + len(token)) for token in doc if not token.is_space],
        )
        doc.user_data[_SAVED] = document.to_json()
        for key, nodes in (("mdp_events", document.events), ("mdp_sources", document.conceivers)):
            doc.spans[key] = [_span(doc, node) for node in nodes]
        return doc


@Language.factory(
    "mdp", default_config={"model": None, "device": "auto", "threads": None, "discourse": False}
)
def make_component(
    nlp: Language,
    name: str,
    model: str | None,
    device: Device,
    threads: int | None,
    discourse: bool,
) -> ModalComponent:
    return ModalComponent(model, device, threads, discourse)
