"""The settings of a training run. The defaults made the shipped model."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    encoder: str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    word_list: str = "google-bert/bert-base-cased"
    """A model whose tokenizer lists common English words; their pieces survive pruning."""
    vocabulary_size: int = 46_000
    epochs: int = 8
    encoder_rate: float = 1.2e-4
    head_rate: float = 1e-3
    warmup: float = 0.03
    weight_decay: float = 0.02
    seed: int = 1
