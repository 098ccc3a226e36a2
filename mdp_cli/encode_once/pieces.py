"""Word pieces, and which characters each one covers."""

from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np

from mdp_cli.arrays import Ints
from mdp_cli.tokenizer import Tokenizer

WORD_START = "▁"
STAND_IN = "\ufffd"
"""The piece that is read in place of any character outside the vocabulary."""


class PieceTokenizer(Tokenizer):
    """A SentencePiece tokenizer with no normalizer of its own, from its `tokenizer.json`.

    Offsets are counted from the pieces' lengths. That is exact, because every character that
    reaches it is in the vocabulary and comes out unchanged.
    """

    def __init__(self, description: str) -> None:
        super().__init__(description)
        # Looked up as they are met: listing the whole vocabulary would double the start-up.
        self._length = cache(lambda piece: len(self._backend.id_to_token(piece).lstrip(WORD_START)))
        self._alone: Callable[[str], int | None] = lru_cache(65536)(self._backend.token_to_id)
        stand_in = self._alone(STAND_IN)
        if stand_in is None:
            raise ValueError("it has no piece for unknown characters")
        self._stand_in = stand_in

    def character(self, character: str) -> int:
        """The id of a character as a piece on its own."""
        # Without "<", no text can spell a special piece such as "</s>".
        piece = None if character in (WORD_START, "<") else self._alone(character)
        return self._stand_in if piece is None else piece

    def encode(self, text: str) -> tuple[Ints, Ints]:
        """Piece ids without the special ones, and each character's index among them.

        A space belongs to the piece before it.
        """
        unknown = {ord(c): STAND_IN for c in set(text) if self.character(c) == self._stand_in}
        unknown.pop(ord(" "), None)
        known = text.translate(unknown)
        ids = self._ids(known)
        owners = np.repeat(np.arange(len(ids)), list(map(self._length, ids)))
        letters_so_far = np.cumsum(np.frombuffer(known.encode("utf-32-le"), "<u4") != ord(" "))
        return np.array(ids, np.int64), owners[np.maximum(letters_so_far - 1, 0)]
