"""Word pieces, and which characters each one covers."""

import json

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
        pieces = [piece for piece, _ in json.loads(description)["model"]["vocab"]]
        self._lengths = np.array([len(piece.lstrip(WORD_START)) for piece in pieces], np.int64)
        # Without "<", no text can spell a special piece such as "</s>".
        self._characters = {
            piece: index
            for index, piece in enumerate(pieces)
            if len(piece) == 1 and piece not in (WORD_START, "<")
        }
        self._stand_in = self._characters[STAND_IN]

    def character(self, character: str) -> int:
        """The id of a character as a piece on its own."""
        return self._characters.get(character, self._stand_in)

    def encode(self, text: str) -> tuple[Ints, Ints]:
        """Piece ids without the special ones, and each character's index among them.

        A space belongs to the piece before it.
        """
        known = "".join(c if c == " " or c in self._characters else STAND_IN for c in text)
        ids = np.array(self._ids(known), np.int64)
        owners = np.repeat(np.arange(len(ids)), self._lengths[ids])
        letters_so_far = np.cumsum([character != " " for character in known])
        return ids, owners[np.maximum(letters_so_far - 1, 0)]
