"""What the readers of tokenized formats share."""

from collections.abc import Iterable, Sequence

from mdp_cli.document import Document, Language, Span
from mdp_cli.errors import InputError
from mdp_cli.language import detect_language
from mdp_cli.readers.limits import TEXT_LIMIT, byte_size, too_large
from mdp_cli.readers.raw import RawDocument
from mdp_cli.records import Record, link_nodes


class TokenizedText:
    """A text that is put together token by token."""

    def __init__(self) -> None:
        self.sentences: list[list[Span]] = []
        self._parts: list[str] = []
        self._length = self._size = 0

    def add_sentence(self) -> None:
        self.sentences.append([])

    def add_token(self, form: str, space_before: str) -> None:
        start = self._length + len(space_before)
        self.add_space(space_before + form)
        self.sentences[-1].append((start, self._length))

    def add_space(self, space: str) -> None:
        self._size += byte_size(space)
        if self._size > TEXT_LIMIT:
            raise too_large(TEXT_LIMIT)
        self._parts.append(space)
        self._length += len(space)

    def span(self, sentence: int, first: int, last: int) -> Span:
        """The characters of a sentence's tokens `first` to `last`, all counted from 0."""
        if not (0 <= sentence < len(self.sentences) and 0 <= first <= last):
            raise InputError("the node is outside the sentences")
        tokens = self.sentences[sentence]
        if last >= len(tokens):
            raise InputError("the node runs past the end of its sentence")
        return tokens[first][0], tokens[last][1]

    def document(
        self,
        name: str,
        nodes: Sequence[Record] | None,
        lang: Language | None = None,
        model: str | None = None,
    ) -> RawDocument | Document:
        """The text with its tree, or to be parsed where `nodes` is None."""
        text = "".join(self._parts)
        sentences = tuple((tokens[0][0], tokens[-1][1]) for tokens in self.sentences if tokens)
        tokens = tuple(token for sentence in self.sentences for token in sentence)
        if nodes is None:
            return RawDocument(name, text, lang, sentences=sentences, tokens=tokens)
        lang = lang or detect_language(text)
        return Document(name, lang, text, sentences, link_nodes(nodes, text), model, tokens=tokens)


def spaced_text(sentences: Iterable[Iterable[str]]) -> TokenizedText:
    """One sentence a line, with a space between its words."""
    text = TokenizedText()
    for number, words in enumerate(sentences):
        text.add_sentence()
        for index, word in enumerate(words):
            text.add_token(word, " " if index else "\n" if number else "")
    return text
