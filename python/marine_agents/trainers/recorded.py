"""Replays the kernels that a function ran, its backward pass included, without Python or autograd.

On small batches those two cost a third of the time, and make two threads take turns at Python's lock.
"""

import threading
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.jit import optimized_execution  # type: ignore[attr-defined]

from marine_agents.trainers.kernel_tape import KernelTape

PLAIN_CALLS = 2
"""Come before a recording. They fill any caches, and spare a batch size that is rare."""

_recording = threading.Lock()  # torch notes a dispatch mode in globals


class Recorded:
    """Gives what `function` gives, to the bit. Only inference mode may change its results in place.

    `function` may read its arguments and the weights and buffers of `network`, and changes none of them. Anything else
    is fixed by the recording, and so is every choice that it makes. That includes the length of each argument but the
    first, so it may only pick rows from those, unless they are as long as the first.
    """

    def __init__(self, function: Callable[..., Sequence[Tensor]], network: nn.Module) -> None:
        self._function = function
        # Looked up at each call, since ML-Agents' normalisers replace their buffers.
        self._places: list[tuple[dict[str, Any], str]] = [
            (tensors, name)
            for module in network.modules()
            for tensors in (module._parameters, module._buffers)
            for name, tensor in tensors.items()
            if tensor is not None
        ]
        self._calls: Counter[Hashable] = Counter()
        self._replays: dict[Hashable, Callable[..., Sequence[Tensor]]] = {}

    def __call__(self, *arguments: Tensor, **chance: torch.Generator | None) -> Sequence[Tensor]:
        """A function that draws random numbers takes them from its keyword `generator`."""
        form = arguments[0].shape[0], *[(each.dtype, each.shape[1:], each.stride()) for each in arguments]
        inputs = *arguments, *[tensors[name] for tensors, name in self._places]
        if replay := self._replays.get(form):
            with torch.inference_mode(), optimized_execution(False):  # its rewriting takes longer than it saves
                return replay(chance.get("generator"), *inputs)
        self._calls[form] += 1
        # Replays are checked on the CPU alone.
        if self._calls[form] <= PLAIN_CALLS or not arguments[0].is_cpu:
            return self._function(*arguments, **chance)
        with _recording, KernelTape(inputs) as tape:
            results = self._function(*arguments, **chance)
        self._replays[form] = tape.as_function(results)
        return results
