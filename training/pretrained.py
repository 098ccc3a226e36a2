"""Hugging Face encoders and their tokenizers."""

import json
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from tokenizers import Tokenizer
from tokenizers.models import Unigram
from torch import nn
from transformers import AutoConfig, AutoModel, AutoTokenizer
from transformers.utils import logging

from mdp_cli.errors import ModelError, first_line
from mdp_training.labels import Labelled
from mdp_training.settings import Settings
from mdp_training.vocabulary import prune_vocabulary

_ATTENTION = "eager"  # The form that onnxruntime can fuse.
_LOADING_ERRORS = (AttributeError, ImportError, OSError, TypeError, ValueError)


def pretrained_encoder(
    settings: Settings, documents: Sequence[Labelled]
) -> tuple[Any, dict[str, Any]]:
    """The settings' encoder, and the contents of its `tokenizer.json`.

    Any pruning is done here, so that training sees the very pieces that users get.
    """
    logging.set_verbosity_error()  # It would warn about the heads that are left out.
    name = settings.encoder
    tokenizer = _tokenizer(name)
    if settings.vocabulary_size and not isinstance(tokenizer.model, Unigram):
        raise ModelError(f"{name}: its tokenizer is not SentencePiece's Unigram, as pruning needs")
    try:
        encoder = _bare(AutoModel.from_pretrained(name, attn_implementation=_ATTENTION))
    except _LOADING_ERRORS as error:
        raise ModelError(f"{name}: can't load it as an encoder: {first_line(error)}") from error
    if not settings.vocabulary_size:
        return encoder, json.loads(tokenizer.to_str())

    texts = chain((each.units.spelling for each in documents), _common_words(settings.word_list))
    description, kept = prune_vocabulary(tokenizer, texts, settings.vocabulary_size)
    embeddings = encoder.get_input_embeddings().weight.detach()[kept]
    encoder.set_input_embeddings(nn.Embedding.from_pretrained(embeddings, freeze=False))
    encoder.config.vocab_size = len(kept)
    return encoder, description


def random_encoder(config: dict[str, Any]) -> Any:
    return _bare(
        AutoModel.from_config(AutoConfig.for_model(**config), attn_implementation=_ATTENTION)
    )


def _bare(encoder: Any) -> Any:
    """In full precision, and without a pooler, which nothing here would train or export."""
    if hasattr(encoder, "pooler"):
        encoder.pooler = None
    return encoder.float()


def _common_words(name: str) -> Iterator[str]:
    """The whole English words of another model's vocabulary: a frequency list from wider text."""
    if name:
        yield from (
            word for word in _tokenizer(name).get_vocab() if word.isascii() and word.isalpha()
        )


def _tokenizer(name: str) -> Tokenizer:
    try:
        tokenizer = AutoTokenizer.from_pretrained(name).backend_tokenizer
    except _LOADING_ERRORS as error:
        raise ModelError(f"{name}: can't load its tokenizer: {first_line(error)}") from error
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer
