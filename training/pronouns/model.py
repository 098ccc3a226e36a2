"""The network: it picks a block's mentions, and scores the earlier ones that each may mean."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from mdp_cli.encode_once.pronouns import WORD_CLASSES, Cue
from mdp_cli.encode_once.scores import PronounScores
from mdp_cli.speakers.pronouns import HE, IT, NO_PRONOUN, SERIES
from mdp_training.layers import SENTENCE_BOUNDS, UNIT_BOUNDS, Distance, small_embedding
from mdp_training.model import Graph

TYPES = ("person", "organization", "place", "animal", "other")
NEVER = -1e4

_WIDTH, _PAIR_WIDTH = 128, 64
_DROPOUT = 0.25
_LEAST_MENTION_LOGIT = -2.0
_CANDIDATES = 24
_CLASSES = len(SERIES) + 1
_THIRD_PERSON = slice(HE, IT + 1)
_CALLED = IT - HE + 1
# In units: a headline and a lead name whom a text is about.
_OPENING = 40


class Reading(NamedTuple):
    """Of U units with M mentions."""

    mentions: Tensor
    earlier: Tensor
    links: Tensor
    """These three are as in `PronounScores`."""
    is_mention: Tensor
    """[U] logits."""
    called: Tensor
    """[M, 4] log chances that it is later called he, she, they or it."""
    types: Tensor
    """[M, 5] log chances of `TYPES`."""
    rough: Tensor
    """[M, 1 + M] logits of none and of each mention, by which the candidates are picked."""


class _Context(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.dropout = nn.Dropout(_DROPOUT)
        self.lstm = nn.LSTM(_WIDTH, _WIDTH // 2, bidirectional=True)
        self.norm = nn.LayerNorm(_WIDTH)

    def forward(self, rows: Tensor) -> Tensor:
        read: Tensor = self.norm(rows + 2 * self.lstm(self.dropout(rows)[:, None])[0][:, 0])
        return read


class PronounModel(Graph):
    outputs = PronounScores._fields

    def __init__(self, state_width: int) -> None:
        super().__init__()
        self.unit = nn.Linear(2 * state_width, _WIDTH)
        self.word_class = small_embedding(WORD_CLASSES, _WIDTH)
        self.look = small_embedding(4, _WIDTH)
        self.unit_norm = nn.LayerNorm(_WIDTH)
        self.unit_context = _Context()
        self.is_mention = nn.Linear(_WIDTH, 1)

        self.mention = nn.Linear(2 * state_width, _WIDTH)
        self.counts = nn.Linear(3, _WIDTH)
        self.traits = nn.Linear(_WIDTH, _CALLED + len(TYPES))
        self.known_traits = nn.Linear(_CALLED + len(TYPES), _WIDTH)
        self.mention_context = _Context()
        self.mix = nn.Sequential(
            nn.Linear(_WIDTH, 2 * _WIDTH),
            nn.GELU(),
            nn.Dropout(_DROPOUT),
            nn.Linear(2 * _WIDTH, _WIDTH),
        )
        self.mention_norm = nn.Sequential(nn.LayerNorm(_WIDTH), nn.Dropout(_DROPOUT))
        self.linker = _Linker()

    def forward(self, states: Tensor, middle_states: Tensor, cues: Tensor) -> tuple[Tensor, ...]:
        """[U, H], [U, H] and [U, 7] to the fields of `PronounScores`."""
        return self.read(torch.cat([states, middle_states], 1), cues)[: len(self.outputs)]

    def read(self, states: Tensor, cues: Tensor, required: Tensor | None = None) -> Reading:
        """From both kinds of state, [U, 2H]. Units that are `required` count as mentions."""
        look = cues[:, Cue.CAPITAL.value] + 2 * cues[:, Cue.QUOTED.value]
        units = self.unit(states) + self.word_class(cues[:, Cue.WORD_CLASS.value]) + self.look(look)
        units = self.unit_context(self.unit_norm(units))
        is_mention = self.is_mention(units)[:, 0]
        kept = (is_mention > _LEAST_MENTION_LOGIT) | (cues[:, Cue.SERIES.value] > NO_PRONOUN)
        mentions = (kept if required is None else kept | required).nonzero()[:, 0]

        cues = cues[mentions]
        same_word = _equal(cues[:, Cue.SPELLING.value])
        counts = [
            same_word.sum(1).log(),
            (same_word * (mentions[:, None] + 1 > mentions[None])).sum(1).log(),
            is_mention[mentions].detach().sigmoid(),
        ]
        rows = (
            units[mentions] + self.mention(states[mentions]) + self.counts(torch.stack(counts, 1))
        )
        traits = self.traits(rows)
        called, types = traits[:, :_CALLED].log_softmax(1), traits[:, _CALLED:].log_softmax(1)
        known = torch.cat([called, types], 1).detach().exp()
        rows = self.mention_context(rows + self.known_traits(known))
        rows = self.mention_norm(rows + self.mix(rows))
        rough, earlier, links = self.linker(rows, mentions, cues, same_word, known[:, :_CALLED])
        return Reading(mentions, earlier, links, is_mention, called, types, rough)


class _Linker(nn.Module):
    """Cheap scores for all pairs pick the few that a small network then weighs."""

    def __init__(self) -> None:
        super().__init__()
        self.rough_query = nn.Linear(_WIDTH, _PAIR_WIDTH)
        self.rough_key = nn.Linear(_WIDTH, _PAIR_WIDTH)
        self.leanings = nn.Linear(_WIDTH, 5)
        # Each side of a pair gives two vectors: to add and to multiply.
        self.query = nn.Linear(_WIDTH, 2 * _PAIR_WIDTH)
        self.key = nn.Linear(_WIDTH, 2 * _PAIR_WIDTH)
        self.unit_distance = Distance(UNIT_BOUNDS, _PAIR_WIDTH)
        self.mention_distance = Distance(UNIT_BOUNDS, _PAIR_WIDTH)
        self.sentence_distance = Distance(SENTENCE_BOUNDS, _PAIR_WIDTH)
        self.series = small_embedding(_CLASSES**2, _PAIR_WIDTH)
        self.quotations = small_embedding(16, _PAIR_WIDTH)
        self.measures = nn.Linear(7, _PAIR_WIDTH)
        self.pair = nn.Sequential(
            nn.ReLU(), nn.Linear(_PAIR_WIDTH, _PAIR_WIDTH), nn.ReLU(), nn.Linear(_PAIR_WIDTH, 1)
        )

    def forward(
        self, rows: Tensor, mentions: Tensor, cues: Tensor, same_word: Tensor, called: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """`Reading.rough`, then `earlier` and `links` of `PronounScores`."""
        series, sentence, quoted, passage = (
            cues[:, cue.value] for cue in (Cue.SERIES, Cue.SENTENCE, Cue.QUOTED, Cue.PASSAGE)
        )
        place = torch.ones_like(mentions).cumsum(0)
        distance = (place[:, None] - place[None]).float()
        before = (distance > 0).float()
        is_pronoun = (series > NO_PRONOUN).float()
        same_series = _equal(series) * is_pronoun
        calls = (series[:, None] == torch.arange(_CLASSES)[_THIRD_PERSON]).float()
        fits = calls @ (called + 0.02).log().T * (1 - is_pronoun)

        far, to_word, to_series, rough_none, none = self.leanings(rows).split(1, 1)
        rough = (
            self.rough_query(rows) @ self.rough_key(rows).T * _PAIR_WIDTH**-0.5
            + (far - 1) * (distance.relu() + 1).log()
            + (to_word + 2) * same_word
            + (to_series + 1) * same_series
            + fits / 2
            + (1 - before) * NEVER
        )
        best, earlier = (part[:, :_CANDIDATES] for part in rough.sort(1, descending=True))

        # How many mentions like the candidate, and how many like this one, stand between the two.
        like_theirs = torch.maximum(same_word, same_series) * before
        like_own = same_series * before
        share = rough.detach().softmax(1)
        measures = [
            (like_theirs.cumsum(0) - like_theirs).gather(1, earlier).add(1).log(),
            (like_own.sum(1, keepdim=True) - like_own.cumsum(1)).gather(1, earlier).add(1).log(),
            *(each.gather(1, earlier) for each in (share, 1 - share.cumsum(1), fits, same_word)),
            (mentions[earlier] < _OPENING).float(),
        ]
        query_sum, query_product = self.query(rows)[:, None].split(_PAIR_WIDTH, 2)
        key_sum, key_product = self.key(rows)[earlier].split(_PAIR_WIDTH, 2)
        marks = (passage[:, None] - passage[earlier]).clamp(0, 7)
        pairs = (
            query_sum
            + key_sum
            + query_product * key_product
            + self.unit_distance(mentions[:, None] - mentions[earlier])
            + self.mention_distance(place[:, None] - place[earlier])
            + self.sentence_distance(sentence[:, None] - sentence[earlier])
            + self.series(series[:, None] * _CLASSES + series[earlier])
            + self.quotations(2 * marks + quoted[:, None])
            + self.measures(torch.stack(measures, 2))
        )
        links = torch.cat([none, self.pair(pairs)[..., 0] + best / 2], 1)
        return torch.cat([rough_none, rough], 1), earlier, links


def _equal(values: Tensor) -> Tensor:
    return (values[:, None] == values[None]).float()
