"""The settings of a training run."""

from dataclasses import dataclass, field
from math import inf

from mdp_cli.paper.layouts import Reach

TASKS = ("binary", "coarse", "fine")


@dataclass(frozen=True)
class Settings:
    kind: str
    encoder: str
    word_list: str
    """A model whose tokenizer lists common English words; their pieces survive pruning."""
    vocabulary_size: int
    """About how many pieces to keep, or 0 to keep all."""
    epochs: int
    encoder_rate: float
    head_rate: float
    warmup: float
    weight_decay: float
    seed: int

    def __post_init__(self) -> None:
        self._require(0, inf, "vocabulary_size", "encoder_rate", "head_rate", "weight_decay")
        self._require(1, inf, "epochs")
        self._require(0, 1, "warmup")
        self._require(0, 2**64, "seed")

    def _require(self, least: int, limit: float, *names: str) -> None:
        for name in names:
            if not least <= getattr(self, name) < limit:
                below = f" and under {limit}" if limit < inf else ""
                raise ValueError(f"{name} must be at least {least}{below}")


@dataclass(frozen=True)
class PaperSettings(Settings):
    batch_size: int
    """What a step takes: sequences in priming, documents in ranking, or candidate connectives."""
    layout: dict[str, Reach]
    """The arguments of the kind's layout."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._require(1, inf, "batch_size")


@dataclass(frozen=True)
class ConnectiveSettings(PaperSettings):
    embeddings: str
    """The encoder's "contextual" or "input" embeddings, or the path of a file of word vectors."""
    task: str
    hidden_size: int
    patience: int
    """Training stops after this many epochs with no lower dev loss."""

    # The encoder is frozen and the optimizer is plain Adam, so no recipe states these.
    word_list: str = field(default="", init=False)
    encoder_rate: float = field(default=0.0, init=False)
    warmup: float = field(default=0.0, init=False)
    weight_decay: float = field(default=0.0, init=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        self._require(1, inf, "hidden_size", "patience")
        if self.task not in TASKS:
            raise ValueError(f"task must be one of {', '.join(TASKS)}")
