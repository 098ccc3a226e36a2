"""What the priming and ranking models share: the settings of the paper's Appendix B."""

import json
import random
from collections.abc import Sequence
from typing import Any, ClassVar, Self, TypeVar

import numpy as np
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from mdp_cli.errors import ModelError, first_line
from mdp_cli.paper.pieces import UnitTokenizer
from mdp_cli.paper.segments import cut, encoder_inputs
from mdp_training.labels import IGNORED, Labelled
from mdp_training.model import Graph, Model, Step
from mdp_training.optimizers import AdamW, BertAdam
from mdp_training.pretrained import pretrained_encoder, random_encoder
from mdp_training.settings import PaperSettings, Settings

_DROPOUT = 0.1

Item = TypeVar("Item")


def feed_forward(inputs: int, hidden: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(), nn.Linear(hidden, outputs))


def mean_loss(logits: Tensor, targets: Tensor) -> Tensor:
    """Cross-entropy over the last axis, and 0 where every target is ignored."""
    total = cross_entropy(logits.flatten(0, -2), targets.flatten(), reduction="sum")
    return total / (targets != IGNORED).sum().clamp(min=1)


def shuffled_batches(items: Sequence[Item], size: int, rng: random.Random) -> list[list[Item]]:
    shuffled = rng.sample(items, len(items))
    return [shuffled[start : start + size] for start in range(0, len(items), size)]


def encoder_with_tokenizer(
    settings: Settings, documents: Sequence[Labelled], markers: Sequence[str] = ()
) -> tuple[Any, UnitTokenizer]:
    encoder, description = pretrained_encoder(settings, documents)
    backend = Tokenizer.from_str(json.dumps(description))
    backend.add_special_tokens(list(markers))
    try:
        tokenizer = UnitTokenizer(backend.to_str())
    except ValueError as error:
        raise ModelError(f"{settings.encoder}: unfit tokenizer: {error}") from error
    if len(tokenizer) > encoder.config.vocab_size:
        encoder.resize_token_embeddings(len(tokenizer), mean_resizing=False)
    return encoder, tokenizer


class EncoderGraph(Graph):
    """An encoder with dropout, then a feed-forward network for each number of `classes`."""

    def __init__(self, encoder: Any, *classes: int) -> None:
        super().__init__()
        width = encoder.config.hidden_size
        self.encoder = encoder
        self.dropout = nn.Dropout(_DROPOUT)
        self.heads = nn.ModuleList(feed_forward(width, width, count) for count in classes)

    def forward(
        self, input_ids: Tensor, attention_mask: Tensor, token_type_ids: Tensor
    ) -> tuple[Tensor, ...]:
        """Three of [B, N] to each head's logits [B, N, classes], or else to states [B, N, H]."""
        has_types = getattr(self.encoder.config, "type_vocab_size", 0) > 1
        types = {"token_type_ids": token_type_ids} if has_types else {}
        states = self.encoder(input_ids=input_ids, attention_mask=attention_mask, **types)[0]
        states = self.dropout(states)
        return tuple(head(states) for head in self.heads) or (states,)


class PaperModel(Model[Step]):
    optimizer: ClassVar[type[AdamW]] = BertAdam
    markers: ClassVar[tuple[str, ...]] = ()
    """Special pieces to add to the vocabulary."""

    @classmethod
    def from_pretrained(cls, settings: Settings, documents: Sequence[Labelled]) -> Self:
        assert isinstance(settings, PaperSettings)
        encoder, tokenizer = encoder_with_tokenizer(settings, documents, cls.markers)
        return cls(encoder, tokenizer, cls.kind.layout(**settings.layout))

    @classmethod
    def from_architecture(cls, architecture: dict[str, Any], tokenizer: Any) -> Self:
        layout = cls.kind.layout(**architecture["layout"])
        return cls(random_encoder(architecture["encoder"]), tokenizer, layout)

    def _adopt_layout(self, settings: PaperSettings, **learned: Any) -> None:
        """Read text as the settings say, once the encoder has shown that it can."""
        self.layout = self.kind.layout(**settings.layout, **learned)
        length = self.layout.max_length
        run = np.full(length, self.tokenizer.closing)
        longest = cut(self.tokenizer, run, length, length)[:1]
        try:
            self.run(self.kind.graphs[0], **encoder_inputs(longest))
        except (IndexError, RuntimeError, TypeError, ValueError) as error:
            raise ModelError(
                f"{settings.encoder}: it can't encode a max_length of {length}: {first_line(error)}"
            ) from error
