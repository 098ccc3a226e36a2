"""Frozen word vectors, and a network with one hidden layer over a candidate's."""

import random
from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
import torch
from torch import Tensor, nn
from transformers import PretrainedConfig

from mdp_cli.connectives.features import WordTokenizer, candidate_features
from mdp_cli.connectives.layout import ConnectiveLayout
from mdp_cli.connectives.patterns import find_candidates
from mdp_cli.connectives.pipeline import NO_CONNECTIVE
from mdp_cli.errors import InputError
from mdp_cli.kinds import CONNECTIVES
from mdp_cli.senses import coarse_sense, fine_sense
from mdp_training.connectives.marks import Mark, Marked
from mdp_training.connectives.patterns import learn_modified, learn_patterns
from mdp_training.connectives.vectors import read_vectors
from mdp_training.labels import IGNORED, Labelled
from mdp_training.model import Graph
from mdp_training.optimizers import AdamW
from mdp_training.paper.model import (
    EncoderGraph,
    PaperModel,
    encoder_with_tokenizer,
    feed_forward,
    mean_loss,
    shuffled_batches,
)
from mdp_training.pretrained import random_encoder
from mdp_training.settings import ConnectiveSettings, Settings

_LEVELS = {"coarse": coarse_sense, "fine": fine_sense}


class Examples(NamedTuple):
    features: Tensor
    classes: Tensor


class Adam(AdamW):
    """At one rate throughout, and with no clipping."""

    constants: ClassVar[dict[str, Any]] = {}

    def _decay(self, progress: float) -> float:
        return 1.0

    def _clip(self, parameters: list[nn.Parameter]) -> None:
        pass


class WordEncoder(EncoderGraph):
    outputs = ("states",)

    def forward(
        self, input_ids: Tensor, attention_mask: Tensor, token_type_ids: Tensor
    ) -> tuple[Tensor]:
        """Three of [B, N] to [B, N - 2, H], without the opening and closing pieces.

        Nothing reads those, and int8 moves BERT's last so far that it would fail the export check.
        """
        [states] = super().forward(input_ids, attention_mask, token_type_ids)
        return (states[:, 1:-1],)


class WordTable(Graph):
    """Static vectors, behind an encoder's inputs."""

    outputs = ("states",)

    def __init__(self, vectors: Tensor) -> None:
        super().__init__()
        self.table = nn.Embedding.from_pretrained(vectors)

    def forward(
        self, input_ids: Tensor, attention_mask: Tensor, token_type_ids: Tensor
    ) -> tuple[Tensor]:
        """Three of [B, N] to [B, N - 2, H]."""
        return (self.table(input_ids[:, 1:-1]),)


class CandidateClassifier(Graph):
    outputs = ("classes",)

    def __init__(self, inputs: int, hidden: int, classes: int) -> None:
        super().__init__()
        self.layers = feed_forward(inputs, hidden, classes)

    def forward(self, features: Tensor) -> tuple[Tensor]:
        """[C, (2 * context + 1) * H] to logits [C, 1 + senses]."""
        return (self.layers(features),)


