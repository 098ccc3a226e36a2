"""The pronoun head's training loop. The parser's states are read once, and never change."""

import random
from collections.abc import Callable, Sequence

import torch
from torch import nn

from mdp_cli.encode_once.pronouns import Cue
from mdp_training.pronouns.examples import Example
from mdp_training.pronouns.loss import pronoun_loss
from mdp_training.pronouns.model import PronounModel

_RATE, _WEIGHT_DECAY, _WARMUP = 2e-3, 0.1, 0.02
_CUT_SHARE = 0.3


def train_head(
    examples: Sequence[Example], epochs: int, report: Callable[[str], None], seed: int = 0
) -> PronounModel:
    torch.manual_seed(seed)
    torch.set_flush_denormal(True)
    rng = random.Random(seed)
    head = PronounModel(examples[0].states.shape[1] // 2)
    optimizer = torch.optim.AdamW(head.parameters(), _RATE, weight_decay=_WEIGHT_DECAY, fused=True)
    steps = epochs * len(examples)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (_WARMUP * steps), 1 - step / steps)
    )
    for epoch in range(1, epochs + 1):
        total = 0.0
        for example in rng.sample(examples, len(examples)):
            loss = pronoun_loss(head, _cut(example, rng))
            loss.backward()
            nn.utils.clip_grad_norm_(head.parameters(), 1.0)
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
            total += loss.item()
        report(f"epoch {epoch}/{epochs}: loss {total / len(examples):.3f}")
    return head.eval()


def _cut(example: Example, rng: random.Random) -> Example:
    """Now and then, the first sentences alone: in use, the head stops at the last source."""
    sentences = example.cues[:, Cue.SENTENCE]
    if rng.random() >= _CUT_SHARE:
        return example
    last = sentences[rng.randrange(len(sentences) // 3, len(sentences))]
    return example.up_to(int((sentences <= last).sum()))
