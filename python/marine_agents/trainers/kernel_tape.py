"""Writes each kernel that torch runs into a TorchScript graph.

`torch.jit.trace` cannot follow a backward pass, and `make_fx` takes a second to start and replays in Python.
"""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.utils._python_dispatch import TorchDispatchMode

_aten = torch.ops.aten
_GENERATOR = _aten.uniform_.default._schema.arguments[-1].type
_MEMORY_FORMATS = (torch.contiguous_format, torch.preserve_format, torch.channels_last)  # as TorchScript numbers them


class KernelTape(TorchDispatchMode):
    def __init__(self, inputs: Sequence[Tensor]) -> None:
        super().__init__()
        self._graph: Any = torch._C.Graph()
        self._generator = self._graph.addInput().setType(_GENERATOR)
        # Holding each tensor keeps its id from being used again.
        self._values: dict[int, tuple[Tensor, Any]] = {}
        for tensor in inputs:
            self._remember(tensor, self._graph.addInput())

    def as_function(self, results: Sequence[Tensor]) -> Callable[..., Sequence[Tensor]]:
        """It takes a generator or None, and then the inputs."""
        self._graph.registerOutput(self._value(results, torch.ListType.ofTensors()))
        return torch._C._create_function_from_graph("replay", self._graph)

    def __torch_dispatch__(self, kernel: Any, _: Any, args: Any = (), kwargs: Any = None) -> Any:
        if torch.Tag.data_dependent_output in kernel.tags:
            raise TypeError(f"{kernel} hands a tensor's value to Python, where a replay cannot follow it.")
        result = kernel(*args, **kwargs or {})
        if kernel is _aten.detach.default:
            self._remember(result, self._value(args[0]))
            return result
        schema = kernel._schema
        given = {parameter.name: value for parameter, value in zip(schema.arguments, args, strict=False)} | (
            kwargs or {}
        )
        operands = [
            self._generator
            if parameter.type == _GENERATOR
            else self._value(given.get(parameter.name, parameter.default_value), parameter.type)
            for parameter in schema.arguments
        ]
        outputs = self._node(schema.name, operands, len(schema.returns))
        for output, declared, part in zip(
            outputs, schema.returns, result if len(outputs) > 1 else [result], strict=True
        ):
            self._remember(part, output.setType(declared.type))
        return result

    def _remember(self, result: Any, value: Any) -> None:
        if isinstance(result, list):
            for tensor, element in zip(result, self._node("prim::ListUnpack", [value], len(result)), strict=True):
                self._remember(tensor, element)
        elif result is not None:
            self._values[id(result)] = result, value

    def _value(self, argument: Any, kind: Any = None) -> Any:
        if id(argument) in self._values:
            return self._values[id(argument)][1]
        if isinstance(argument, list | tuple) and not (argument and isinstance(argument[0], int)):
            kind = kind.getElementType() if isinstance(kind, torch.OptionalType) else kind
            return self._node("prim::ListConstruct", [self._value(each) for each in argument], 1)[0].setType(kind)
        if isinstance(argument, torch.memory_format):
            argument = _MEMORY_FORMATS.index(argument)
        return self._graph.insertConstant(argument)

    def _node(self, kind: str, operands: list[Any], outputs: int) -> list[Any]:
        return list(self._graph.insertNode(self._graph.create(kind, operands, outputs)).outputs())