class ConnectiveModel(PaperModel[list[int]]):
    """A step is a batch of candidates, by their places among the training examples."""

    kind = CONNECTIVES
    optimizer = Adam

    def __init__(
        self, words: Any, tokenizer: WordTokenizer, layout: ConnectiveLayout, hidden_size: int
    ) -> None:
        """`words` is a Hugging Face encoder, or a table of static vectors [pieces, H]."""
        static = isinstance(words, Tensor)
        if static:
            config = PretrainedConfig(vocab_size=len(words), hidden_size=words.shape[1])
        else:
            config = words.config
        super().__init__(config, tokenizer, layout)
        self._static, self._hidden_size = static, hidden_size
        self.word_model: Graph = WordTable(words) if static else WordEncoder(words)
        self.word_model.requires_grad_(False)
        self.candidate_model = CandidateClassifier(
            (2 * layout.context + 1) * config.hidden_size, hidden_size, 1 + len(layout.senses)
        )

    @property
    def discourse(self) -> bool:
        return True

    @classmethod
    def from_pretrained(cls, settings: Settings, documents: Sequence[Labelled]) -> Self:
        assert isinstance(settings, ConnectiveSettings)
        marked = _marked(documents)
        marks = (mark for document in marked for mark in document.marks.values())
        senses = sorted({_sense(mark, settings.task) or "" for mark in marks} - {""})
        if settings.task != "binary" and not senses:
            raise InputError("the training files give no senses: use --task binary")
        patterns = learn_patterns(marked)
        if not patterns:
            raise InputError("the training files hold no connective that a pattern could find")
        learned: dict[str, Any] = {
            "patterns": patterns,
            "modified": learn_modified(marked),
            "senses": senses or [None],
        }
        layout = cls.kind.layout(**settings.layout, **learned)
        model = cls(*_pretrained_words(settings, documents), layout, settings.hidden_size)
        model._adopt_layout(settings, **learned)
        return model

    @classmethod
    def from_architecture(cls, architecture: dict[str, Any], tokenizer: Any) -> Self:
        config = architecture["encoder"]
        if architecture["static"]:
            words = torch.zeros(config["vocab_size"], config["hidden_size"])
        else:
            words = random_encoder(config)
        layout = cls.kind.layout(**architecture["layout"])
        return cls(words, tokenizer, layout, architecture["hidden_size"])

    def architecture(self) -> dict[str, Any]:
        return {**super().architecture(), "static": self._static, "hidden_size": self._hidden_size}

    def plan(
        self, documents: Sequence[Labelled], settings: Settings, rng: random.Random
    ) -> list[list[list[int]]]:
        assert isinstance(settings, ConnectiveSettings)
        self._examples = self.examples(_marked(documents), settings.task)
        places = range(len(self._examples.classes))
        return [shuffled_batches(places, settings.batch_size, rng) for _ in range(settings.epochs)]

    def loss(self, step: list[int], rng: random.Random) -> Tensor:
        return self.loss_on(Examples(self._examples.features[step], self._examples.classes[step]))

    def loss_on(self, examples: Examples) -> Tensor:
        [logits] = self.candidate_model(examples.features)
        return mean_loss(logits, examples.classes)

    def examples(self, documents: Sequence[Marked], task: str) -> Examples:
        """Every candidate. The vectors are frozen, so each sentence is read only once."""
        self.eval()
        layout = self.layout
        by_sense = {sense: index for index, sense in enumerate(layout.senses, 1)}
        found = [find_candidates(document.units, layout.patterns) for document in documents]
        width = (2 * layout.context + 1) * self.config.hidden_size
        features = np.empty((sum(map(len, found)), width), np.float32)
        classes: list[int] = []
        for document, candidates in zip(documents, found, strict=True):
            rows = candidate_features(self, self.tokenizer, layout, document.units, candidates)
            for candidate, row in zip(candidates, rows, strict=True):
                features[len(classes)] = row
                mark = document.marks.get(candidate.parts)
                classes.append(by_sense.get(_sense(mark, task), IGNORED) if mark else NO_CONNECTIVE)
        targets = self.tensor(np.array(classes, np.int64))
        return Examples(torch.from_numpy(features).to(targets.device), targets)


def _pretrained_words(
    settings: ConnectiveSettings, documents: Sequence[Labelled]
) -> tuple[Any, WordTokenizer]:
    if settings.embeddings not in ("contextual", "input"):
        table, description = read_vectors(settings.embeddings, settings.vocabulary_size)
        return torch.from_numpy(table), WordTokenizer(description)
    encoder, tokenizer = encoder_with_tokenizer(settings, documents)
    if settings.embeddings == "input":
        encoder = encoder.get_input_embeddings().weight.detach()
    return encoder, WordTokenizer(tokenizer.description)


def _marked(documents: Sequence[Labelled]) -> list[Marked]:
    return [document for document in documents if isinstance(document, Marked)]


def _sense(mark: Mark, task: str) -> str | None:
    return _LEVELS[task](mark.sense) if mark.sense and task in _LEVELS else None
