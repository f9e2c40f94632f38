"""Unpadded convolutions on [batch, height, width, channels], in the forms that a CPU computes fastest."""

import math
from functools import lru_cache
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

# On a few megabytes of patches, one matrix product beats the convolution kernels. Well past that, copying them loses.
_MOST_PATCH_BYTES = 8 << 20


def convolve(images: Tensor, layer: nn.Conv2d, scale: float = 1.0) -> Tensor:
    """What `layer` gives for `images * scale`. Its kernel is square, and a multiple of its stride."""
    kernel, stride = layer.kernel_size[0], layer.stride[0]
    weight = (layer.weight if scale == 1 else layer.weight * scale).permute(0, 2, 3, 1).to(images.dtype)
    assert layer.bias is not None
    bias = layer.bias.to(images.dtype)
    wide = images.dtype == torch.bfloat16 and layer.in_channels >= 16
    if wide and _windows(images.contiguous(), kernel, stride).nbytes <= _MOST_PATCH_BYTES:
        return functional.linear(_Patches.apply(images, kernel, stride), weight.flatten(1), bias)
    # Three channels leave most of a vector register idle, so the pixels of one stride stand in as channels.
    fold = stride if images.shape[2] % stride == 0 and not wide else 1
    return functional.conv2d(_folded(images, fold), _folded(weight, fold), bias, (stride, stride // fold)).permute(
        0, 2, 3, 1
    )


def _folded(images: Tensor, pixels: int) -> Tensor:
    batch, height, width, channels = images.shape
    return images.reshape(batch, height, width // pixels, pixels * channels).permute(0, 3, 1, 2)


class _Patches(torch.autograd.Function):
    """Each window's pixels as a row. `Tensor.unfold` does the same, but its gradient costs more than the layer."""

    @staticmethod
    def forward(context: Any, images: Tensor, kernel: int, stride: int) -> Tensor:
        context.sizes = images.shape, kernel, stride
        return _windows(images.contiguous(), kernel, stride).flatten(3).contiguous()

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None, None]:
        shape, kernel, stride = context.sizes
        order, starts = _copies(shape[:3], kernel, stride)
        sums = functional.embedding_bag(order, gradient.reshape(len(order), -1), starts, mode="sum")
        return sums.view(shape), None, None


@lru_cache(maxsize=16)
def _copies(shape: tuple[int, int, int], kernel: int, stride: int) -> tuple[Tensor, Tensor]:
    """For each pixel in turn, its places among the patches; and where each pixel's list starts."""
    pixels = torch.arange(math.prod(shape)).view(*shape, 1)
    sources = _windows(pixels, kernel, stride).flatten()
    counts = sources.bincount(minlength=pixels.numel())
    return sources.argsort(stable=True).int(), (counts.cumsum(0) - counts).int()


def _windows(images: Tensor, kernel: int, stride: int) -> Tensor:
    """A view: [batch, window row, window column, kernel row, kernel column x channels]."""
    batch, height, width, channels = images.shape
    return images.as_strided(
        (batch, (height - kernel) // stride + 1, (width - kernel) // stride + 1, kernel, kernel * channels),
        (height * width * channels, stride * width * channels, stride * channels, width * channels, 1),
    )
