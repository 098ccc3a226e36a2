"""The two optimizers, each with its schedule and its clipping of gradients."""

from typing import Any, ClassVar

import torch
from torch import Tensor, nn

from mdp_training.settings import Settings


class AdamW(torch.optim.AdamW):
    """Linear warm-up and decay, a rate for the encoder and one for the rest, and no decay of
    biases or norms."""

    constants: ClassVar[dict[str, Any]] = {"betas": (0.9, 0.99)}

    def __init__(self, model: nn.Module, settings: Settings) -> None:
        groups: dict[tuple[float, float], list[Tensor]] = {}
        for name, parameter in model.named_parameters():
            if parameter.requires_grad:
                rate = settings.encoder_rate if ".encoder." in name else settings.head_rate
                decay = settings.weight_decay if parameter.dim() > 1 else 0.0
                groups.setdefault((rate, decay), []).append(parameter)
        super().__init__(
            [
                {"params": parameters, "peak_rate": rate, "weight_decay": decay}
                for (rate, decay), parameters in groups.items()
            ],
            fused=True,
            **self.constants,
        )
        self._model = model
        self._warmup = settings.warmup

    def descend(self, step: int, total: int) -> None:
        """Use up the gradients of a step, counted from 0."""
        share = min((step + 1) / max(1.0, self._warmup * total), self._decay(step / total))
        for group in self.param_groups:
            group["lr"] = group["peak_rate"] * share
        self._clip([each for each in self._model.parameters() if each.grad is not None])
        self.step()
        self.zero_grad()

    def _decay(self, progress: float) -> float:
        return 1 - progress

    def _clip(self, parameters: list[nn.Parameter]) -> None:
        nn.utils.clip_grad_norm_(parameters, 5.0)


class BertAdam(AdamW):
    """The paper's optimizer: it corrects no bias, and clips each tensor's gradient on its own."""

    constants: ClassVar[dict[str, Any]] = {"betas": (0.9, 0.999), "eps": 1e-6}

    def __init__(self, model: nn.Module, settings: Settings) -> None:
        super().__init__(model, settings)
        # Adam's corrections are exactly 1 after this many steps, so its fused kernel can serve.
        for parameter in model.parameters():
            self.state[parameter] = {
                "step": parameter.new_full((), 1e6),
                "exp_avg": torch.zeros_like(parameter),
                "exp_avg_sq": torch.zeros_like(parameter),
            }

    def _decay(self, progress: float) -> float:
        return min(1.0, (1 - progress) / (1 - self._warmup))

    def _clip(self, parameters: list[nn.Parameter]) -> None:
        gradients: list[Any] = [parameter.grad for parameter in parameters]
        norms = torch.stack(torch._foreach_norm(gradients))
        torch._foreach_div_(gradients, norms.clamp(min=1.0).unbind())
