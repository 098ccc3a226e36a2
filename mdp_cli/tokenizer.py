"""A bundle's `tokenizer.json`, loaded alike by tokenizers 0.22 and 1.0."""

from typing import Any

import tokenizers


class Tokenizer:
    """tokenizers 1.0 gives no offsets, so each subclass has its own way to place the pieces."""

    def __init__(self, description: str) -> None:
        self.description = description
        loaded: Any = tokenizers.Tokenizer.from_str(description)
        # From tokenizers 1.0, only a compiled tokenizer encodes.
        self._backend = loaded.compile() if hasattr(loaded, "compile") else loaded
        special = self._backend.encode("").ids
        if len(special) != 2:
            raise ValueError("it must open and close a text with one piece each, as BERT's does")
        self.opening, self.closing = special

    def __len__(self) -> int:
        return int(self._backend.get_vocab_size())

    def _ids(self, text: str) -> list[int]:
        ids: list[int] = self._backend.encode(text, add_special_tokens=False).ids
        return ids
