import torch

from mdp_training.optimizers import BertAdam
from mdp_training.recipe import read_recipe


def test_bert_adam_follows_its_formula():
    torch.manual_seed(0)
    layer = torch.nn.Linear(4, 3)
    optimizer = BertAdam(layer, read_recipe("priming", head_rate=0.1, warmup=0.4))
    wanted = {name: [each.detach().clone(), 0, 0] for name, each in layer.named_parameters()}
    for step, share in enumerate([0.5, 1, 1, 2 / 3, 1 / 3]):
        for name, parameter in layer.named_parameters():
            # Only the matrix's gradient is large enough to be clipped.
            parameter.grad = torch.randn_like(parameter) * (9 if name == "weight" else 0.1)
            gradient = parameter.grad / max(1, parameter.grad.norm())
            value, mean, square = wanted[name]
            mean, square = 0.9 * mean + 0.1 * gradient, 0.999 * square + 0.001 * gradient**2
            update = mean / (square.sqrt() + 1e-6) + (0.01 * value if name == "weight" else 0)
            wanted[name] = [value - 0.1 * share * update, mean, square]
        optimizer.descend(step, 5)
        for name, parameter in layer.named_parameters():
            torch.testing.assert_close(parameter.detach(), wanted[name][0])
