"""A new model around a pretrained Hugging Face encoder."""

from collections.abc import Iterable, Iterator
from itertools import chain

from tokenizers import Tokenizer
from tokenizers.models import Unigram
from torch import nn
from transformers import AutoModel, AutoTokenizer
from transformers.utils import logging

from mdp_cli.blocks import Layout
from mdp_cli.errors import ModelError, first_line
from mdp_training.model import Heads, ModalModel
from mdp_training.settings import Settings
from mdp_training.vocabulary import prune_vocabulary


def new_model(settings: Settings, texts: Iterable[str]) -> ModalModel:
    """The vocabulary is pruned here, so that training sees the very pieces that users get."""
    logging.set_verbosity_error()  # It would warn that the unused pooler is left out.
    full = _tokenizer(settings.encoder)
    if not isinstance(full.model, Unigram):
        raise ModelError(f"{settings.encoder}: its tokenizer is not SentencePiece's Unigram")
    try:
        encoder = AutoModel.from_pretrained(
            settings.encoder, add_pooling_layer=False, attn_implementation="eager"
        )
    except (OSError, TypeError, ValueError) as error:
        raise ModelError(f"{settings.encoder}: not a BERT encoder: {first_line(error)}") from error
    if encoder.config.model_type != "bert":
        raise ModelError(f"{settings.encoder}: not a BERT encoder: {encoder.config.model_type}")

    words = _common_words(settings.word_list)
    tokenizer, kept = prune_vocabulary(full, chain(texts, words), settings.vocabulary_size)
    embeddings = encoder.get_input_embeddings().weight.detach()[kept]
    encoder.set_input_embeddings(nn.Embedding.from_pretrained(embeddings))
    encoder.config.vocab_size = len(kept)
    return ModalModel(encoder, tokenizer, Heads(), Layout())


def _common_words(name: str) -> Iterator[str]:
    """The whole English words of another model's vocabulary: a frequency list from wider text."""
    if name:
        yield from (
            word for word in _tokenizer(name).get_vocab() if word.isascii() and word.isalpha()
        )


def _tokenizer(name: str) -> Tokenizer:
    try:
        tokenizer = AutoTokenizer.from_pretrained(name).backend_tokenizer
    except (OSError, TypeError, ValueError) as error:
        raise ModelError(f"{name}: can't load its tokenizer: {first_line(error)}") from error
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer
