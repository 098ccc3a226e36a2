"""The two networks of the encode-once parser, with their tokenizer."""

import json
import random
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

import torch
from torch import Tensor

from mdp_cli.encode_once.blocks import Layout
from mdp_cli.encode_once.pieces import PieceTokenizer
from mdp_cli.encode_once.windows import WindowMaker
from mdp_cli.errors import InputError, ModelError
from mdp_cli.kinds import ENCODE_ONCE, WITH_PRONOUNS
from mdp_training.encode_once.event_model import EventModel
from mdp_training.encode_once.examples import Example, plan_epoch
from mdp_training.encode_once.loss import block_loss
from mdp_training.encode_once.prompt_model import PromptModel
from mdp_training.labels import Labelled
from mdp_training.model import Model
from mdp_training.optimizers import AdamW
from mdp_training.pretrained import pretrained_encoder, random_encoder
from mdp_training.pronouns.model import PronounModel
from mdp_training.settings import Settings

# Losses are summed over a fixed divisor, so that a label weighs the same in any document.
_TYPICAL_LABELS = 60


@dataclass(frozen=True)
class Heads:
    pair_width: int = 128
    dropout: float = 0.2
    connectives: bool = False
    pronouns: bool = False


class EncodeOnceModel(Model[list[Example]]):
    kind = ENCODE_ONCE
    optimizer = AdamW

    def __init__(
        self, encoder: Any, tokenizer: PieceTokenizer, heads: Heads, layout: Layout
    ) -> None:
        super().__init__(encoder.config, tokenizer, layout)
        self.heads = heads
        self.event_model = EventModel(encoder, heads.dropout)
        self.prompt_model = PromptModel(encoder.config.hidden_size, heads.pair_width, heads.dropout)
        if heads.connectives:
            self.event_model.add_connective_head(heads.dropout)
        if heads.pronouns:
            self.set_pronoun_head(PronounModel(encoder.config.hidden_size))
        # Pieces that training never sees must stay comparable with those that it does.
        encoder.get_input_embeddings().requires_grad_(False)

    def set_pronoun_head(self, head: PronounModel) -> None:
        """It has its own training: the parser's leaves it as it is."""
        self.pronoun_model = head.requires_grad_(False)
        self.kind, self.heads = WITH_PRONOUNS, replace(self.heads, pronouns=True)

    @property
    def discourse(self) -> bool:
        return self.heads.connectives

    @classmethod
    def from_pretrained(cls, settings: Settings, documents: Sequence[Labelled]) -> Self:
        if not settings.vocabulary_size:
            raise InputError(f"{cls.kind.name} needs a vocabulary_size of at least 1")
        encoder, description = pretrained_encoder(settings, documents)
        if encoder.config.model_type != "bert":
            raise ModelError(f"{settings.encoder}: not a BERT encoder: {encoder.config.model_type}")
        description["normalizer"] = None  # The runtime normalizes, and keeps the offsets.
        compact = json.dumps(description, ensure_ascii=False, separators=(",", ":"))
        return cls(encoder, PieceTokenizer(compact), Heads(), Layout())

    @classmethod
    def from_architecture(cls, architecture: dict[str, Any], tokenizer: Any) -> Self:
        heads, layout = Heads(**architecture["heads"]), Layout(**architecture["layout"])
        return cls(random_encoder(architecture["encoder"]), tokenizer, heads, layout)

    def architecture(self) -> dict[str, Any]:
        return {**super().architecture(), "heads": asdict(self.heads)}

    def plan(
        self, documents: Sequence[Labelled], settings: Settings, rng: random.Random
    ) -> list[list[list[Example]]]:
        if not self.discourse and any(document.connectives for document in documents):
            self.heads = replace(self.heads, connectives=True)
            self.event_model.add_connective_head(self.heads.dropout)
        return [plan_epoch(documents, self.layout, rng) for _ in range(settings.epochs)]

    def loss(self, step: list[Example], rng: random.Random) -> Tensor:
        size = self.layout.window
        maker = WindowMaker(self.tokenizer, size)
        windows = [window for example in step for window in example.windows(maker, size, rng)]
        states, event_tags = self.event_model.read_windows(
            [self.tensor(window.pieces) for window in windows],
            [self.tensor(window.features) for window in windows],
        )
        lengths = [example.stop - example.first for example in step]
        blocks = zip(step, states.split(lengths), event_tags.split(lengths), strict=True)
        losses = []
        head = self.event_model.connective_head
        for example, own_states, own_tags in blocks:
            document = example.document
            if document.has_tree or not head:
                losses.append(block_loss(self.prompt_model, example, own_states, own_tags))
            if head and document.connectives is not None:
                losses.append(head.loss(own_states, example.first, document.connectives))
        return torch.stack(losses).sum() / _TYPICAL_LABELS
