"""A ReLU network with its own backward pass and Adam.

At DDPG's usual sizes autograd and `torch.optim` spend several times longer on bookkeeping than on arithmetic.
Here all of a network's weights are one flat tensor, and a step is a short list of plain torch calls.
"""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import torch
from mlagents.torch_utils import default_device
from torch import Tensor, nn

_relu_backward = torch.ops.aten.threshold_backward.default

OUTPUT_INIT = 3e-3  # as in DDPG: the first actions and values are near zero


def _layers(flat: Tensor, sizes: Sequence[int]) -> list[tuple[Tensor, Tensor]]:
    """Each layer's weight [out, in] and bias, as views of `flat`."""
    shapes = list(pairwise(sizes))
    parts = flat.split([count for inputs, outputs in shapes for count in (outputs * inputs, outputs)])
    return [(parts[2 * i].view(outputs, inputs), parts[2 * i + 1]) for i, (inputs, outputs) in enumerate(shapes)]


class Mlp(nn.Module):
    flat: Tensor

    def __init__(self, sizes: Sequence[int]) -> None:
        super().__init__()
        self.sizes = tuple(sizes)
        count = sum((inputs + 1) * outputs for inputs, outputs in pairwise(sizes))
        # Made on its device, since moving it later would part it from its views.
        self.register_buffer("flat", torch.empty(count, device=default_device()))
        self.layers = _layers(self.flat, sizes)
        for index, (weight, bias) in enumerate(self.layers):
            bound = OUTPUT_INIT if index == len(self.layers) - 1 else 1 / math.sqrt(weight.shape[1])
            weight.uniform_(-bound, bound)
            bias.uniform_(-bound, bound)

    def copy(self) -> "Mlp":
        twin = Mlp(self.sizes)
        twin.flat.copy_(self.flat)
        return twin

    def activations(self, inputs: Tensor) -> list[Tensor]:
        """The input of each layer, then the output."""
        values = [inputs]
        for weight, bias in self.layers[:-1]:
            values.append(nn.functional.linear(values[-1], weight, bias).relu_())
        values.append(nn.functional.linear(values[-1], *self.layers[-1]))
        return values

    def input_gradient(self, activations: list[Tensor], gradient: Tensor, columns: slice) -> Tensor:
        """Carries a gradient at the output back to some columns of the input."""
        for index in range(len(self.layers) - 1, 0, -1):
            gradient = _relu_backward(gradient.mm(self.layers[index][0]), activations[index], 0)
        return gradient.mm(self.layers[0][0][:, columns])


class MlpAdam:
    """Adam (Kingma and Ba 2015) for one `Mlp`, with torch's default constants."""

    BETA1, BETA2, EPSILON = 0.9, 0.999, 1e-8

    def __init__(self, network: Mlp) -> None:
        self.steps = 0
        self._moments = network.flat.new_zeros(2, len(network.flat))
        self._mean, self._mean_square = self._moments
        self._weights, self._layers = network.flat, network.layers
        self._gradient = torch.zeros_like(network.flat)
        self._gradient_layers = _layers(self._gradient, network.sizes)

    def descend(self, activations: list[Tensor], gradient: Tensor, learning_rate: float) -> None:
        """One step down a loss whose gradient at the network's output is given."""
        self.steps += 1
        for index in reversed(range(len(self._layers))):
            weight_gradient, bias_gradient = self._gradient_layers[index]
            torch.mm(gradient.t(), activations[index], out=weight_gradient)
            torch.sum(gradient, 0, out=bias_gradient)
            if index:
                gradient = _relu_backward(gradient.mm(self._layers[index][0]), activations[index], 0)
        self._mean.lerp_(self._gradient, 1 - self.BETA1)
        self._mean_square.lerp_(self._gradient.square(), 1 - self.BETA2)
        correction = math.sqrt(1 - self.BETA2**self.steps)
        spread = self._mean_square.sqrt().add_(self.EPSILON * correction)
        self._weights.addcdiv_(self._mean, spread, value=-learning_rate * correction / (1 - self.BETA1**self.steps))

    def forget_tiny_moments(self) -> None:
        """A dead unit's moments decay into denormal numbers, on which many processors are a hundred times slower."""
        self._moments.copy_(nn.functional.hardshrink(self._moments, 1e-25))

    def state_dict(self) -> dict[str, Any]:
        return {"steps": self.steps, "moments": self._moments}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.steps = state["steps"]
        self._moments.copy_(state["moments"])
