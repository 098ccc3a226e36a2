"""Cutting a multilingual vocabulary down to what English and Chinese need."""

import json
import re
from collections.abc import Iterable
from typing import Any

from tokenizers import Tokenizer

from mdp_cli.encode_once.pieces import STAND_IN, WORD_START
from mdp_cli.language import HAN, UNSPACED

_HAN_PIECE = re.compile(f"{WORD_START}?[{HAN}]+")
# Latin with its accents, Greek for science, punctuation and currency.
_KEPT_CHARACTER = re.compile(f"{WORD_START}?[!-\u024f\u0391-\u03c9\u2010-\u20bf{UNSPACED}]?")
_ASCII_PIECE = re.compile(f"{WORD_START}?[!-~]+")


def prune_vocabulary(
    tokenizer: Tokenizer, texts: Iterable[str], size: int
) -> tuple[dict[str, Any], list[int]]:
    """A Unigram tokenizer's JSON, cut to about `size` pieces, and the id that each had before.

    Always kept: special pieces, every Han piece, single Latin letters and punctuation, and all
    that `texts` use. The rest of the room goes to the ASCII pieces most frequent in pretraining.
    """
    description = json.loads(tokenizer.to_str())
    model = description["model"]
    vocabulary = model["vocab"]
    kept = {model["unk_id"], *(token["id"] for token in description["added_tokens"])}
    for text in texts:
        kept.update(tokenizer.encode(text).ids)
    optional = []
    for index, (piece, log_probability) in enumerate(vocabulary):
        if _HAN_PIECE.fullmatch(piece) or _KEPT_CHARACTER.fullmatch(piece):
            kept.add(index)
        elif index not in kept and _ASCII_PIECE.fullmatch(piece):
            optional.append((-log_probability, index))
    kept.update(index for _, index in sorted(optional)[: max(0, size - 1 - len(kept))])

    old_ids = sorted(index for index in kept if STAND_IN not in vocabulary[index][0])
    new_ids = {old: new for new, old in enumerate(old_ids)}
    model["vocab"] = [*(vocabulary[old] for old in old_ids), [STAND_IN, -20.0]]
    old_ids.append(model["unk_id"])
    model["unk_id"] = new_ids[model["unk_id"]]
    for token in description["added_tokens"]:
        token["id"] = new_ids[token["id"]]
    for token in description["post_processor"]["special_tokens"].values():
        token["ids"] = [new_ids[old] for old in token["ids"]]
    return description, old_ids
