"""Sends each batch that comes from Unity to the training device once, though it is read to decide and again to learn.

ML-Agents keeps an agent's observation as a NumPy view of the batch that it came in, which is how its copy is found.
"""

import weakref
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from torch import Tensor

from marine_agents.trainers.segments import as_float, to_tensor

_copies: dict[int, Tensor] = {}
"""By the id of an array, for as long as it lives."""


def uploaded(array: NDArray[Any]) -> Tensor:
    owner, start = _place(array)
    return _flat_copy(owner)[start : start + array.size].view(array.shape)


def stacked(rows: Sequence[NDArray[Any]]) -> Tensor:
    """One sensor's frames are bytes at some steps and floats at others if its agents compress them differently."""
    kinds = {row.dtype: row for row in rows}
    mixed = len(kinds) > 1
    sample = kinds[np.dtype(np.float32)] if mixed else rows[0]
    on_device = uploaded(sample)
    if not mixed and _shares_memory(on_device, sample):
        return to_tensor(rows)
    owners: dict[int, NDArray[Any]] = {}
    places = defaultdict(list)
    for position, row in enumerate(rows):
        owner, start = _place(row)
        owners[id(owner)] = owner
        places[id(owner)].append((position, start))
    result = on_device.new_empty((len(rows), *sample.shape))
    for key, pairs in places.items():
        positions, starts = to_tensor(pairs, np.int64).T
        like = rows[pairs[0][0]]
        found = _flat_copy(owners[key]).unfold(0, like.size, 1).index_select(0, starts).view(-1, *like.shape)
        result.index_copy_(0, positions, as_float(found) if mixed else found)
    return result


def _place(view: NDArray[Any]) -> tuple[NDArray[Any], int]:
    """The array that holds the view's numbers in one run, and where in it they start."""
    owner = view.base if isinstance(view.base, np.ndarray) else view
    if owner.dtype == view.dtype and owner.flags.c_contiguous and view.flags.c_contiguous:
        return owner, (view.ctypes.data - owner.ctypes.data) // view.itemsize
    return view, 0


def _flat_copy(owner: NDArray[Any]) -> Tensor:
    if (copy := _copies.get(id(owner))) is None:
        copy = to_tensor(owner.reshape(-1))
        if not _shares_memory(copy, owner):  # or it would keep its array alive for ever
            _copies[id(owner)] = copy
            weakref.finalize(owner, _copies.pop, id(owner))
    return copy


def _shares_memory(tensor: Tensor, array: NDArray[Any]) -> bool:
    """As it does when the device is the CPU."""
    return tensor.data_ptr() == array.ctypes.data
