"""A text for formats that give only words."""

from collections.abc import Iterable

from mdp_cli.readers.tokenized import TokenizedText


def spaced_text(sentences: Iterable[Iterable[str]]) -> TokenizedText:
    """One sentence a line, with a space between its words."""
    text = TokenizedText()
    for number, words in enumerate(sentences):
        text.add_sentence()
        for index, word in enumerate(words):
            text.add_token(word, " " if index else "\n" if number else "")
    return text
