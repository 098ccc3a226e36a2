"""Word vectors in the text format of GloVe and fastText."""

from collections.abc import Iterator

import numpy as np
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

from mdp_cli.arrays import Floats
from mdp_cli.errors import InputError
from mdp_cli.paper.pieces import ANCHOR
from mdp_cli.readers import read_file
from mdp_cli.readers.source import Source

# No unit holds a space, so no text gives these.
_UNKNOWN, _OPENING, _CLOSING = _SPECIAL = ("<unknown word>", "<text start>", "<text end>")


def read_vectors(path: str, most: int = 0) -> tuple[Floats, str]:
    """The table of a file's first `most` words, or of all, and its `tokenizer.json`."""
    vectors: dict[str, Floats] = {}
    for row in read_file(path, _rows, "utf-8"):
        if isinstance(row, InputError):
            raise row
        vectors.setdefault(*row)
        if len(vectors) == most:
            break
    if not vectors:
        raise InputError(f"{path}: it holds no word vectors")
    # Not zeros, which stand for the edge of a sentence.
    unknown = np.asarray(sum(vectors.values()) / len(vectors), np.float32)
    table = np.stack([*[unknown] * len(_SPECIAL), *vectors.values()])
    return table, _tokenizer([*_SPECIAL, *vectors])


def _rows(source: Source) -> Iterator[tuple[str, Floats]]:
    width = 0
    for number, line in enumerate(source.lines(), 1):
        fields = line.text.rstrip().split(" ")
        is_header = number == 1 and len(fields) == 2 and all(map(str.isdecimal, fields))
        if is_header or fields == [""]:
            continue
        width = width or len(fields) - 1
        try:
            vector = np.array(fields[-width:], np.float32)
        except ValueError:
            vector = np.zeros(0, np.float32)
        if not (0 < len(vector) == width < len(fields) and np.isfinite(vector).all()):
            raise InputError(f"line {number}: not a word and its vector, as GloVe writes them")
        # Real files have a few words with spaces or broken bytes, which no text can give.
        if len(fields) == width + 1 and not line.fault:
            yield fields[0], vector


def _tokenizer(words: list[str]) -> str:
    ids = {word: index for index, word in enumerate(words)}
    backend = Tokenizer(models.WordLevel(ids, unk_token=_UNKNOWN))
    if not any(word.istitle() and word.isascii() for word in words):
        backend.normalizer = normalizers.Lowercase()
    backend.pre_tokenizer = pre_tokenizers.Sequence(
        [pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Split(ANCHOR, "isolated")]
    )
    backend.post_processor = processors.BertProcessing(
        (_CLOSING, ids[_CLOSING]), (_OPENING, ids[_OPENING])
    )
    return str(backend.to_str())
