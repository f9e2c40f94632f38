"""Runs ML-Agents' visual encoders fast: on 8-bit frames, channels last, and in bfloat16 where that pays."""

from enum import Enum

import torch
from mlagents.torch_utils import default_device
from mlagents.trainers.torch_entities.model_serialization import exporting_to_onnx
from mlagents.trainers.torch_entities.networks import NetworkBody
from mlagents_envs.base_env import ObservationSpec
from torch import Tensor, nn
from torch.nn import functional

from marine_agents.trainers.convolution import convolve

# On a chart or two, setting up the bfloat16 kernels takes longer than float32 does.
_LEAST_BFLOAT16_PIXELS = 4000


class Precision(Enum):
    AUTO = "auto"
    FLOAT32 = "float32"
    BFLOAT16 = "bfloat16"

    def dtype(self, pixels: int) -> torch.dtype:
        """For a batch of that many pixels."""
        # A processor without bfloat16 instructions emulates them, several times slower than float32.
        native = default_device().type == "cpu" and torch.cpu._is_avx512_bf16_supported()
        pays = native and pixels >= _LEAST_BFLOAT16_PIXELS
        return torch.bfloat16 if self is Precision.BFLOAT16 or (self is Precision.AUTO and pays) else torch.float32


def is_image(sensor: ObservationSpec) -> bool:
    return len(sensor.shape) == 3


def speed_up_images(body: NetworkBody, sensors: list[ObservationSpec], precision: Precision) -> None:
    """The weights keep their names and the exported graph stays ML-Agents' own."""
    for sensor, encoder in zip(sensors, body.processors, strict=True):
        if is_image(sensor):
            encoder.forward = _FastForward(encoder, precision)


class _FastForward:
    def __init__(self, encoder: nn.Module, precision: Precision) -> None:
        self._stock = encoder.forward
        self._precision = precision
        encoder.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
        # simple, nature_cnn and match3 are convolutions and one dense layer, each followed by a leaky ReLU.
        plain = hasattr(encoder, "conv_layers") and default_device().type == "cpu"
        layers = list(encoder.modules()) if plain else []
        self._convolutions = [layer for layer in layers if isinstance(layer, nn.Conv2d)]
        self._dense = [layer for layer in layers if isinstance(layer, nn.Linear)]

    def __call__(self, images: Tensor) -> Tensor:
        if exporting_to_onnx.is_exporting():
            return self._stock(images)
        scale = 1 / 255 if images.dtype == torch.uint8 else 1.0
        frames = images if images.dtype == torch.uint8 else images.permute(0, 2, 3, 1)
        dtype = self._precision.dtype(frames.shape[:3].numel())
        hidden = frames.to(dtype, memory_format=torch.contiguous_format)
        if not self._convolutions:
            with torch.autocast(images.device.type, torch.bfloat16, enabled=dtype == torch.bfloat16):
                return self._stock(hidden.permute(0, 3, 1, 2) * scale).float()
        hidden = convolve(hidden, self._convolutions[0], scale)
        for layer in self._convolutions[1:]:
            hidden = convolve(functional.leaky_relu(hidden), layer)
        # Flattened first, since a gradient in another order than its activations is not vectorised.
        hidden = functional.leaky_relu(hidden.permute(0, 3, 1, 2).flatten(1))
        weight, bias = (parameter.to(dtype) for parameter in self._dense[0].parameters())
        return functional.leaky_relu(functional.linear(hidden, weight, bias)).float()
