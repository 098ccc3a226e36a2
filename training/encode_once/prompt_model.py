"""The prompt model: primed with an event or a conceiver, it points to the source and strength."""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional

from mdp_cli.document import STRENGTHS
from mdp_cli.encode_once.scores import PromptScores
from mdp_cli.network import BEGIN, ROOTS
from mdp_training.encode_once.event_model import tagger
from mdp_training.layers import SENTENCE_BOUNDS, UNIT_BOUNDS, Distance
from mdp_training.model import Graph

_FEWEST_CANDIDATES = 16
_UNITS_PER_CANDIDATE = 10
_HOPELESS = math.log(1e-3)
_SPARE_CANDIDATES = 4
_NEVER = -1e4


class PromptModel(Graph):
    outputs = PromptScores._fields

    def __init__(self, width: int, pair_width: int, dropout: float) -> None:
        super().__init__()
        self.pair_width = pair_width
        self.dropout = nn.Dropout(dropout)
        self.context = nn.LSTM(width, width // 2, bidirectional=True)
        self.context_norm = nn.LayerNorm(width)
        self.tagger = tagger(width, dropout)

        self.conceiver_prime = nn.Parameter(torch.randn(width) * 0.1)
        self.prime = nn.Sequential(nn.Linear(width, width), nn.GELU(), nn.Dropout(dropout))
        # Each side of a pair gives three vectors: to add, to multiply, and for a dot product.
        self.query = nn.Linear(width, 3 * pair_width)
        self.key = nn.Linear(width, 3 * pair_width)
        self.root_keys = nn.Parameter(torch.randn(len(ROOTS), 3 * pair_width) * 0.1)
        self.unit_distance = Distance(UNIT_BOUNDS, pair_width)
        self.sentence_distance = Distance(SENTENCE_BOUNDS, pair_width)
        self.rivals = nn.Linear(4, pair_width, bias=False)
        self.pair = nn.Sequential(nn.ReLU(), nn.Linear(pair_width, pair_width), nn.ReLU())
        self.parent = nn.Linear(pair_width, 1, bias=False)
        self.strength = nn.Linear(width, len(STRENGTHS))
        self.pair_strength = nn.Linear(pair_width, len(STRENGTHS), bias=False)

    def forward(
        self, states: Tensor, sentence_ids: Tensor, primes: Tensor
    ) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """One block: [U, H], [U] and [P] to the fields of `PromptScores`.

        Every candidate is primed too, so one pass answers for chains of any depth.
        """
        context, tags = self.read(states)
        candidates = self.propose(tags)
        return (
            tags,
            candidates,
            *self.point(context, tags, sentence_ids, primes, candidates, candidates),
        )

    def read(self, states: Tensor) -> tuple[Tensor, Tensor]:
        """Carry speakers from window to window: context [U, H] and conceiver tags [U, 3]."""
        carried = self.context(self.dropout(states)[:, None])[0][:, 0]
        context = self.context_norm(states + 2 * carried)
        return context, self.tagger(context)

    def propose(self, tags: Tensor, required: Tensor | None = None) -> Tensor:
        """The units likeliest to begin a conceiver, best first, after any that are `required`."""
        begins = tags.detach().log_softmax(-1)[:, BEGIN]
        count = tags.shape[0] // _UNITS_PER_CANDIDATE + _FEWEST_CANDIDATES
        if required is None:
            # Pairs are most of this graph's time and memory, and hopeless candidates never win.
            hopeful = (begins > _HOPELESS).float().sum().long() + _SPARE_CANDIDATES
            return begins.sort(descending=True)[1][:count][:hopeful]
        begins = begins.index_fill(0, required, 1.0)
        return begins.sort(descending=True)[1][: max(count, len(required))]

    def point(
        self,
        context: Tensor,
        tags: Tensor,
        sentence_ids: Tensor,
        events: Tensor,
        conceivers: Tensor,
        candidates: Tensor,
    ) -> tuple[Tensor, Tensor]:
        """Parents [Q, 2 + K] and strengths [Q, 2 + K, 6] for Q events, then conceivers."""
        context = self.dropout(context)
        primes = torch.cat([events, conceivers])
        primed = self.prime(
            torch.cat([context[events], context[conceivers] + self.conceiver_prime])
        )
        keys = torch.cat([self.root_keys, self.key(context[candidates])])
        query_sum, query_product, query_dot = self.query(primed).split(self.pair_width, -1)
        key_sum, key_product, key_dot = keys.split(self.pair_width, -1)

        begins = tags.detach().log_softmax(-1)[:, BEGIN]
        offsets = candidates[None] - primes[:, None]
        placement = (
            self.unit_distance(offsets)
            + self.sentence_distance(sentence_ids[candidates][None] - sentence_ids[primes][:, None])
            + self.rivals(_rivals_between(begins.exp(), primes, candidates, offsets))
        )
        pairs = self.pair(
            query_sum[:, None]
            + key_sum[None]
            + query_product[:, None] * key_product[None]
            + functional.pad(placement, (0, 0, len(ROOTS), 0))
        )
        prior = begins[candidates][None] * 0.5 + (offsets == 0).float() * _NEVER
        parents = (
            self.parent(pairs)[..., 0]
            + query_dot @ key_dot.T * self.pair_width**-0.5
            + functional.pad(prior, (len(ROOTS), 0))
        )
        return parents, self.strength(primed)[:, None] + self.pair_strength(pairs)


def _rivals_between(begins: Tensor, primes: Tensor, candidates: Tensor, offsets: Tensor) -> Tensor:
    """[Q, K, 4] features of how many other conceivers likely lie between a prime and a candidate.

    Speech that runs on belongs to the last speaker named, however many words ago that was.
    """
    through = begins.cumsum(0)
    before = through - begins
    earlier = (offsets < 0).float()
    later = 1 - earlier
    between = (
        earlier * (before[primes][:, None] - through[candidates][None])
        + later * (before[candidates][None] - through[primes][:, None])
    ).relu()
    nearest, size = (-2 * between).exp(), (1 + between).log()
    return torch.stack([earlier * nearest, earlier * size, later * nearest, later * size], -1)
