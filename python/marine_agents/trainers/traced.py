"""Replays a function's torch calls without Python, so that two threads do not take turns at its lock."""

import threading
import warnings
from collections.abc import Callable
from typing import Any, Generic, TypeVar

import torch
from torch import Tensor, nn
from torch.jit import TracerWarning, optimized_execution  # type: ignore[attr-defined]

Result = TypeVar("Result")

_tracing = threading.Lock()  # warning filters belong to the whole process


class Traced(Generic[Result]):
    """`function` may read its arguments and the weights and buffers of `network`. Anything else is fixed at its first
    call, and so is every choice that it makes. Only a new shape of the first argument is traced anew."""

    def __init__(self, function: Callable[..., Result], network: nn.Module) -> None:
        self._function = function
        # Looked up at each call, since ML-Agents' normalisers replace their buffers.
        self._places: list[tuple[dict[str, Any], str]] = [
            (tensors, name)
            for module in network.modules()
            for tensors in (module._parameters, module._buffers)
            for name, tensor in tensors.items()
            if tensor is not None
        ]
        self._traces: dict[torch.Size, Callable[..., Result]] = {}

    def __call__(self, *arguments: Tensor) -> Result:
        inputs = (*arguments, *[tensors[name] for tensors, name in self._places])
        with _tracing:
            if (shape := arguments[0].shape) not in self._traces:
                with warnings.catch_warnings():
                    warnings.simplefilter("ignore", TracerWarning)
                    self._traces[shape] = torch.jit.trace(
                        lambda *given: self._function(*given[: len(arguments)]), inputs, check_trace=False
                    )
        with optimized_execution(False):  # its rewriting takes longer than it saves
            return self._traces[shape](*inputs)
