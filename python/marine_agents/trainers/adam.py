"""torch's fused Adam without its Optimizer class, which takes a second to import and a third of a small step."""

from collections.abc import Iterable, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.optim.adam import adam


class Adam:
    def __init__(self, weights: Iterable[Tensor], momentum: float = 0.9) -> None:
        self._momentum = momentum
        self.weights = [weight for weight in weights if weight.requires_grad]
        self._state = {
            "means": [torch.zeros_like(weight) for weight in self.weights],
            "squares": [torch.zeros_like(weight) for weight in self.weights],
            "steps": [weight.new_zeros(()) for weight in self.weights],
        }

    def gradients(self, loss: Tensor) -> list[Tensor]:
        """Touches nothing shared, so several threads may call it at once."""
        gradients = torch.autograd.grad(loss, self.weights, materialize_grads=True)
        # The fused kernel pairs a gradient with its weight by position in memory.
        return [
            gradient if gradient.stride() == weight.stride() else torch.empty_like(weight).copy_(gradient)
            for gradient, weight in zip(gradients, self.weights, strict=True)
        ]

    @torch.no_grad()
    def step(self, gradients: Sequence[Tensor], rate: float) -> None:
        state = self._state
        adam(
            self.weights, list(gradients), state["means"], state["squares"], [], state["steps"],
            fused=True, amsgrad=False, beta1=self._momentum, beta2=0.999, lr=rate, weight_decay=0, eps=1e-8,
            maximize=False,
        )  # fmt: skip

    def state_dict(self) -> dict[str, Any]:
        return self._state

    def load_state_dict(self, state: dict[str, Any]) -> None:
        for name, tensors in self._state.items():
            for tensor, saved in zip(tensors, state[name], strict=True):
                tensor.copy_(saved)
